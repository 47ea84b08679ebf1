package sim

import (
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net/netip"
	"sync"
	"time"

	"github.com/cockroachdb/pebble/v2/vfs"
	"github.com/cockroachdb/pebble/v2/vfs/errorfs"

	"example.com/rookery/cluster"
	"example.com/rookery/internal/clock"
	"example.com/rookery/internal/memnet"
	"example.com/rookery/loadtest/chaos/sabotage"
	"example.com/rookery/loadtest/internal/faultfs"
	"example.com/rookery/loadtest/internal/testbed"
)

const clientPort, peerPort, adminPort = 8080, 7070, 9080

// node is one machine. It implements testbed.Node.
type node struct {
	settings
	name    string
	network *memnet.Network
	ip      netip.Addr
	join    []string
	expect  int
	log     logBuffer

	mu     sync.Mutex // never held while time passes
	random *rand.Rand
	disk   *vfs.MemFS
	orders sabotage.Orders
	killAt *testbed.Write
	life   *life // nil while the power is off
	crash  error
}

// life is a node from one start until its power goes off.
type life struct {
	host    *memnet.Host
	clock   *clock.Clock
	process *process // nil until it has started
}

func newNode(name string, network *memnet.Network, ip netip.Addr, s settings, random *rand.Rand) *node {
	return &node{settings: s, name: name, network: network, ip: ip, random: random, disk: vfs.NewCrashableMem()}
}

func (n *node) address(port uint16) string { return netip.AddrPortFrom(n.ip, port).String() }

func (n *node) Addresses() testbed.Addresses {
	return testbed.Addresses{Name: n.name, URL: "ws://" + n.address(clientPort) + "/ws", Peer: n.address(peerPort), Admin: n.address(adminPort)}
}

func (n *node) Start() error {
	n.mu.Lock()
	if n.life != nil {
		n.mu.Unlock()
		return errors.New(n.name + " is already running")
	}
	l := &life{host: n.network.Host(n.ip), clock: clock.New()}
	l.clock.SetOffset(n.orders.Skew)
	config := cluster.Config{
		Network: l.host, Clock: l.clock, Entropy: newEntropy(n.random.Uint64()),
		Disk: faultfs.Wrap(roomyDisk{n.disk}, func(op errorfs.OpKind) error { return n.beforeIO(l, op) }),
		Log:  slog.New(slog.NewTextHandler(n.log.writer(), nil)),
		Dir:  "data", Listen: n.address(peerPort), URL: n.Addresses().URL, Join: n.join, Expect: n.expect,
		Shards: n.shards, LogEntries: n.logEntries, ReplaceAfter: n.replaceAfter, ConfirmWait: n.confirmWait,
		// Small, so that flushes and compactions happen among the faults.
		MemTableBytes: 512 << 10, CacheBytes: 4 << 20,
	}
	n.life, n.crash = l, nil
	n.mu.Unlock()

	p, err := startProcess(config, n.address(clientPort), n.address(adminPort))
	n.mu.Lock()
	defer n.mu.Unlock()
	switch {
	case err != nil:
		n.end(l, err)
	case n.life != l: // The power went while it was starting.
		go p.close()
	default:
		l.process = p
		go func() {
			if <-p.node.Failed(); p.node.Err() == nil {
				return // It is being closed.
			}
			if errors.Is(p.node.Err(), cluster.ErrRebuild) {
				n.rebuild(l, p)
				return
			}
			n.mu.Lock()
			defer n.mu.Unlock()
			n.end(l, p.node.Err())
		}()
	}
	return nil
}

// rebuild starts the node again, as `rookery serve` does.
func (n *node) rebuild(l *life, p *process) {
	p.close()
	n.mu.Lock()
	alive := n.life == l
	n.end(l, nil)
	n.mu.Unlock()
	if alive {
		_ = n.Start() // It fails only if a fault has started the node meanwhile.
	}
}

// end cuts the power, unless that life is already over. It needs n.mu.
//
// The network goes first, so nothing is acknowledged that the disk then loses. The
// old process cannot be killed: it winds down unseen, on a disk that is no longer the node's.
func (n *node) end(l *life, cause error) {
	if l == nil || n.life != l {
		return
	}
	l.host.PowerOff()
	// None, half or all of what was not synced has reached the disk.
	n.disk = n.disk.CrashClone(vfs.CrashCloneCfg{UnsyncedDataPercent: 50 * n.random.IntN(3), RNG: n.random})
	n.log.interrupt(fmt.Sprint("the power is off; cause: ", cause))
	if n.life, n.killAt = nil, nil; cause != nil && !errors.Is(cause, cluster.ErrRetired) {
		n.crash = fmt.Errorf("%s ended: %w", n.name, cause)
	}
	if l.process != nil {
		go l.process.close()
	}
}

func (n *node) beforeIO(l *life, op errorfs.OpKind) error {
	faultfs.Delay(op, func() time.Duration {
		n.mu.Lock()
		defer n.mu.Unlock()
		// Pebble opens and closes with a mutex held, and a sleep then would stop the clock.
		if n.life != l || l.process == nil {
			return 0
		}
		return n.orders.SyncTime
	})
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.life != l {
		return nil
	}
	if at := n.killAt; at != nil && op.ReadOrWrite() == errorfs.OpIsWrite {
		if at.AfterWrites <= 0 && at.AfterSyncs <= 0 {
			n.end(l, nil)
			return nil
		}
		if at.AfterWrites--; faultfs.IsSync(op) {
			at.AfterSyncs--
		}
	}
	return faultfs.Failure(op, n.orders.DiskFull, n.orders.DiskError)
}

// running returns nil unless the node has started.
func (n *node) running() (*life, *process) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.life == nil {
		return nil, nil
	}
	return n.life, n.life.process
}

func (n *node) Running() bool {
	l, _ := n.running()
	return l != nil
}

func (n *node) ready() error {
	if _, p := n.running(); p != nil {
		return p.node.Ready()
	}
	return errors.Join(errors.New(n.name+" is not running"), n.Crash())
}

func (n *node) Crash() error {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.crash
}

func (n *node) Stop() error {
	if _, p := n.running(); p != nil {
		p.handOver()
		p.close()
	}
	n.Kill()
	return nil
}

func (n *node) Kill() {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.end(n.life, nil)
	n.crash = nil
}

func (n *node) KillAt(at testbed.Write) error {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.killAt = &at
	return nil
}

// No goroutine can be stopped from outside.
func (*node) Pause() error  { return errors.ErrUnsupported }
func (*node) Resume() error { return errors.ErrUnsupported }

func (n *node) Wipe() error {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.disk = vfs.NewCrashableMem()
	return nil
}

func (n *node) CopyDisk() (putBack func() error, _ error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	copied := n.disk.CrashClone(vfs.CrashCloneCfg{})
	return func() error {
		n.mu.Lock()
		defer n.mu.Unlock()
		n.disk = copied
		return nil
	}, nil
}

func (n *node) CutFiles(pattern string) error {
	n.mu.Lock()
	defer n.mu.Unlock()
	return faultfs.Cut(n.disk, "data", pattern)
}

func (n *node) Sabotage(change func(*sabotage.Orders)) error {
	n.mu.Lock()
	defer n.mu.Unlock()
	if change(&n.orders); n.life != nil {
		n.life.clock.SetOffset(n.orders.Skew)
	}
	return nil
}
