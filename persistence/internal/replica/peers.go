package replica

import (
	"go.etcd.io/raft/v3"
	"go.etcd.io/raft/v3/tracker"
)

// peers remembers, in ticks, when the other members were last heard and probed.
type peers struct {
	now           int
	heard, probed map[uint64]int
}

func newPeers() *peers { return &peers{heard: map[uint64]int{}, probed: map[uint64]int{}} }

// mayProbe allows one probe of a node in each interval between heartbeats.
func (p *peers) mayProbe(node uint64) bool {
	if last, ok := p.probed[node]; ok && p.now-last <= HeartbeatTicks {
		return false
	}
	p.probed[node] = p.now
	return true
}

func (p *peers) active(node uint64) bool { return p.now-p.heard[node] <= 2*HeartbeatTicks }

// inState lists the followers that a leader has in one state of replication.
func inState(node *raft.RawNode, state tracker.StateType) (ids []uint64) {
	node.WithProgress(func(id uint64, _ raft.ProgressType, p tracker.Progress) {
		if p.State == state {
			ids = append(ids, id)
		}
	})
	return ids
}
