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
	"example.com/rookery/loadtest/internal/testbed"
)

const (
	lossRate = 0.05
	// recoveryWrites is how long a node writes after a power cut before it has the next in any case.
	recoveryWrites = 300 * time.Millisecond
	// wipeWait is how long a wipe waits for the replicas of the last to be made again.
	wipeWait = 3 * time.Second
)

// strike starts a fault. An error means that it did not happen.
func (n *nemesis) strike(ctx context.Context, f schedule.Fault) (mend func() error, _ error) {
	switch f.Kind {
	case schedule.Join:
		_, err := n.cluster.Add()
		return func() error { return nil }, err
	case schedule.StaleVoters:
		return func() error { return nil }, n.staleVoters(ctx)
	case schedule.Blackout:
		return n.stopAll(func(node testbed.Node) error { n.kill(node); return nil }, testbed.Node.Start)
	case schedule.Freeze:
		return n.stopAll(testbed.Node.Pause, testbed.Node.Resume)
	}
	nodes := n.cluster.Nodes()
	if slices.Max(f.Nodes) >= len(nodes) || !slices.Contains(n.members(), nodes[f.Nodes[0]]) {
		return nil, errors.New("its node is not a member")
	}
	switch node := nodes[f.Nodes[0]]; f.Kind {
	case schedule.Kill:
		n.kill(node)
		return node.Start, nil
	case schedule.PowerCut:
		return n.cutPower(node, f.Writes)
	case schedule.Restart:
		return node.Start, node.Stop()
	case schedule.Pause:
		return node.Resume, node.Pause()
	case schedule.Wipe:
		return node.Start, n.wipe(ctx, node)
	case schedule.DiskFull, schedule.DiskError:
		return n.breakDisk(node, f.Kind)
	case schedule.Rollback:
		return n.rollBack(ctx, node, nodes[f.Nodes[len(f.Nodes)-1]])
	case schedule.Damage:
		return n.damage(ctx, node, f.Files)
	case schedule.SlowDisk:
		slow := func(d time.Duration) error { return node.Sabotage(func(o *sabotage.Orders) { o.SyncTime = d }) }
		return func() error { return slow(0) }, slow(f.Amount)
	case schedule.Starve:
		return testbed.Starve(node), nil
	case schedule.Clock:
		skew := func(by time.Duration) error { return node.Sabotage(func(o *sabotage.Orders) { o.Skew = by }) }
		return func() error { return skew(0) }, skew(f.Amount)
	case schedule.Drain:
		return n.drain(ctx, node)
	case schedule.Replace:
		return func() error { return nil }, n.replace(ctx, node)
	}
	heal := n.cluster.Cause(trouble(f))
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
func (n *nemesis) stopAll(stop, resume func(testbed.Node) error) (mend func() error, _ error) {
	nodes := n.members()
	each := func(do func(testbed.Node) error) (all error) {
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
func (n *nemesis) wipe(ctx context.Context, node testbed.Node) error {
	ctx, cancel := context.WithTimeout(ctx, wipeWait)
	defer cancel()
	if err := n.await(ctx, n.replicated); err != nil {
		return err
	}
	// It would come back as a new member, after its removal.
	if !slices.Contains(n.members(), node) {
		return errors.New("its node is being replaced")
	}
	n.kill(node)
	return node.Wipe()
}

// breakDisk allows the node to end, as it should when it cannot write. The
// mend is an operator's: a sound disk with the same data, and a restart.
func (n *nemesis) breakDisk(node testbed.Node, kind schedule.Kind) (mend func() error, _ error) {
	set := func(kind schedule.Kind) error {
		return node.Sabotage(func(o *sabotage.Orders) {
			o.DiskFull, o.DiskError = kind == schedule.DiskFull, kind == schedule.DiskError
		})
	}
	return func() error {
		node.Kill()
		return errors.Join(set(""), node.Start())
	}, set(kind)
}

// cutPower stops a node at a write, and again at one of those by which it
// recovers, if it makes that many.
func (n *nemesis) cutPower(node testbed.Node, writes []int) (mend func() error, _ error) {
	return func() error {
		n.kill(node)
		if err := errors.Join(node.KillAt(testbed.Write{AfterWrites: writes[1]}), node.Start()); err != nil {
			return err
		}
		time.Sleep(recoveryWrites)
		n.kill(node)
		return node.Start()
	}, node.KillAt(testbed.Write{AfterWrites: writes[0]})
}
