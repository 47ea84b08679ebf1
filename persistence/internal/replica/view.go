package replica

import (
	"sync/atomic"

	"go.etcd.io/raft/v3"

	"example.com/rookery/persistence/internal/actorkv"
	"example.com/rookery/persistence/internal/topology"
)

// View is what a replica shows the rest of the node. It outlives the replica.
type View struct {
	Checkpoints *actorkv.Checkpoints

	leader     atomic.Uint64
	term       atomic.Uint64
	hasState   atomic.Bool
	leadership atomic.Pointer[Leadership]
}

// Leader is who this node believes leads the group, or 0.
func (v *View) Leader() topology.NodeID { return topology.NodeID(v.leader.Load()) }

// Term is the latest term that this node has heard of.
func (v *View) Term() uint64 { return v.term.Load() }

// HasState reports whether this node has the group's state, as a member or a former one.
func (v *View) HasState() bool { return v.hasState.Load() }

// Leadership is this node's leadership of the group, or nil.
func (v *View) Leadership() *Leadership { return v.leadership.Load() }

// Publish answers callers and updates the View, once the Output's state is
// committed. It reports whether the Leader or the Leadership changed.
func (r *Replica) Publish() (changed bool) {
	term, leading := r.log.Hard.GetTerm(), r.soft.RaftState == raft.StateLeader
	if r.leader != nil {
		r.leader.answer()
		if !leading || r.leader.term != term {
			r.EndLeadership()
			changed = true
		}
	}
	// Once an entry of its own term is applied, so is all that earlier leaders committed.
	if r.leader == nil && leading && r.log.Applied.Term == term {
		leadership := newLeadership(r.group, r.Dir.Shards(), r.log.Applied, r.view.Checkpoints, r.Queued)
		r.leader = &leader{
			Leadership: leadership, self: r.Dir.Node(), raft: r.raft, log: r.log, peers: r.peers,
			commitSeconds: r.Metrics.CommitSeconds, confIndex: r.log.Applied.Index,
		}
		r.view.leadership.Store(leadership)
		r.Metrics.GroupsLed.Inc()
		r.Metrics.ElectionsWon.Inc()
		changed = true
	}
	r.view.term.Store(term)
	r.view.hasState.Store(!r.empty())
	return r.view.leader.Swap(r.soft.Lead) != r.soft.Lead || changed
}

// EndLeadership ends the Leadership, if there is one, and fails all that wait on it.
func (r *Replica) EndLeadership() {
	if r.leader != nil {
		r.view.leadership.Store(nil)
		r.Metrics.GroupsLed.Dec()
		r.leader.end()
		r.leader = nil
	}
}
