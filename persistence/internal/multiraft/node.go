// Package multiraft runs all of a node's replicas on one loop, so that they
// share each fsync and each packet.
package multiraft

import (
	"context"
	"log/slog"
	"math/rand/v2"
	"net"
	"slices"
	"sync/atomic"
	"time"

	"go.etcd.io/raft/v3/raftpb"

	"example.com/rookery/internal/clock"
	"example.com/rookery/persistence/internal/actorkv"
	"example.com/rookery/persistence/internal/datadir"
	"example.com/rookery/persistence/internal/metrics"
	"example.com/rookery/persistence/internal/replica"
	"example.com/rookery/persistence/internal/topology"
	"example.com/rookery/persistence/internal/wire"
)

// Config is what a Node is handed.
type Config struct {
	Dir        *datadir.Dir
	Transport  wire.Transport
	Clock      *clock.Clock
	Rand       *rand.Rand
	Log        *slog.Logger
	Metrics    *metrics.Metrics
	LogEntries int
	// Paused has a member of a cluster wait for Resume.
	Paused bool
}

// Node is the loop's face to other goroutines.
type Node struct {
	dir       *datadir.Dir
	views     *views
	mailbox   *mailbox
	snapshots *snapshots
	marks     *watermarks
	stop      context.CancelFunc
}

// Start loads a directory's replicas and runs them.
func Start(c Config) (*Node, error) {
	marks, err := loadWatermarks(c.Dir)
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(context.Background())
	n := &Node{dir: c.Dir, views: newViews(c.Dir), mailbox: newMailbox(), marks: marks, stop: stop}
	n.snapshots = newSnapshots(ctx, c, n.mailbox)
	l := newLoop(c, n.views, n.mailbox, n.snapshots, marks)
	if err := l.loadReplicas(); err != nil {
		stop()
		return nil, err
	}
	go func() {
		defer stop()
		n.mailbox.close(l.run(ctx))
		n.views.announce()
	}()
	return n, nil
}

// Stop ends the loop, and breaks off the snapshots in transit.
func (n *Node) Stop() {
	n.stop()
	<-n.mailbox.closed
}

// Stopped is closed when the loop has ended.
func (n *Node) Stopped() <-chan struct{} { return n.mailbox.closed }

// Err is the failure that ended the loop, if one did.
func (n *Node) Err() error { return n.mailbox.err() }

// Halt ends the loop for a reason that Err will give.
func (n *Node) Halt(why error) { _ = n.mailbox.post(func(l *loop) { l.failure = why }) }

// Resume ends the pause in which the node started.
func (n *Node) Resume() { _ = n.mailbox.post(func(l *loop) { l.paused = false }) }

// Watermark is how far a node, or this one, is known to have got.
func (n *Node) Watermark(node topology.NodeID) uint64 { return n.marks.of(node) }

// ProbeDisk has the loop sync soon, even if it has nothing to write.
func (n *Node) ProbeDisk() { n.mailbox.probe.Store(true) }

// SetUsualSyncTime says how long other nodes take over a sync.
func (n *Node) SetUsualSyncTime(d time.Duration) { n.mailbox.usualSync.Store(int64(d)) }

// View shows a group.
func (n *Node) View(g topology.Group) *replica.View { return &n.views.groups[g] }

// Changed is closed when any View's Leader or Leadership next changes.
func (n *Node) Changed() <-chan struct{} { return *n.views.changed.Load() }

// Receive takes a packet, and does not keep it. It waits if the loop is far behind.
func (n *Node) Receive(packet []byte) error {
	messages, err := wire.Parse(packet)
	if err != nil {
		return err
	}
	n.marks.hear(messages)
	deliver := n.mailbox.postQuietly
	if slices.ContainsFunc(messages, func(m wire.Message) bool { return m.Urgent() || m.GetType() == raftpb.MsgApp }) {
		deliver = n.mailbox.post
	}
	return deliver(func(l *loop) {
		for _, m := range messages {
			if r := l.addressee(m); r != nil && m.GetType() != raftpb.MsgSnap {
				r.Step(m.Message)
			}
		}
	})
}

// ReceiveSnapshot takes a snapshot, and closes the connection.
func (n *Node) ReceiveSnapshot(conn net.Conn) error { return n.snapshots.receive(conn) }

// Suspect hastens an election in each group that a node leads.
func (n *Node) Suspect(node topology.NodeID) {
	_ = n.mailbox.post(func(l *loop) {
		for _, r := range l.replicas {
			if !l.paused && r.Suspect(node) {
				l.ticker.schedule(false)
			}
		}
	})
}

type views struct {
	groups  [topology.MaxShards + 1]replica.View
	changed atomic.Pointer[chan struct{}]
}

func newViews(dir *datadir.Dir) *views {
	v := &views{}
	for g := range v.groups {
		v.groups[g].Checkpoints = actorkv.NewCheckpoints(dir)
	}
	v.changed.Store(new(make(chan struct{})))
	return v
}

func (v *views) announce() { close(*v.changed.Swap(new(make(chan struct{})))) }
