package rolling

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"example.com/rookery/loadtest"
	"example.com/rookery/loadtest/local"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

const pollPause = 100 * time.Millisecond

// operator does to a cluster what docs/membership.md describes.
type operator struct {
	run     *loadtest.Run
	binary  string // that every node ends up on
	members []*local.Node

	restarts, removals int
	grown              spread
	// restartStall is the longest stall before the cluster grew.
	restartStall time.Duration
}

func (o *operator) steps() (steps []func(context.Context) error) {
	o.members = o.run.Cluster().Nodes()
	for _, n := range o.members {
		steps = append(steps, func(ctx context.Context) error { return o.restart(ctx, n) })
	}
	steps = append(steps, o.grow)
	for range growth {
		steps = append(steps, o.retireOldest)
	}
	return steps
}

func (o *operator) restart(ctx context.Context, n *local.Node) error {
	o.run.Mark("restarting %s", n.Name)
	n.Binary = o.binary
	if err := errors.Join(n.Stop(), n.Start()); err != nil {
		return err
	}
	if _, err := o.settle(ctx); err != nil {
		return fmt.Errorf("after the restart of %s: %w", n.Name, err)
	}
	o.restarts++
	return nil
}

func (o *operator) grow(ctx context.Context) error {
	o.restartStall = o.run.LongestStall()
	o.run.Mark("growing to %d nodes", len(o.members)+growth)
	for range growth {
		n, err := o.run.Cluster().Add()
		if err != nil {
			return err
		}
		n.Binary, o.members = o.binary, append(o.members, n)
		if err := n.Start(); err != nil {
			return err
		}
	}
	status, err := o.settle(ctx)
	if err != nil {
		return fmt.Errorf("after growing: %w", err)
	}
	o.grown = spreadOf(status)
	o.run.Mark("grown, with replicas %v and leaders %v", o.grown.replicas, o.grown.leaders)
	return o.grown.check()
}

func (o *operator) retireOldest(ctx context.Context) error {
	old, asked := o.members[0], o.members[1]
	o.members = o.members[1:]
	o.run.Mark("draining %s", old.Name)
	drained, err := asked.API().Drain(ctx, &adminv1.DrainRequest{Node: old.Peer})
	if err == nil {
		_, err = await(ctx, asked, func(status *adminv1.StatusResponse) error {
			for _, n := range status.Nodes {
				if n.Id == drained.Node && (n.State != adminv1.NodeState_NODE_STATE_DRAINED || n.Replicas > 0) {
					return fmt.Errorf("it is in %v, with %d replicas", n.State, n.Replicas)
				}
			}
			return nil
		})
	}
	if err != nil {
		return fmt.Errorf("draining %s: %w", old.Name, err)
	}
	if err := old.Stop(); err != nil {
		return err
	}
	if _, err := asked.API().Remove(ctx, &adminv1.RemoveRequest{Node: drained.Node}); err != nil {
		return fmt.Errorf("removing %s: %w", old.Name, err)
	}
	status, err := o.settle(ctx)
	if err != nil {
		return fmt.Errorf("after the removal of %s: %w", old.Name, err)
	}
	o.run.Mark("removed %s", old.Name)
	o.removals++
	return spreadOf(status).check()
}

// settle waits until all the members are ready, and every shard is in its place and in sync.
func (o *operator) settle(ctx context.Context) (*adminv1.StatusResponse, error) {
	if err := o.run.Cluster().Ready(ctx); err != nil {
		return nil, err
	}
	return await(ctx, o.members[0], func(status *adminv1.StatusResponse) error {
		if len(status.Nodes) != len(o.members) || len(status.Moves) > 0 {
			return fmt.Errorf("%d nodes are listed for %d, with moves %v", len(status.Nodes), len(o.members), status.Moves)
		}
		for _, shard := range status.Shards {
			if !shard.Settled || len(shard.InSync) < len(shard.Voters) {
				return fmt.Errorf("a shard is not whole: %v", shard)
			}
		}
		return nil
	})
}

func await(ctx context.Context, asked *local.Node, want func(*adminv1.StatusResponse) error) (*adminv1.StatusResponse, error) {
	for last := error(nil); ; {
		status, err := asked.Status(ctx)
		if err == nil {
			if err = want(status); err == nil {
				return status, nil
			}
		}
		if ctx.Err() == nil || last == nil {
			last = err
		}
		if !loadtest.Sleep(ctx, time.Now().Add(pollPause)) {
			return nil, fmt.Errorf("%w: %w", ctx.Err(), last)
		}
	}
}

func (o *operator) figures() []loadtest.Figure {
	return []loadtest.Figure{
		{Name: "restarts", Value: o.restarts},
		{Name: "restart_stall_ms", Value: o.restartStall.Milliseconds()},
		{Name: "grown_replicas", Value: o.grown.replicas},
		{Name: "grown_leaders", Value: o.grown.leaders},
		{Name: "removals", Value: o.removals},
	}
}

// spread is what each node holds, by the word of the shards' leaders.
type spread struct{ replicas, leaders []int }

func spreadOf(status *adminv1.StatusResponse) spread {
	s := spread{make([]int, len(status.Nodes)), make([]int, len(status.Nodes))}
	for i, n := range status.Nodes {
		for _, shard := range status.Shards {
			if slices.Contains(shard.Voters, n.Id) {
				s.replicas[i]++
			}
			if shard.Leader == n.Id {
				s.leaders[i]++
			}
		}
	}
	return s
}

func (s spread) check() error {
	if slices.Max(s.replicas)-slices.Min(s.replicas) > 1 || slices.Max(s.leaders)-slices.Min(s.leaders) > 1 {
		return fmt.Errorf("the spread is uneven: replicas %v, leaders %v", s.replicas, s.leaders)
	}
	return nil
}
