package replica

import (
	"math/rand/v2"
	"slices"

	"go.etcd.io/raft/v3"

	"example.com/rookery/persistence/internal/topology"
)

// electionTimer stands in for Raft's own, which takes its timeouts from
// crypto/rand. So only a leader ticks Raft.
type electionTimer struct{ elapsed, timeout int }

func (t *electionTimer) reset(random *rand.Rand) {
	t.elapsed, t.timeout = 0, electionTicks+random.IntN(electionTicks)
}

// Tick lets one Tick pass.
func (r *Replica) Tick() {
	r.peers.now++
	r.view.Checkpoints.Age(Tick)
	r.committed.due = len(r.committed.batches) > 0
	r.touched = r.touched || r.committed.due
	if r.soft.RaftState != raft.StateLeader {
		r.tickElection(1)
		return
	}
	r.touched = true
	r.raft.Tick()
	if r.leader != nil {
		r.leader.tick()
	}
}

func (r *Replica) tickElection(ticks int) {
	if r.election.elapsed += ticks; r.election.elapsed < electionTicks {
		return
	}
	r.touched = true
	// While it has a leader, Raft refuses to vote. Neither call can fail.
	_ = r.raft.ForgetLeader()
	if r.election.elapsed >= r.election.timeout {
		r.election.reset(r.Rand)
		if slices.Contains(r.log.Applied.Voters, uint64(r.Dir.Node())) {
			_ = r.raft.Campaign()
		}
	}
}

// Suspect skips the fixed part of the election timeout if a node is the leader,
// and reports whether it is.
func (r *Replica) Suspect(node topology.NodeID) bool {
	if r.soft.Lead != uint64(node) || r.soft.RaftState == raft.StateLeader {
		return false
	}
	r.tickElection(electionTicks)
	return true
}

// Steady reports whether the group has a leader that is expected to stay, so
// that ticks may come late.
func (r *Replica) Steady() bool {
	if r.leader != nil {
		return !r.leader.transferring()
	}
	return r.empty() || r.soft.RaftState == raft.StateFollower && r.soft.Lead != raft.None && r.election.elapsed <= 2*HeartbeatTicks
}
