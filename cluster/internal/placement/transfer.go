package placement

import (
	"context"
	"slices"
	"sync"
	"time"

	"example.com/rookery/cluster/internal/directory"
	"example.com/rookery/cluster/internal/topology"
	"example.com/rookery/persistence"
)

const (
	// catchUpTimeout is how long a stopping node waits for a follower to be in
	// sync, and transferTimeout for all its groups to have other leaders.
	catchUpTimeout  = 400 * time.Millisecond
	transferTimeout = 3 * time.Second
	transferRetry   = 20 * time.Millisecond
)

// TransferAll passes each group that this node leads to another, if there is one to take it.
func (r *Reconciler) TransferAll(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, transferTimeout)
	defer cancel()
	var all sync.WaitGroup
	for g := range persistence.Group(persistence.MaxShards + 1) {
		if leadership := r.Store.Leadership(g); leadership != nil {
			all.Go(func() { r.transfer(ctx, g, leadership) })
		}
	}
	all.Wait()
}

func (r *Reconciler) transfer(ctx context.Context, g persistence.Group, leadership *persistence.Leadership) {
	for began := time.Now(); ; {
		targets := r.targets(g)
		if begun, err := leadership.TransferLeader(targets...); err != nil || !begun && (len(targets) == 0 || time.Since(began) > catchUpTimeout) {
			return
		}
		select {
		case <-time.After(transferRetry):
		case <-leadership.Done():
			return
		case <-ctx.Done():
			return
		}
	}
}

// targets lists the other nodes that are up and staying. They come in random
// order, which spreads the load, but the group's intended leader is first and
// those sick or out of service are last.
func (r *Reconciler) targets(g persistence.Group) []persistence.NodeID {
	d, live := r.View.Directory(), r.View.Live()
	targets := slices.DeleteFunc(live.IDs(), func(id persistence.NodeID) bool { return id == r.View.ID() || live[id].Stopping })
	r.Rand.Shuffle(len(targets), func(i, j int) { targets[i], targets[j] = targets[j], targets[i] })
	rank := func(id persistence.NodeID) int {
		switch {
		case directory.OutOfService(d.Node(id)) || topology.Sick(live[id]):
			return 2
		case slices.Index(d.Voters(g), id) == 0:
			return 0
		}
		return 1
	}
	slices.SortStableFunc(targets, func(a, b persistence.NodeID) int { return rank(a) - rank(b) })
	return targets
}
