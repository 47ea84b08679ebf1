package replica

import (
	"slices"
	"time"

	"go.etcd.io/raft/v3"

	"example.com/rookery/persistence/internal/topology"
)

const (
	// TransferTimeout is how long a target has to take over. The group takes no
	// writes meanwhile, and Raft would wait as long as for an election.
	TransferTimeout = 4 * Tick
	// transferBackoff is how long a target that failed to is passed over.
	transferBackoff = time.Second
)

// transfer is a leader's latest attempt to pass the lead on.
type transfer struct {
	target topology.NodeID
	began  time.Time
}

func (l *leader) transferring() bool { return l.raft.BasicStatus().LeadTransferee != raft.None }

func (l *leader) transferTo(targets []topology.NodeID) bool {
	if l.transferring() {
		return true
	}
	m := l.members()
	for _, target := range targets {
		inBackoff := target == l.transfer.target && time.Since(l.transfer.began) < transferBackoff
		if target != l.self && slices.Contains(m.Voters, target) && slices.Contains(m.InSync, target) && !inBackoff {
			l.transfer = transfer{target, time.Now()}
			l.raft.TransferLeader(uint64(target))
			return true
		}
	}
	return false
}

func (l *leader) abortLateTransfer() {
	if time.Since(l.transfer.began) >= TransferTimeout && l.transferring() {
		l.raft.TransferLeader(uint64(l.self)) // which is how Raft aborts one
	}
}
