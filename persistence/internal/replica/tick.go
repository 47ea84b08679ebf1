package replica

import (
	"math/rand/v2"
	"slices"

	"go.etcd.io/raft/v3"

	"example.com/rookery/persistence/internal/topology"
)

// electionTimer stands in for Raft's own, which takes its timeouts from
// crypto/rand. So only a leader ticks Raft.
type electionTimer struct {
	elapsed, timeout int
	// hurried is how many more campaigns have short timeouts, as the leader is known to be gone.
	hurried int
}

const (
	// After hurriedCampaigns the timeouts are long again, since a slow disk may need them so.
	hurriedCampaigns = 3
	hurriedTicks     = 3
	// staggerTicks apart, two nodes cannot campaign together, however their ticks are phased.
	staggerTicks = 2
)

func (t *electionTimer) reset(random *rand.Rand) {
	shortest := electionTicks
	if t.hurried > 0 {
		shortest = hurriedTicks
	}
	t.elapsed, t.timeout = 0, shortest+random.IntN(shortest)
}

// heardLeader restarts the timer, and ends any hurry.
func (t *electionTimer) heardLeader(random *rand.Rand) {
	if t.elapsed = 0; t.hurried > 0 {
		t.hurried = 0
		t.reset(random)
	}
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
	r.touched, r.election.hurried = true, 0
	r.raft.Tick()
	if r.leader != nil {
		r.leader.tick()
	}
}

func (r *Replica) tickElection(ticks int) {
	if r.election.elapsed += ticks; r.election.elapsed < electionTicks && r.election.hurried == 0 {
		return
	}
	r.touched = true
	// While it has a leader, Raft refuses to vote. Neither call can fail.
	_ = r.raft.ForgetLeader()
	if r.election.elapsed >= r.election.timeout {
		r.election.hurried = max(r.election.hurried-1, 0)
		r.election.reset(r.Rand)
		if slices.Contains(r.log.Applied.Voters, uint64(r.Dir.Node())) {
			_ = r.raft.Campaign()
		}
	}
}

// Suspect hurries an election if a node is the leader, and reports whether it
// is. The other voters hear the news together, so they campaign in an order
// that they all know, and do not tie. It differs by group, to share out the leads.
func (r *Replica) Suspect(node topology.NodeID) bool {
	if r.soft.Lead != uint64(node) || r.soft.RaftState == raft.StateLeader {
		return false
	}
	others := slices.DeleteFunc(slices.Sorted(slices.Values(r.log.Applied.Voters)), func(id uint64) bool { return id == uint64(node) })
	r.election = electionTimer{hurried: hurriedCampaigns + 1}
	if self := slices.Index(others, uint64(r.Dir.Node())); self >= 0 {
		r.election.timeout = (self + int(r.group)) % len(others) * staggerTicks
	}
	r.tickElection(0)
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
