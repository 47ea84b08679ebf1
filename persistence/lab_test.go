package persistence

import (
	"errors"
	"fmt"
	"net"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/cockroachdb/pebble/v2/vfs"
	"github.com/cockroachdb/pebble/v2/vfs/errorfs"

	"example.com/rookery/persistence/internal/replica"
	"example.com/rookery/persistence/internal/wire"
)

// lab is a cluster of real stores, on disks and a network in memory, in fake time.
type lab struct {
	t     testing.TB
	mu    sync.Mutex
	nodes []*node
	// syncTime is what each node is given once it is open.
	syncTime time.Duration
}

type node struct {
	*Store
	lab      *lab
	disk     *vfs.MemFS
	inbox    chan []byte
	isolated bool
	full     bool // its link refuses packets
	sent     int  // packets
	bytes    int
	// tap, if set, is shown each packet that the node sends, with lab.mu held.
	tap func(packet []byte)
	// syncTime is how long an fsync takes, and syncs counts them.
	syncTime, syncs atomic.Int64
}

const (
	labShards = 2
	tick      = replica.Tick
)

func inLab(t *testing.T, size int, test func(*testing.T, *lab)) {
	synctest.Test(t, func(t *testing.T) {
		l := &lab{t: t}
		defer l.stopAll()
		l.must(l.start(vfs.NewCrashableMem()).Bootstrap("lab", labShards, []byte("directory")))
		for range size - 1 {
			l.must(l.start(vfs.NewCrashableMem()).Join("lab", labShards))
		}
		l.place(l.nodes...)
		test(t, l)
	})
}

func (l *lab) must(err error) {
	l.t.Helper()
	if err != nil {
		l.t.Fatal(err)
	}
}

func (l *lab) start(disk *vfs.MemFS, changes ...func(*Options)) *node {
	n := &node{lab: l, disk: disk, inbox: make(chan []byte, 1024)}
	options := on(intercept(disk, func(op errorfs.Op) error {
		if op.Kind == errorfs.OpFileSync || op.Kind == errorfs.OpFileSyncData {
			n.syncs.Add(1)
			time.Sleep(time.Duration(n.syncTime.Load()))
		}
		return nil
	}))
	options.Transport, options.LogEntries = n, 8
	for _, change := range changes {
		change(&options)
	}
	store, err := Open(options)
	l.must(err)
	n.syncTime.Store(int64(l.syncTime))
	l.mu.Lock()
	defer l.mu.Unlock()
	n.Store = store
	l.nodes = append(l.nodes, n)
	go func() {
		for packet := range n.inbox {
			_ = store.Receive(packet)
		}
	}()
	return n
}

// stop powers a node off, and returns its disk without what was not synced.
func (l *lab) stop(n *node) *vfs.MemFS {
	l.mu.Lock()
	l.nodes = slices.DeleteFunc(l.nodes, func(other *node) bool { return other == n })
	n.isolated = true
	close(n.inbox)
	l.mu.Unlock()
	disk := n.disk.CrashClone(vfs.CrashCloneCfg{})
	// Pebble syncs under a mutex as it opens and closes, and waiting for a mutex stops the fake clock.
	n.syncTime.Store(0)
	l.must(n.Close())
	return disk
}

func (l *lab) stopAll() {
	for len(l.nodes) > 0 {
		l.stop(l.nodes[0])
	}
}

func (l *lab) isolate(n *node, isolated bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	n.isolated = isolated
}

func (n *node) peer(id NodeID) *node {
	for _, other := range n.lab.nodes {
		if other.Node() == id && !other.isolated && !n.isolated {
			return other
		}
	}
	return nil
}

func (n *node) Send(to NodeID, packet []byte) bool {
	n.lab.mu.Lock()
	defer n.lab.mu.Unlock()
	if other := n.peer(to); other != nil && other.full {
		return false
	}
	n.sent, n.bytes = n.sent+1, n.bytes+len(packet)
	if n.tap != nil {
		n.tap(packet)
	}
	if other := n.peer(to); other != nil {
		other.inbox <- packet
	}
	return true
}

