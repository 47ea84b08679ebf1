package persistence

import (
	"errors"
	"slices"

	"go.etcd.io/raft/v3"
	"go.etcd.io/raft/v3/raftpb"
	"go.etcd.io/raft/v3/tracker"
)

// syncSlack is how many entries a member may lack and still be in sync.
const syncSlack = 64

// Members describes a group as its leader sees it.
type Members struct {
	Voters, Learners []NodeID
	// InSync are the members that are answering and have nearly all the log.
	InSync  []NodeID
	Applied uint64
}

// Members describes the group.
func (r *Leadership) Members() (Members, error) {
	found := make(chan Members, 1)
	err := r.await(func(done chan error) {
		found <- r.replica.members()
		done <- nil
	})
	if err != nil {
		return Members{}, err
	}
	return <-found, nil
}

// Reconfigure takes one safe step towards having these voters, and these others as
// learners. It is meant to be called over and over. It never removes the leader,
// which must TransferLeader first.
func (r *Leadership) Reconfigure(voters []NodeID, learners ...NodeID) error {
	return r.await(func(done chan error) { done <- r.replica.steer(voters, learners) })
}

func (r *replica) members() Members {
	s := r.store
	m := Members{Applied: r.log.applied.Index}
	r.raft.WithProgress(func(id uint64, _ raft.ProgressType, p tracker.Progress) {
		node := NodeID(id)
		if p.IsLearner {
			m.Learners = append(m.Learners, node)
		} else {
			m.Voters = append(m.Voters, node)
		}
		answering := s.ticks-r.heard[node] <= 2*heartbeatTicks && p.State == tracker.StateReplicate
		if node == s.Node() || answering && p.Match+syncSlack >= m.Applied && p.Match >= r.reconfigured {
			m.InSync = append(m.InSync, node)
		}
	})
	return m
}

// quorateWithout reports whether most of the other voters are in sync.
func (m Members) quorateWithout(node NodeID) bool {
	inSync := 0
	for _, voter := range m.Voters {
		if voter != node && slices.Contains(m.InSync, voter) {
			inSync++
		}
	}
	return 2*inSync > len(m.Voters)-1
}

// steer adds before it removes, makes a voter only of a learner that has caught
// up, and removes none that the quorum needs. So no step stops the group.
func (r *replica) steer(want, learners []NodeID) error {
	if len(want) == 0 {
		return errors.New("a group needs a voter")
	}
	m, self := r.members(), r.store.Node()
	waiting := false
	for _, node := range want {
		switch {
		case slices.Contains(m.Voters, node):
		case !slices.Contains(m.Learners, node):
			return r.change(raftpb.ConfChangeAddLearnerNode, node)
		case slices.Contains(m.InSync, node):
			return r.change(raftpb.ConfChangeAddNode, node)
		default:
			waiting = true
		}
	}
	for _, node := range m.Voters {
		if !waiting && node != self && !slices.Contains(want, node) && m.quorateWithout(node) {
			return r.change(raftpb.ConfChangeRemoveNode, node)
		}
	}
	for _, node := range m.Learners {
		if !slices.Contains(want, node) && !slices.Contains(learners, node) {
			return r.change(raftpb.ConfChangeRemoveNode, node)
		}
	}
	for _, node := range learners {
		if !slices.Contains(m.Voters, node) && !slices.Contains(m.Learners, node) {
			return r.change(raftpb.ConfChangeAddLearnerNode, node)
		}
	}
	return nil
}

// change proposes a change of members. Raft ignores it while another is pending.
func (r *replica) change(kind raftpb.ConfChangeType, node NodeID) error {
	if r.raft.ProposeConfChange(&raftpb.ConfChange{Type: &kind, NodeId: new(uint64(node))}) != nil {
		return ErrNotLeader
	}
	return nil
}
