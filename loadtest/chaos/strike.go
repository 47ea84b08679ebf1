package chaos

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"example.com/rookery/loadtest/chaos/check"
	"example.com/rookery/loadtest/chaos/mesh"
	"example.com/rookery/loadtest/chaos/sabotage"
	"example.com/rookery/loadtest/chaos/schedule"
	"example.com/rookery/loadtest/local"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

const (
	lossRate = 0.05
	// wipeWait is how long a wipe waits for the replicas of the last to be made again.
	wipeWait = 3 * time.Second
	// drainWait spans a few calms between grave faults, and drainTry is short
	// enough that a paused node does not use one up.
	drainWait, drainTry = 12 * time.Second, 1500 * time.Millisecond
)

// strike starts a fault. An error means that it did not happen.
func (n *nemesis) strike(ctx context.Context, f schedule.Fault) (mend func() error, _ error) {
	switch f.Kind {
	case schedule.Join:
		return func() error { return nil }, n.join()
	case schedule.Blackout:
		return n.stopAll(func(node *local.Node) error { n.kill(node); return nil }, (*local.Node).Start)
	case schedule.Freeze:
		return n.stopAll((*local.Node).Pause, (*local.Node).Resume)
	}
	nodes := n.roster()
	if slices.Max(f.Nodes) >= len(nodes) {
		return nil, errors.New("its node has not joined yet")
	}
	switch node := nodes[f.Nodes[0]]; f.Kind {
	case schedule.Kill:
		n.kill(node)
		return node.Start, nil
	case schedule.Pause:
		return node.Resume, node.Pause()
	case schedule.Wipe:
		return node.Start, n.wipe(ctx, node)
	case schedule.DiskFull, schedule.DiskError:
		return n.breakDisk(node, f.Kind)
	case schedule.Clock:
		skew := func(by time.Duration) error { return n.order(node, func(o *sabotage.Orders) { o.Skew = by }) }
		return func() error { return skew(0) }, skew(f.Amount)
	case schedule.Drain:
		return n.drain(ctx, node)
	}
	heal := n.mesh.Cause(trouble(f))
	return func() error { heal(); return nil }, nil
}

// trouble is what a fault of the network does to the mesh.
func trouble(f schedule.Fault) mesh.Trouble {
	struck := func(node int) bool { return slices.Contains(f.Nodes, node) }
	across := func(from, to int) bool { return struck(from) != struck(to) }
	switch f.Kind {
	case schedule.Partition:
		return mesh.Trouble{Cut: true, On: across}
	case schedule.Deaf:
		return mesh.Trouble{Cut: true, On: func(_, to int) bool { return struck(to) }}
	case schedule.Mute:
		return mesh.Trouble{Cut: true, On: func(from, _ int) bool { return struck(from) }}
	case schedule.Link:
		return mesh.Trouble{Cut: true, On: func(from, to int) bool { return struck(from) && struck(to) }}
	case schedule.Delay:
		return mesh.Trouble{Delay: f.Amount, On: across}
	case schedule.Loss:
		return mesh.Trouble{Loss: lossRate, On: across}
	}
	panic(fmt.Sprint(f.Kind, " is no fault of the network"))
}

// stopAll makes an outage that is certain: from when the last node has stopped
// until the first goes on.
func (n *nemesis) stopAll(stop, resume func(*local.Node) error) (mend func() error, _ error) {
	nodes := n.roster()
	each := func(do func(*local.Node) error) (all error) {
		errs := make(chan error)
		for _, node := range nodes {
			go func() { errs <- do(node) }()
		}
		for range nodes {
			all = errors.Join(all, <-errs)
		}
		return all
	}
	if err := each(stop); err != nil {
		return nil, errors.Join(err, each(resume))
	}
	from := time.Since(n.origin)
	return func() error {
		n.mu.Lock()
		n.outages = append(n.outages, check.Span{From: from, To: time.Since(n.origin)})
		n.mu.Unlock()
		return each(resume)
	}, nil
}

// wipe never takes a second disk from a shard.
func (n *nemesis) wipe(ctx context.Context, node *local.Node) error {
	ctx, cancel := context.WithTimeout(ctx, wipeWait)
	defer cancel()
	if err := n.await(ctx, n.replicated); err != nil {
		return err
	}
	n.kill(node)
	return node.Wipe()
}

// breakDisk allows the node to end, as it should when it cannot write. The
// mend is an operator's: a sound disk with the same data, and a restart.
func (n *nemesis) breakDisk(node *local.Node, kind schedule.Kind) (mend func() error, _ error) {
	set := func(kind schedule.Kind) error {
		return n.order(node, func(o *sabotage.Orders) {
			o.DiskFull, o.DiskError = kind == schedule.DiskFull, kind == schedule.DiskError
		})
	}
	return func() error {
		node.Kill()
		return errors.Join(set(""), node.Start())
	}, set(kind)
}

func (n *nemesis) order(node *local.Node, change func(*sabotage.Orders)) error {
	n.mu.Lock()
	defer n.mu.Unlock()
	orders := n.orders[node]
	change(&orders)
	n.orders[node] = orders
	return orders.Write(ordersFile(node))
}

func (n *nemesis) join() error {
	node, err := n.run.Cluster().Add()
	if err == nil {
		err = node.Start()
	}
	if err == nil {
		n.mu.Lock()
		defer n.mu.Unlock()
		n.nodes = append(n.nodes, node)
	}
	return err
}

// drain keeps asking, since the cluster refuses while a quorum is at risk. An
// undo that does not get through is left to the recovery.
func (n *nemesis) drain(ctx context.Context, node *local.Node) (mend func() error, _ error) {
	ask := func(undo bool) error {
		ctx, cancel := context.WithTimeout(ctx, drainWait)
		defer cancel()
		return n.await(ctx, func(ctx context.Context, asked *local.Node) error {
			ctx, cancel := context.WithTimeout(ctx, drainTry)
			defer cancel()
			_, err := asked.API().Drain(ctx, &adminv1.DrainRequest{Node: node.Peer, Undo: undo})
			return err
		})
	}
	return func() error { _ = ask(true); return nil }, ask(false)
}
