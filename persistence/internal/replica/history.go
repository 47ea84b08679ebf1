package replica

import (
	"fmt"

	"go.etcd.io/raft/v3/raftpb"

	"example.com/rookery/persistence/internal/kv"
)

// checkHistory refuses a current leader's message if it shows that some disk has
// forgotten what it acknowledged. Raft would panic if that disk is this one, and
// would let the replicas differ in silence if it is another.
func (r *Replica) checkHistory(m *raftpb.Message) error {
	if r.empty() {
		return nil
	}
	if m.GetType() == raftpb.MsgHeartbeat {
		if last, _ := r.log.LastIndex(); m.GetCommit() > last {
			return fmt.Errorf("%w: the log of shard %d ends at entry %d, but this node has acknowledged entry %d", kv.ErrDamaged, r.group, last, m.GetCommit())
		}
	}
	// Terms never fall along a log, so no entry up to the applied one can have a later term.
	applied, index, term := r.log.Applied, m.GetIndex(), m.GetLogTerm()
	for _, entry := range m.Entries {
		if entry.GetIndex() > applied.Index {
			break
		}
		index, term = entry.GetIndex(), entry.GetTerm()
	}
	if index <= applied.Index && term > applied.Term {
		return fmt.Errorf("shard %d has gone on without changes that were committed, since another node voted on an old copy of its disk; "+
			"only this node may have them, so keep its data directory: salvage it to go back to them, or start with an empty --data to give them up", r.group)
	}
	return nil
}
