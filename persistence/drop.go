package persistence

import (
	"errors"
	"slices"

	"github.com/cockroachdb/pebble/v2"
	"go.etcd.io/raft/v3"
	"go.etcd.io/raft/v3/raftpb"

	"example.com/rookery/persistence/internal/stored"
)

// ErrStillMember means that a group still counts on a replica, or does again.
var ErrStillMember = errors.New("the node is a member of the group")

// ApproveDrop agrees that a node which is no member may drop its replica, and
// returns the index for Drop.
func (r *Leadership) ApproveDrop(node NodeID) (index uint64, _ error) {
	// The commit between the two looks shows that the reign stands. It also tells
	// a quorum that the removal is committed, so none needs the node for a vote.
	for look := range 2 {
		m, err := r.Members()
		if err != nil {
			return 0, err
		} else if slices.Contains(m.Voters, node) || slices.Contains(m.Learners, node) {
			return 0, ErrStillMember
		}
		if index = m.Applied; look == 0 {
			if err := r.CommitTime(); err != nil {
				return 0, err
			}
		}
	}
	return index, nil
}

// Drop erases this node's replica of a group. It calls release, which must get
// the answer of the leader's ApproveDrop, and gives up if any leader has spoken to
// the replica meanwhile: that one may be counting on what it holds.
func (s *Store) Drop(g Group, release func() (index uint64, _ error)) error {
	var (
		r   *replica
		fed uint64
	)
	err := s.await(func() error {
		if r = s.replicas[g]; r == nil || g == DirectoryGroup {
			return ErrStillMember
		}
		fed = r.fed
		return nil
	})
	if err != nil {
		return err
	}
	index, err := release()
	if err != nil {
		return err
	}
	return s.await(func() error {
		if s.replicas[g] != r || r.fed != fed || r.reign != nil || r.raft.BasicStatus().RaftState == raft.StateLeader {
			return ErrStillMember
		}
		err := r.erase(index)
		s.failure = errors.Join(s.failure, err)
		return err
	})
}

// erase keeps the term and the vote, which Raft must never forget, and the
// index below which no snapshot may bring the replica back.
func (r *replica) erase(index uint64) error {
	s, g := r.store, r.group
	_, shards := s.Cluster()
	w := writer{batch: s.db.NewBatch()}
	defer w.batch.Close()
	for _, keys := range append(stateSpans(g, shards), logSpan(g)) {
		w.deleteRange(keys)
	}
	w.set(hardStateKey(g), encode(&raftpb.HardState{Term: r.log.hard.Term, Vote: r.log.hard.Vote}))
	w.set(droppedKey(g), encode(&stored.Applied{Index: index}))
	if w.err != nil {
		return w.err
	}
	if err := w.batch.Commit(pebble.Sync); err != nil {
		return err
	}
	r.dropAllCheckpoints()
	s.groups[g].leader.Store(0)
	s.announce()
	// Pebble gives the space back once the deletions are out of memory.
	_, err := s.db.AsyncFlush()
	return errors.Join(err, s.loadReplica(g))
}

// forgetSilentLeader is for a replica that calls no elections, and so would
// name its last leader for ever.
func (r *replica) forgetSilentLeader() {
	s := r.store
	leader := s.Leader(r.group)
	if leader != 0 && s.ticks-r.heard[leader] > electionTicks && !slices.Contains(r.log.applied.Voters, uint64(s.Node())) {
		_ = r.raft.ForgetLeader() // It refuses only replies.
	}
}
