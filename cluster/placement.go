package cluster

import (
	"slices"
	"time"

	"example.com/rookery/cluster/internal/plan"
	"example.com/rookery/cluster/internal/stored"
)

const (
	replicas = plan.Replicas
	// removalsKept bounds the directory. A node that was removed before all of
	// these is admitted again if it returns, which Raft makes safe.
	removalsKept = 1024
)

// admit puts a node in the directory, or brings its entry up to date.
//
// Any other at its address has most likely been wiped, and is forgotten. That
// is no removal: if it has only moved, it will be admitted again.
func admit(d *stored.Directory, node *stored.Node) {
	d.Nodes = slices.DeleteFunc(d.Nodes, func(old *stored.Node) bool { return old.Address == node.Address && old.Id != node.Id })
	if at := slices.IndexFunc(d.Nodes, func(old *stored.Node) bool { return old.Id == node.Id }); at >= 0 {
		old := d.Nodes[at]
		old.Address, old.Url, old.Zone, old.Replaced = node.Address, node.Url, node.Zone, false
	} else {
		d.Nodes = append(d.Nodes, node)
	}
	replan(d)
}

// retire ends a removal.
func retire(d *stored.Directory, node *stored.Node, now time.Time) {
	d.Nodes = slices.DeleteFunc(d.Nodes, func(old *stored.Node) bool { return old.Id == node.Id })
	d.Removals = append(d.Removals, &stored.Removal{Id: node.Id, Url: node.Url, TimeMs: now.UnixMilli()})
	d.Removals = d.Removals[max(0, len(d.Removals)-removalsKept):]
}

// replan brings the placements up to date with the nodes.
func replan(d *stored.Directory) {
	var nodes []plan.Node
	for _, node := range d.Nodes {
		if !node.Removing {
			nodes = append(nodes, plan.Node{ID: node.Id, Zone: node.Zone, Fitness: fitness(node)})
		}
	}
	now := make([][]uint64, len(d.Placements))
	for g, placement := range d.Placements {
		now[g] = placement.GetVoters()
	}
	for g, voters := range plan.Place(nodes, now) {
		d.Placements[g] = &stored.Placement{Voters: voters}
	}
}

func fitness(node *stored.Node) plan.Fitness {
	switch {
	case node.Replaced:
		return plan.Dead
	case node.Draining:
		return plan.Draining
	}
	return plan.Fit
}

// excused reports whether an operator has taken a node out of service.
func excused(node *stored.Node) bool { return node.GetDraining() || node.GetRemoving() }
