package directory

import (
	"io"
	"slices"
	"time"

	"example.com/rookery/cluster/internal/plan"
	"example.com/rookery/cluster/internal/stored"
	"example.com/rookery/internal/entropy"
)

// removalsKept bounds the directory. A node that was removed before all of
// these is admitted again if it returns, which Raft makes safe.
const removalsKept = 1024

// Admit puts a node in the directory, or brings its entry up to date.
//
// Any other at its address has most likely been wiped, and is forgotten. That
// is no removal: if it has only moved, it will be admitted again.
func Admit(d *stored.Directory, node *stored.Node) {
	d.Nodes = slices.DeleteFunc(d.Nodes, func(old *stored.Node) bool { return old.Address == node.Address && old.Id != node.Id })
	if at := slices.IndexFunc(d.Nodes, func(old *stored.Node) bool { return old.Id == node.Id }); at >= 0 {
		old := d.Nodes[at]
		old.Address, old.Url, old.Zone, old.Replaced = node.Address, node.Url, node.Zone, false
	} else {
		d.Nodes = append(d.Nodes, node)
	}
	Replan(d)
}

// Replace gives a dead node's replicas to the others. It stays a member.
func Replace(d *stored.Directory, id uint64) {
	for _, node := range d.Nodes {
		node.Replaced = node.Replaced || node.Id == id
	}
	Replan(d)
}

// Retire completes the removal of a node.
func Retire(d *stored.Directory, node *stored.Node, now time.Time) {
	d.Nodes = slices.DeleteFunc(d.Nodes, func(old *stored.Node) bool { return old.Id == node.Id })
	d.Removals = append(d.Removals, &stored.Removal{Id: node.Id, Url: node.Url, TimeMs: now.UnixMilli()})
	d.Removals = d.Removals[max(0, len(d.Removals)-removalsKept):]
}

// Replan brings the placements up to date with the nodes.
func Replan(d *stored.Directory) {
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

// NewClusterID names a cluster that is being founded or restored.
func NewClusterID(from io.Reader) string { return entropy.Name(from, 16) }

// NewEpoch names a history to which streams' numbers belong.
func NewEpoch(from io.Reader) string { return entropy.Name(from, 8) }