func (n *node) Stream(to NodeID) (net.Conn, error) {
	n.lab.mu.Lock()
	defer n.lab.mu.Unlock()
	other := n.peer(to)
	if other == nil {
		return nil, errors.New("unreachable")
	}
	near, far := net.Pipe()
	go func() { _ = other.ReceiveSnapshot(far) }()
	return near, nil
}

func (l *lab) until(what string, holds func() bool) {
	l.t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(tick) {
		if time.Now().After(deadline) {
			l.t.Fatalf("still waiting for %s", what)
		}
	}
}

func (l *lab) leader(g Group) (leader *node, lead *Leadership) {
	l.t.Helper()
	l.until("a leader", func() bool {
		for _, leader = range l.nodes {
			if lead = leader.Leadership(g); lead != nil && !leader.isolated {
				return true
			}
		}
		return false
	})
	return leader, lead
}

// place moves every group onto these nodes, with the first as leader.
func (l *lab) place(nodes ...*node) {
	l.t.Helper()
	var want []NodeID
	for _, n := range nodes {
		want = append(want, n.Node())
	}
	for g := range Group(labShards + 1) {
		l.until("the replicas to move", func() bool {
			leader, lead := l.leader(g)
			_ = lead.Reconfigure(want)
			_, _ = lead.TransferLeader(want[0])
			m, _ := lead.Members()
			return leader.Node() == want[0] && len(m.Learners) == 0 && slices.Equal(m.Voters, slices.Sorted(slices.Values(want)))
		})
	}
}

var (
	table      = Actor{Kind: "table", Name: "one"}
	tableGroup = GroupOf(table, labShards)
)

func (l *lab) load(n *node) History {
	l.t.Helper()
	history, err := n.Load(table)
	l.must(err)
	return history
}

// append commits events to the table, each holding its own number.
func (l *lab) append(events int) {
	l.t.Helper()
	leader, lead := l.leader(tableGroup)
	// One that was isolated may not have heard yet that it was replaced.
	for lead.Confirm() != nil {
		leader, lead = l.leader(tableGroup)
	}
	for seq, end := l.load(leader).Seq, l.load(leader).Seq+uint64(events); seq < end; seq++ {
		l.must(lead.Commit(table, Change{Seq: seq, Event: fmt.Append(nil, seq)}))
	}
}

func (l *lab) wantEvents(n *node, events int) {
	l.t.Helper()
	history := l.load(n)
	if len(history.Events) != events {
		l.t.Fatalf("the table has %d events, want %d", len(history.Events), events)
	}
	for i, event := range history.Events {
		if string(event) != fmt.Sprint(i) {
			l.t.Fatalf("event %d is %q", i, event)
		}
	}
}

func (l *lab) awaitEvents(n *node, events int) {
	l.t.Helper()
	l.until("a replica to catch up", func() bool { return l.load(n).Seq == uint64(events) })
	l.wantEvents(n, events)
}

// observe shows see each message that a node sends from now on.
func (l *lab) observe(n *node, see func(wire.Message)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	n.tap = func(packet []byte) {
		messages, _ := wire.Parse(packet)
		for _, m := range messages {
			see(m)
		}
	}
}

// intercept calls before ahead of each operation on a disk, and fails it if that does.
func intercept(disk vfs.FS, before func(errorfs.Op) error) vfs.FS {
	return reusedFiles{errorfs.Wrap(disk, errorfs.InjectorFunc(before))}
}

// reusedFiles has errorfs see writes to Pebble's recycled logs, which it would not wrap.
type reusedFiles struct{ vfs.FS }

func (d reusedFiles) ReuseForWrite(old, name string, category vfs.DiskWriteCategory) (vfs.File, error) {
	if err := d.Rename(old, name); err != nil {
		return nil, err
	}
	return d.OpenReadWrite(name, category)
}
