package chaos

import (
	"context"
	"errors"
	"slices"
	"time"

	"example.com/rookery/loadtest/internal/testbed"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

// changeWait spans a few calms between grave faults, and changeTry is short
// enough that a paused node does not use one up.
const changeWait, changeTry = 12 * time.Second, 1500 * time.Millisecond

// insist keeps asking for a change of members, since the cluster refuses while a quorum is at risk.
func (n *nemesis) insist(ctx context.Context, wait time.Duration, change func(context.Context, adminv1.AdminServiceClient) error) error {
	ctx, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	return n.await(ctx, func(ctx context.Context, asked testbed.Node) error {
		ctx, cancel := context.WithTimeout(ctx, changeTry)
		defer cancel()
		return change(ctx, n.api(asked))
	})
}

// drain leaves an undo that does not get through to the recovery.
func (n *nemesis) drain(ctx context.Context, node testbed.Node) (mend func() error, _ error) {
	return func() error { _ = n.setDrained(ctx, node, false); return nil }, n.setDrained(ctx, node, true)
}

func (n *nemesis) setDrained(ctx context.Context, node testbed.Node, drained bool) error {
	return n.insist(ctx, changeWait, func(ctx context.Context, api adminv1.AdminServiceClient) error {
		_, err := api.Drain(ctx, &adminv1.DrainRequest{Node: node.Addresses().Peer, Undo: !drained})
		return err
	})
}

// replace adds a node, and removes an old one while other faults go on. It sees
// that through, even past the last fault: a request that timed out may have acted.
func (n *nemesis) replace(ctx context.Context, old testbed.Node) error {
	if _, err := n.cluster.Add(); err != nil {
		return err
	}
	address, admitted := old.Addresses().Peer, len(n.members())
	return n.insist(context.WithoutCancel(ctx), n.run.Duration+recoveryTime, func(ctx context.Context, api adminv1.AdminServiceClient) error {
		status, err := api.Status(ctx, &adminv1.StatusRequest{})
		if err != nil {
			return err
		}
		listed := slices.IndexFunc(status.Nodes, func(node *adminv1.Node) bool { return node.Address == address })
		switch leaving := !slices.Contains(n.members(), old); {
		case listed < 0 && leaving && status.Unready == "":
			return nil
		case leaving && listed >= 0 && status.Nodes[listed].State == adminv1.NodeState_NODE_STATE_REMOVING:
			return errors.New("it is being removed")
		case !leaving && len(status.Nodes) < admitted:
			return errors.New("the new node has not been admitted")
		case !leaving && (listed < 0 || !n.runsAs(ctx, old, status.Nodes[listed].Id)):
			return errors.New("the old node is down, and may come back as a new member")
		case !leaving:
			n.mu.Lock()
			n.removed = append(n.removed, old)
			n.mu.Unlock()
		}
		_, err = api.Remove(ctx, &adminv1.RemoveRequest{Node: address})
		return errors.Join(err, errors.New("it has not been removed yet"))
	})
}

func (n *nemesis) runsAs(ctx context.Context, node testbed.Node, id string) bool {
	own, err := n.api(node).Status(ctx, &adminv1.StatusRequest{})
	return err == nil && own.Node == id && node.Running()
}
