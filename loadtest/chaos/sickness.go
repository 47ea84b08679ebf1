package chaos

import (
	"context"
	"errors"

	"example.com/rookery/loadtest"
	"example.com/rookery/loadtest/internal/testbed"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

// rollBack copies a node's disk, and stops another node so that it lags, unless
// that is the same one. The mend puts the copy back, and waits for the rebuild.
func (n *nemesis) rollBack(ctx context.Context, node, lagging testbed.Node) (mend func() error, _ error) {
	id, err := n.idOnceReplicated(ctx, node)
	if err != nil {
		return nil, err
	}
	putBack, err := node.CopyDisk()
	if err == nil && lagging != node {
		err = lagging.Stop()
	}
	return func() error {
		err := errors.Join(node.Stop(), putBack(), node.Start())
		if lagging != node {
			err = errors.Join(err, lagging.Start())
		}
		return errors.Join(err, n.awaitRebuild(ctx, node, id))
	}, err
}

// damage stops a node and cuts some of its files. The mend starts it, and waits for the rebuild.
func (n *nemesis) damage(ctx context.Context, node testbed.Node, files string) (mend func() error, _ error) {
	id, err := n.idOnceReplicated(ctx, node)
	if err != nil {
		return nil, err
	}
	n.kill(node)
	if err := node.CutFiles(files); err != nil {
		return nil, errors.Join(err, node.Start())
	}
	return func() error { return errors.Join(node.Start(), n.awaitRebuild(ctx, node, id)) }, nil
}

// idOnceReplicated keeps a fault from taking a second disk from a shard.
func (n *nemesis) idOnceReplicated(ctx context.Context, node testbed.Node) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, wipeWait)
	defer cancel()
	if err := n.await(ctx, n.replicated); err != nil {
		return "", err
	}
	status, err := n.api(node).Status(ctx, &adminv1.StatusRequest{})
	return status.GetNode(), err
}

// awaitRebuild waits for a node to have a new id, even after the time for faults is over.
func (n *nemesis) awaitRebuild(ctx context.Context, node testbed.Node, oldID string) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), loadtest.Patience)
	defer cancel()
	return n.await(ctx, func(ctx context.Context, _ testbed.Node) error {
		status, err := n.api(node).Status(ctx, &adminv1.StatusRequest{})
		if err == nil && status.Node == oldID {
			err = errors.New("the node goes on with its old data")
		}
		return err
	})
}
