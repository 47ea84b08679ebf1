package status

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/singleflight"

	"example.com/rookery/cluster/internal/directory"
	"example.com/rookery/cluster/internal/plan"
	"example.com/rookery/cluster/internal/topology"
	"example.com/rookery/internal/clock"
	"example.com/rookery/persistence"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

// verdictTTL is how long a verdict on readiness stands, however often it is asked.
const verdictTTL = 200 * time.Millisecond

type readiness struct {
	checking singleflight.Group
	last     atomic.Pointer[verdict]
	// arrived stays set once the node has had its share, so that another
	// node's joining does not take this one out of service.
	arrived atomic.Bool
	// open is set then too, or from the start if the node has served before.
	open atomic.Bool
}

type verdict struct {
	err error
	at  time.Time
}

// Ready returns nil if the node can serve, and otherwise why not.
func (r *Reporter) Ready(ctx context.Context) error {
	if why := r.View.Leaving(); why != nil {
		return why
	}
	if last := r.readiness.last.Load(); last != nil && time.Since(last.at) <= verdictTTL {
		return last.err
	}
	_, err, _ := r.readiness.checking.Do("", func() (any, error) {
		err := r.judge(r.Shards(ctx))
		r.readiness.last.Store(&verdict{err, time.Now()})
		return nil, err
	})
	return err
}

// Open reports whether the node may take clients. A new one must first be
// ready, so that a founder acknowledges nothing on fewer disks than expected.
// One that is drained or stopping must send away those that it has.
func (r *Reporter) Open() bool { return r.readiness.open.Load() && r.View.Leaving() == nil }

// AwaitReady checks until the node is ready, so that it opens with no probe to ask.
func (r *Reporter) AwaitReady(ctx context.Context) {
	for clock.Sleep(ctx, verdictTTL) {
		if r.Ready(ctx) == nil {
			return
		}
	}
}

// expected is how many replicas a group must have before this node first serves.
// An operator who has removed nodes has settled for those that are left.
func (r *Reporter) expected(d *directory.Directory) int {
	if len(d.GetRemovals()) > 0 {
		return min(plan.Replicas, r.Expect, len(d.Nodes))
	}
	return min(plan.Replicas, r.Expect)
}

func (r *Reporter) judge(shards []*adminv1.Shard) error {
	d, self := r.View.Directory(), r.View.ID()
	switch {
	case d.Node(self) == nil && r.View.Self().Cluster == "":
		return fmt.Errorf("looking for a cluster: %d empty nodes have met, and --expect is %d", len(r.View.Live()), r.Expect)
	case d.Node(self) == nil || len(shards) == 0:
		return errors.New("waiting to be admitted to the cluster")
	}
	if why := r.View.Leaving(); why != nil {
		return why
	} else if meta := r.View.Self(); meta.Sickness == adminv1.Sickness_SICKNESS_UNCONFIRMED {
		return topology.Diagnosis(meta)
	}
	for _, shard := range shards {
		switch voters, expected := d.Voters(persistence.Group(shard.Number)), r.expected(d); {
		case shard.Leader == "":
			return fmt.Errorf("shard %d has no leader that answers", shard.Number)
		case r.readiness.arrived.Load():
		case len(shard.Voters) < expected || len(voters) < expected:
			return fmt.Errorf("shard %d has %d of %d replicas", shard.Number, len(shard.Voters), expected)
		case slices.Contains(voters, self) && !slices.Contains(shard.InSync, self.String()):
			return fmt.Errorf("this node's replica of shard %d is catching up", shard.Number)
		case voters[0] == self && shard.Leader != self.String() && !topology.Sick(r.View.Self()):
			return fmt.Errorf("this node is taking over shard %d", shard.Number)
		}
	}
	r.readiness.arrived.Store(true)
	r.readiness.open.Store(true)
	return nil
}
