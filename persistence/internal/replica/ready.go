package replica

import (
	"slices"

	"go.etcd.io/raft/v3"
	"go.etcd.io/raft/v3/raftpb"

	"example.com/rookery/persistence/internal/actorkv"
	"example.com/rookery/persistence/internal/wire"
)

// maxAfterSync bounds the messages that wait for a hung disk.
const maxAfterSync = 1 << 14

// afterSync is the messages that may be delivered only after a sync:
// acknowledgements and votes, a replica's own included.
type afterSync struct {
	messages []*raftpb.Message
	// newTermOrVote holds up every message, since each one states the term.
	newTermOrVote bool
}

// Process moves all that Raft has ready to the Output, and reports whether
// Publish must follow.
func (r *Replica) Process() bool {
	if !r.touched {
		return false
	}
	r.touched = false
	for {
		if r.mustApply() {
			r.apply()
		}
		// Raft ignores a MsgTimeoutNow while a change of members is not applied,
		// and the leader does not send it again.
		if m := r.pendingTimeoutNow; m != nil {
			if status := r.raft.BasicStatus(); status.Applied >= status.GetCommit() {
				r.pendingTimeoutNow = nil
				_ = r.raft.Step(m) // It refuses only replies.
			}
		}
		if r.Out.State.Err() != nil || r.Out.Log.Err() != nil || !r.raft.HasReady() {
			return true
		}
		r.handle(r.raft.Ready())
	}
}

func (r *Replica) handle(rd raft.Ready) {
	if !raft.IsEmptySnap(rd.Snapshot) {
		r.restore(rd.Snapshot)
	}
	newTermOrVote := r.log.Save(r.Out.Log, rd.HardState, rd.Entries)
	r.next.newTermOrVote = r.next.newTermOrVote || newTermOrVote
	if newTermOrVote || rd.SoftState != nil && rd.RaftState != r.soft.RaftState {
		r.election.reset(r.Rand)
	}
	if rd.SoftState != nil {
		r.soft = *rd.SoftState
	}
	if r.leader != nil {
		r.leader.confirmed(rd.ReadStates)
	}
	for _, m := range rd.Messages {
		switch {
		case m.GetType() == raftpb.MsgStorageAppend:
			r.next.messages = append(r.next.messages, m.Responses...)
		case m.GetType() == raftpb.MsgStorageApply:
			r.committed.add(m)
		case m.GetType() == raftpb.MsgHeartbeatResp && r.Out.Stalled:
		case r.next.newTermOrVote:
			r.next.messages = append(r.next.messages, m)
		case r.syncing.newTermOrVote:
			r.syncing.messages = append(r.syncing.messages, m)
		default:
			// A leader's entries go from here, while its own disk is still writing them.
			r.deliver(m)
		}
	}
}

func (r *Replica) deliver(m *raftpb.Message) {
	switch {
	case m.GetTo() == uint64(r.Dir.Node()):
		r.touched = true
		_ = r.raft.Step(m) // It refuses only its own reply after it has left the group.
	case m.GetType() == raftpb.MsgSnap:
		r.Out.Snapshots = append(r.Out.Snapshots, wire.Message{Group: r.group, Message: m})
	default:
		r.Out.Outbox.Add(wire.Message{Group: r.group, Message: m})
	}
}

// Awaited reports whether a message to another node waits for the next sync.
func (r *Replica) Awaited() bool {
	self := uint64(r.Dir.Node())
	return slices.ContainsFunc(r.next.messages, func(m *raftpb.Message) bool { return m.GetTo() != self })
}

// BeginSync says that a sync of the Output's log is about to begin, and reports
// whether any message waits for it. The last sync must have ended.
func (r *Replica) BeginSync() bool {
	r.syncing, r.next = r.next, r.syncing
	return len(r.syncing.messages) > 0
}

// EndSync delivers the messages that waited for the sync.
func (r *Replica) EndSync() {
	for _, m := range r.syncing.messages {
		r.deliver(m)
	}
	clear(r.syncing.messages)
	r.syncing = afterSync{messages: r.syncing.messages[:0]}
}

// restore replaces the replica's state with the staged snapshot.
func (r *Replica) restore(snapshot *raftpb.Snapshot) {
	// Older writes must not land on top of it.
	r.apply()
	err := r.Out.State.Commit()
	if err == nil {
		err = r.Dir.DB.Ingest(r.stagedSnapshot)
	}
	r.Out.Log.Fail(err)
	r.log.Restore(r.Dir.DB, r.Out.Log, snapshot)
	r.machine = actorkv.NewMachine(r.group)
	r.Metrics.SnapshotsReceived.Inc()
}
