package replica

import (
	"go.etcd.io/raft/v3"
	"go.etcd.io/raft/v3/raftpb"
	"go.etcd.io/raft/v3/tracker"
	"google.golang.org/protobuf/proto"

	"example.com/rookery/persistence/internal/keys"
	"example.com/rookery/persistence/internal/stored"
	"example.com/rookery/persistence/internal/topology"
)

// lazyBytes is how much a follower may leave unapplied. It is well under the
// 1 MiB at which Raft stops handing out committed entries.
const lazyBytes = 128 << 10

// committed is the entries that wait to be applied. Nobody reads a shard's
// followers, so they apply a whole tick's entries together.
type committed struct {
	batches []*raftpb.Message // MsgStorageApply
	bytes   int
	due     bool
}

func (c *committed) add(m *raftpb.Message) {
	c.batches = append(c.batches, m)
	for _, entry := range m.Entries {
		c.bytes += len(entry.Data)
		c.due = c.due || c.bytes > lazyBytes || entry.GetType() == raftpb.EntryConfChange
	}
}

func (r *Replica) mustApply() bool {
	return r.committed.due || r.soft.RaftState != raft.StateFollower || r.pendingTimeoutNow != nil ||
		r.group == topology.DirectoryGroup // which every node reads
}

// apply adds the committed entries to the Output's state.
func (r *Replica) apply() {
	batches, state := r.committed.batches, r.Out.State
	if len(batches) == 0 {
		return
	}
	var command stored.Command
	for _, m := range batches {
		for _, entry := range m.Entries {
			r.log.Applied.Index, r.log.Applied.Term = entry.GetIndex(), entry.GetTerm()
			if entry.GetType() == raftpb.EntryConfChange {
				r.applyConfChange(entry)
			} else if state.Fail(proto.Unmarshal(entry.Data, &command)); state.Err() == nil {
				r.applyCommand(entry.GetTerm(), &command)
			}
		}
		for _, response := range m.Responses {
			_ = r.raft.Step(response) // It takes all local messages.
		}
	}
	clear(batches)
	r.committed = committed{batches: batches[:0]}
	state.Put(keys.Applied(r.group), r.log.Applied)
	// A follower that is taking a snapshot will need the entries after it.
	if r.log.Exceeds(r.LogEntries, 2) && (len(inState(r.raft, tracker.StateSnapshot)) == 0 || r.log.Exceeds(r.LogEntries, 16)) {
		r.log.Truncate(state)
	}
}

func (r *Replica) applyConfChange(entry *raftpb.Entry) {
	var change raftpb.ConfChange
	if err := proto.Unmarshal(entry.Data, &change); err != nil {
		r.Out.State.Fail(err)
		return
	}
	conf := r.raft.ApplyConfChange(&change)
	r.log.Applied.Voters, r.log.Applied.Learners = conf.Voters, conf.Learners
	if r.leader != nil {
		r.leader.confIndex = entry.GetIndex()
	}
	// Until the others hear, they cannot elect a leader without the old voters.
	r.Out.Outbox.FlushAll()
}

func (r *Replica) applyCommand(term uint64, c *stored.Command) {
	applied, state := r.log.Applied, r.Out.State
	applied.ShardTimeNs = max(applied.ShardTimeNs, c.ShardTimeNs)
	if c.Cut > applied.Cut {
		// The batch so far is committed, so that the checkpoint falls exactly at this entry.
		applied.Cut = c.Cut
		if state.Put(keys.Applied(r.group), applied); state.Commit() == nil {
			r.view.Checkpoints.Take(c.Cut)
		}
	}
	if c.HoldCut != 0 {
		r.view.Checkpoints.Hold(c.HoldCut)
	}
	result := r.machine.Apply(state, c)
	if r.leader != nil && r.leader.term == term {
		r.leader.applied(c.Proposal, result)
	}
}
