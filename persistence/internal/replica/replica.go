// Package replica is one node's member of one Raft group. A loop drives it: it
// calls Step, Tick and Submit, then Process, then commits the Output's state and
// calls Publish. Only a View and a Leadership may be used from other goroutines.
package replica

import (
	"errors"
	"log/slog"
	"math/rand/v2"
	"slices"
	"time"

	"go.etcd.io/raft/v3"
	"go.etcd.io/raft/v3/raftpb"
	"go.etcd.io/raft/v3/tracker"

	"example.com/rookery/persistence/internal/actorkv"
	"example.com/rookery/persistence/internal/datadir"
	"example.com/rookery/persistence/internal/keys"
	"example.com/rookery/persistence/internal/kv"
	"example.com/rookery/persistence/internal/metrics"
	"example.com/rookery/persistence/internal/raftlog"
	"example.com/rookery/persistence/internal/stored"
	"example.com/rookery/persistence/internal/topology"
	"example.com/rookery/persistence/internal/wire"
)

// Raft's timing. An election follows 10 to 19 ticks of silence.
const (
	Tick           = 50 * time.Millisecond
	HeartbeatTicks = 2
	electionTicks  = 10
)

// Config is what all of a node's replicas share.
type Config struct {
	Dir     *datadir.Dir
	Log     *slog.Logger
	Metrics *metrics.Metrics
	// Rand gives election timeouts.
	Rand *rand.Rand
	// LogEntries is how many applied entries a log keeps.
	LogEntries int
	// Queued is signalled when a Leadership has something for Submit.
	Queued chan<- struct{}
	Out    *Output
}

// Output gathers what a node's replicas want written and sent.
type Output struct {
	// State has applied entries. It needs no sync, since the log can replay them.
	State *kv.Batch
	// Log has entries and votes. It is synced between BeginSync and EndSync.
	Log    *kv.Batch
	Outbox *wire.Outbox
	// Snapshots are MsgSnaps, to be streamed once State is committed.
	Snapshots []wire.Message
	// Stalled says that a sync is overdue. Heartbeats then go unanswered, so that
	// no leader takes this node for a healthy one.
	Stalled bool
}

// Replica is this node's member of one group.
type Replica struct {
	Config
	group   topology.Group
	view    *View
	raft    *raft.RawNode
	log     *raftlog.Log
	machine *actorkv.Machine
	leader  *leader // nil unless this node has a Leadership

	soft     raft.SoftState // as of the last Ready
	touched  bool           // Raft may have a Ready
	peers    *peers
	election electionTimer
	// next waits for a sync that has not begun, and syncing for the one that has.
	next, syncing afterSync
	committed     committed

	// leaderMessages counts those that leaders have sent it.
	leaderMessages uint64
	// droppedAt is the index at which the replica was last dropped.
	droppedAt uint64
	// pendingTimeoutNow is a leader's MsgTimeoutNow, until Raft can act on it.
	pendingTimeoutNow *raftpb.Message
	// stagedSnapshot is the file of the MsgSnap that Raft has just been given.
	stagedSnapshot string
}

// Load starts a replica from what is stored. With no state, it is silent until
// a leader sends it a snapshot.
func Load(c Config, g topology.Group, view *View) (*Replica, error) {
	log, stale, err := raftlog.Load(c.Dir.DB, g)
	var dropped stored.Applied
	if err = errors.Join(err, kv.Get(c.Dir.DB, keys.Dropped(g), &dropped)); err != nil {
		return nil, err
	}
	if stale {
		c.Out.Log.DeleteRange(keys.Log(g))
	}
	config := &raft.Config{
		ID:                        uint64(c.Dir.Node()),
		Storage:                   log,
		Applied:                   log.Applied.Index,
		ElectionTick:              electionTicks,
		HeartbeatTick:             HeartbeatTicks,
		AsyncStorageWrites:        true,
		MaxSizePerMsg:             wire.PacketSize,
		MaxInflightMsgs:           256,
		MaxInflightBytes:          2 * stored.MaxCommand,
		MaxUncommittedEntriesSize: maxQueuedBytes,
		PreVote:                   true,
		CheckQuorum:               true,
		DisableProposalForwarding: true,
		StepDownOnRemoval:         true,
		Logger:                    logger{c.Log.With("from", "raft", "group", g)},
	}
	node, err := raft.NewRawNode(config)
	if err != nil {
		return nil, err
	}
	r := &Replica{
		Config: c, group: g, view: view, raft: node, log: log, machine: actorkv.NewMachine(g),
		touched: true, peers: newPeers(), droppedAt: dropped.Index,
	}
	r.election.reset(c.Rand)
	view.hasState.Store(!r.empty())
	if slices.Equal(log.Applied.Voters, []uint64{config.ID}) {
		return r, node.Campaign()
	}
	return r, nil
}

