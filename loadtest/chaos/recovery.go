package chaos

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"example.com/rookery/loadtest"
	"example.com/rookery/loadtest/chaos/check"
	"example.com/rookery/loadtest/chaos/schedule"
	"example.com/rookery/loadtest/internal/testbed"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

const (
	// recoveryTime is how long a cluster has to be whole once the faults stop.
	recoveryTime = 2 * loadtest.Patience
	askPause     = 100 * time.Millisecond
)

// await asks the nodes in turn, until one is satisfied.
func (n *nemesis) await(ctx context.Context, try func(context.Context, testbed.Node) error) error {
	last := context.DeadlineExceeded
	for turn := 0; ; turn++ {
		nodes := n.members()
		err := try(ctx, nodes[turn%len(nodes)])
		if err == nil {
			return nil
		}
		if ctx.Err() == nil {
			last = err
		}
		if !loadtest.Sleep(ctx, time.Now().Add(askPause)) {
			return last
		}
	}
}

// survey returns one node's status, if every shard's voters all still have their disks.
func (n *nemesis) survey(ctx context.Context, asked testbed.Node) (*adminv1.StatusResponse, error) {
	nodes := n.members()
	statuses, ids := make([]*adminv1.StatusResponse, len(nodes)), make([]string, len(nodes))
	err := loadtest.Each(ctx, len(nodes), func(ctx context.Context, i int) (err error) {
		statuses[i], err = n.api(nodes[i]).Status(ctx, &adminv1.StatusRequest{})
		ids[i] = statuses[i].GetNode()
		return err
	})
	if err != nil {
		return nil, err
	}
	status := statuses[max(0, slices.Index(nodes, asked))]
	if len(status.Shards) == 0 {
		return nil, fmt.Errorf("%s is not in the cluster: %s", asked.Addresses().Name, status.Unready)
	}
	for _, shard := range status.Shards {
		if len(shard.Voters) < check.Copies(len(nodes)) || slices.ContainsFunc(shard.Voters, func(id string) bool { return !slices.Contains(ids, id) }) {
			return nil, fmt.Errorf("the nodes are %v, and a shard is {%v}", ids, shard)
		}
	}
	return status, nil
}

func (n *nemesis) replicated(ctx context.Context, asked testbed.Node) error {
	_, err := n.survey(ctx, asked)
	return err
}

// settled wants every node in service, and every shard where it belongs. It
// undoes any drain that is left.
func (n *nemesis) settled(ctx context.Context, asked testbed.Node) error {
	status, err := n.survey(ctx, asked)
	if err != nil {
		return err
	}
	if len(status.Nodes) != len(n.members()) {
		return fmt.Errorf("the cluster has %d members, and should have %d", len(status.Nodes), len(n.members()))
	}
	for _, node := range status.Nodes {
		if node.State == adminv1.NodeState_NODE_STATE_DRAINING || node.State == adminv1.NodeState_NODE_STATE_DRAINED {
			_, err := n.api(asked).Drain(ctx, &adminv1.DrainRequest{Node: node.Id, Undo: true})
			return fmt.Errorf("node %s is %v; undoing that gave %v", node.Id, node.State, err) //nolint:errorlint // It may be nil.
		}
	}
	for _, shard := range status.Shards {
		if !shard.Settled {
			return fmt.Errorf("a shard has not settled: {%v}", shard)
		}
	}
	for _, node := range n.members() {
		if own, err := n.api(node).Status(ctx, &adminv1.StatusRequest{}); err != nil || own.Unready != "" {
			return fmt.Errorf("%s is not ready: %w", node.Addresses().Name, cmp.Or(err, errors.New(own.GetUnready())))
		}
	}
	return nil
}

func (n *nemesis) recover(ctx context.Context) {
	// A slow node's probation doubles with each relapse, so it is never more than twice those that it has served.
	limit := recoveryTime
	if slices.ContainsFunc(n.plan, func(f schedule.Fault) bool { return f.Kind == schedule.SlowDisk || f.Kind == schedule.Starve }) {
		limit += 2 * n.run.Duration
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	n.revive()
	began := time.Now()
	if err := n.await(ctx, n.settled); err != nil {
		n.run.Error(check.Progress.Violation("the cluster is not whole %v after the last fault: %v", limit, err))
		return
	}
	n.run.Logf("the cluster is whole, %.1fs after the last fault", time.Since(began).Seconds())
}

// Verify counts the tokens and compares the replicas.
func (n *nemesis) Verify(ctx context.Context) loadtest.Findings {
	if err := n.run.Audit(ctx); err != nil {
		n.run.Error(check.Progress.Violation("%v", err))
	}
	ctx, cancel := context.WithTimeout(ctx, loadtest.Patience)
	defer cancel()
	var compared int
	err := n.await(ctx, func(ctx context.Context, asked testbed.Node) error {
		hashes, err := testbed.API(testbed.HTTP(n.cluster), asked).HashReplicas(ctx, &adminv1.HashReplicasRequest{})
		if err != nil {
			return err
		}
		found, err := check.Hashes(hashes.Replicas, len(n.members()))
		for _, v := range found {
			n.run.Error(v)
		}
		if compared = len(hashes.Replicas); len(found) > 0 {
			return nil
		}
		return err
	})
	if err != nil {
		n.run.Error(check.Evidence.Violation("the replicas could not be compared: %v", err))
	}
	n.revive()
	return loadtest.Findings{Figures: []loadtest.Figure{{Name: "replicas_compared", Value: compared}}}
}
