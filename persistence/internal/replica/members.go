package replica

import (
	"errors"
	"slices"

	"go.etcd.io/raft/v3"
	"go.etcd.io/raft/v3/raftpb"
	"go.etcd.io/raft/v3/tracker"

	"example.com/rookery/persistence/internal/topology"
)

// syncSlack is how many entries a member may lack and still be in sync.
const syncSlack = 64

// Members describes a group as its leader sees it.
type Members struct {
	Voters, Learners []topology.NodeID
	// InSync are the members that are answering and have nearly all the log.
	InSync  []topology.NodeID
	Applied uint64
}

func (l *leader) members() Members {
	m := Members{Applied: l.log.Applied.Index}
	l.raft.WithProgress(func(id uint64, _ raft.ProgressType, p tracker.Progress) {
		node := topology.NodeID(id)
		if p.IsLearner {
			m.Learners = append(m.Learners, node)
		} else {
			m.Voters = append(m.Voters, node)
		}
		answering := l.peers.active(id) && p.State == tracker.StateReplicate
		if node == l.self || answering && p.Match+syncSlack >= m.Applied && p.Match >= l.confIndex {
			m.InSync = append(m.InSync, node)
		}
	})
	return m
}

func (m Members) has(node topology.NodeID) bool {
	return slices.Contains(m.Voters, node) || slices.Contains(m.Learners, node)
}

// quorateWithout reports whether most of the other voters are in sync.
func (m Members) quorateWithout(node topology.NodeID) bool {
	inSync := 0
	for _, voter := range m.Voters {
		if voter != node && slices.Contains(m.InSync, voter) {
			inSync++
		}
	}
	return 2*inSync > len(m.Voters)-1
}

// reconfigure adds before it removes, makes a voter only of a learner that has caught
// up, and removes none that the quorum needs. So no step stops the group.
func (l *leader) reconfigure(want, learners []topology.NodeID) error {
	if len(want) == 0 {
		return errors.New("a group needs a voter")
	}
	m := l.members()
	waiting := false
	for _, node := range want {
		switch {
		case slices.Contains(m.Voters, node):
		case !slices.Contains(m.Learners, node):
			return l.change(raftpb.ConfChangeAddLearnerNode, node)
		case slices.Contains(m.InSync, node):
			return l.change(raftpb.ConfChangeAddNode, node)
		default:
			waiting = true
		}
	}
	for _, node := range m.Voters {
		if !waiting && node != l.self && !slices.Contains(want, node) && m.quorateWithout(node) {
			return l.change(raftpb.ConfChangeRemoveNode, node)
		}
	}
	for _, node := range m.Learners {
		if !slices.Contains(want, node) && !slices.Contains(learners, node) {
			return l.change(raftpb.ConfChangeRemoveNode, node)
		}
	}
	for _, node := range learners {
		if !m.has(node) {
			return l.change(raftpb.ConfChangeAddLearnerNode, node)
		}
	}
	return nil
}

// change proposes a change of members. Raft ignores it while another is pending.
func (l *leader) change(kind raftpb.ConfChangeType, node topology.NodeID) error {
	if l.raft.ProposeConfChange(&raftpb.ConfChange{Type: &kind, NodeId: new(uint64(node))}) != nil {
		return ErrNotLeader
	}
	return nil
}