func (r *Replica) empty() bool { return r.log.Applied.Index == 0 }

// Step gives Raft a message from another node. Like the network, it may drop it.
func (r *Replica) Step(m *raftpb.Message) {
	if len(r.next.messages) > maxAfterSync {
		return
	}
	r.touched = true
	r.peers.heard[m.GetFrom()] = r.peers.now
	switch m.GetType() {
	case raftpb.MsgVote, raftpb.MsgPreVote:
		// Raft lets anyone vote, and an empty log approves of every candidate. One
		// that is far behind may still count a dropped replica among its voters.
		if r.empty() {
			return
		}
	case raftpb.MsgHeartbeat, raftpb.MsgApp, raftpb.MsgSnap:
		r.leaderMessages++
		if m.GetTerm() >= r.log.Hard.GetTerm() {
			r.election.heardLeader(r.Rand)
			if err := r.checkHistory(m); err != nil {
				r.Out.Log.Fail(err)
				return
			}
		}
		// Raft panics at a commit index that it does not have.
		if r.empty() && m.GetType() == raftpb.MsgHeartbeat {
			m.Commit = nil
		}
	case raftpb.MsgHeartbeatResp:
		// Each one makes Raft send a follower that it is probing its backlog
		// again, and a node that was paused answers hundreds at once.
		if slices.Contains(inState(r.raft, tracker.StateProbe), m.GetFrom()) && !r.peers.mayProbe(m.GetFrom()) {
			return
		}
	case raftpb.MsgTimeoutNow:
		r.pendingTimeoutNow = m
		return
	default:
	}
	_ = r.raft.Step(m) // Raft refuses only messages from strangers, which are best ignored.
}

// StepSnapshot gives Raft a MsgSnap whose state is in a staged file, and is done with the file.
func (r *Replica) StepSnapshot(m *raftpb.Message, path string) error {
	if m.GetSnapshot().GetMetadata().GetIndex() < r.droppedAt {
		return errors.New("the snapshot is older than the replica that this node dropped")
	}
	r.stagedSnapshot = path
	r.Step(m)
	r.Process()
	r.touched = true // for Publish
	return r.Out.Log.Err()
}

// ReportSnapshot tells Raft how the sending of a snapshot ended.
func (r *Replica) ReportSnapshot(to uint64, status raft.SnapshotStatus) {
	r.touched = true
	r.raft.ReportSnapshot(to, status)
}

// ReportUnreachable tells Raft that a packet to a node was dropped.
func (r *Replica) ReportUnreachable(node topology.NodeID) { r.raft.ReportUnreachable(uint64(node)) }

// Submit gives Raft what the Leadership has queued, and returns how many requests that was.
func (r *Replica) Submit() int {
	if r.leader == nil {
		return 0
	}
	taken := r.leader.submit()
	r.touched = r.touched || taken > 0
	return taken
}

// Replicated reports whether the group has another voter.
func (r *Replica) Replicated() bool { return len(r.log.Applied.Voters) > 1 }

// LeaderMessages counts the messages that leaders have sent the replica.
func (r *Replica) LeaderMessages() uint64 { return r.leaderMessages }

// Leads reports whether Raft, or the rest of the node, takes this replica for the leader.
func (r *Replica) Leads() bool {
	return r.leader != nil || r.raft.BasicStatus().RaftState == raft.StateLeader
}

// Erase deletes the replica, which must not be used again, and syncs. It keeps
// the index below which no snapshot may bring the replica back.
func (r *Replica) Erase(index uint64) error {
	b := r.Out.Log
	for _, s := range keys.State(r.group, r.Dir.Shards()) {
		b.DeleteRange(s)
	}
	r.log.Erase(b)
	b.Put(keys.Dropped(r.group), &stored.Applied{Index: index})
	if err := b.CommitSync(); err != nil {
		return err
	}
	r.view.Checkpoints.DropAll()
	r.view.leader.Store(0)
	// Pebble gives the space back once the deletions are out of memory.
	_, err := r.Dir.DB.AsyncFlush()
	return err
}
