package membership

import (
	"fmt"
	"slices"
	"strings"

	"example.com/rookery/cluster/internal/directory"
	"example.com/rookery/cluster/internal/plan"
	"example.com/rookery/cluster/internal/stored"
	"example.com/rookery/persistence"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

// shortestName keeps a slip of the hand from naming a node.
const shortestName = 4

// RefusalError is why the cluster will not drain or remove a node.
type RefusalError struct {
	Reason string
	// Unknown says that the request names no one node.
	Unknown bool
}

func (e *RefusalError) Error() string { return e.Reason }

func refuse(format string, args ...any) error {
	return &RefusalError{Reason: fmt.Sprintf(format, args...)}
}

// health is what a change of members is judged by.
type health struct {
	up     map[uint64]bool
	shards []*adminv1.Shard
}

func (h health) drain(d *stored.Directory, r *adminv1.DrainRequest) (uint64, error) {
	node, err := findNode(d, r.Node)
	switch {
	case err != nil:
		return 0, err
	case node.Removing:
		return node.Id, refuse("%s is being removed, which cannot be undone", node.Address)
	case node.Draining != r.Undo:
		return node.Id, nil
	}
	node.Draining = !r.Undo
	if directory.Replan(d); r.Undo {
		return node.Id, nil
	}
	return node.Id, h.keepsQuorum(d, node)
}

func (h health) remove(d *stored.Directory, r *adminv1.RemoveRequest) (uint64, error) {
	node, err := findNode(d, r.Node)
	if err != nil {
		for _, removal := range d.Removals {
			if persistence.NodeID(removal.Id).String() == r.Node {
				return removal.Id, nil
			}
		}
		return 0, err
	} else if node.Removing {
		return node.Id, nil
	}
	node.Removing = true
	left := len(slices.DeleteFunc(slices.Clone(d.Nodes), (*stored.Node).GetRemoving))
	if left == 0 {
		return node.Id, refuse("%s is the cluster's last node", node.Address)
	}
	directory.Replan(d)
	if err := h.keepsQuorum(d, node); err != nil {
		return node.Id, err
	}
	if left < plan.Replicas && !r.Force {
		return node.Id, refuse("that would leave %d of the %d nodes that it takes to survive a failure; add a node first, or give --force", left, plan.Replicas)
	}
	return node.Id, nil
}

// keepsQuorum checks that every group can move, and would then have a quorum
// even if all the nodes that are out of service were switched off.
func (h health) keepsQuorum(d *stored.Directory, leaving *stored.Node) error {
	for _, shard := range h.shards {
		if shard.Leader == "" {
			return refuse("shard %d has no leader, so its replicas cannot move; bring back the nodes that are down", shard.Number)
		}
	}
	for g, placement := range d.Placements {
		var missing []string
		for _, node := range d.Nodes {
			switch {
			case !slices.Contains(placement.Voters, node.Id):
			case node == leaving:
				missing = append(missing, "no other node can take its replica")
			case !h.up[node.Id]:
				missing = append(missing, node.Address+" is down")
			case directory.OutOfService(node):
				missing = append(missing, node.Address+" is drained")
			}
		}
		if all := len(placement.Voters); 2*len(missing) >= all {
			return refuse("without %s, shard %d would have %d of %d replicas, which is no quorum: %s",
				leaving.Address, g, all-len(missing), all, strings.Join(missing, ", and "))
		}
	}
	return nil
}

func findNode(d *stored.Directory, name string) (*stored.Node, error) {
	found := slices.DeleteFunc(slices.Clone(d.Nodes), func(node *stored.Node) bool {
		return node.Address != name && (len(name) < shortestName || !strings.HasPrefix(persistence.NodeID(node.Id).String(), name))
	})
	switch len(found) {
	case 0:
		return nil, refuse("no node is called %.80q; give a cluster address from `rookery status`, or at least %d digits of an id", name, shortestName)
	case 1:
		return found[0], nil
	}
	return nil, refuse("the ids of %d nodes start with %q; give more digits", len(found), name)
}
