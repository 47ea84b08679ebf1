package persistence

import (
	"slices"

	"go.etcd.io/raft/v3"
)

const (
	// handoverTicks is how long an heir has to take over. The group takes no
	// writes meanwhile, and Raft would wait as long as for an election.
	handoverTicks = 4
	// disgraceTicks is how long an heir that did not is passed over.
	disgraceTicks = 20
)

// handover is a reign's latest attempt to end.
type handover struct {
	heir  NodeID
	began int // in ticks
}

// TransferLeader starts to pass the lead to the first of these nodes that is a voter
// and in sync, and reports whether there is one. The reign then ends within a
// round trip or two, or else goes on as before.
func (r *Leadership) TransferLeader(heirs ...NodeID) (begun bool, _ error) {
	found := make(chan bool, 1)
	err := r.await(func(done chan error) {
		found <- r.replica.handOver(heirs)
		done <- nil
	})
	return err == nil && <-found, err
}

func (r *replica) handOver(heirs []NodeID) bool {
	if r.raft.BasicStatus().LeadTransferee != raft.None {
		return true
	}
	m, last, now := r.members(), r.reign.handover, r.store.ticks
	for _, heir := range heirs {
		disgraced := heir == last.heir && now-last.began < disgraceTicks
		if heir != r.store.Node() && slices.Contains(m.Voters, heir) && slices.Contains(m.InSync, heir) && !disgraced {
			// The ticks that an idle loop owes are not the heir's.
			r.reign.handover = handover{heir, now + r.store.pace.stride - 1}
			r.raft.TransferLeader(uint64(heir))
			return true
		}
	}
	return false
}

func (r *replica) watchHandover() {
	if r.store.ticks-r.reign.handover.began >= handoverTicks && r.raft.BasicStatus().LeadTransferee != raft.None {
		r.raft.TransferLeader(uint64(r.store.Node())) // which is how Raft calls one off
	}
}

// answerSummons waits until all that is committed is applied. Raft ignores the
// summons while a change of members is not, and does not send it again.
func (r *replica) answerSummons() {
	if r.summons == nil {
		return
	}
	if status := r.raft.BasicStatus(); status.Applied >= status.GetCommit() {
		_ = r.raft.Step(r.summons) // It refuses only replies.
		r.summons = nil
	}
}
