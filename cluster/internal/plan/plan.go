// Package plan decides which nodes should hold and lead each group.
//
// A plan is the cheapest flow through a small network, so it is the best there
// is by these aims, each of which yields to those before it:
//
//  1. Use no node that is dead or draining, unless a replica has nowhere else to be.
//  2. Put a group's replicas in different zones.
//  3. Give all nodes the same number.
//  4. Move as little as possible.
package plan

import "slices"

// Replicas is how many nodes hold each group, once there are so many.
const Replicas = 3

// Fitness is how willing a node is to work. Less is better.
type Fitness int

// The degrees of fitness.
const (
	Fit Fitness = iota
	Draining
	Dead
)

// Node is one that a plan may use.
type Node struct {
	ID uint64
	// Zone is what may fail together. With none, a node is a zone of its own.
	Zone    string
	Fitness Fitness
}

// The cost of going against each aim is more than a whole plan can save on the
// later ones, for up to 1,024 replicas.
const (
	moveCost  int64 = 1
	loadCost        = moveCost << 11
	zoneCost        = loadCost << 21
	unfitCost       = zoneCost << 12
)

// Place returns each group's nodes, with its leader first, given where they are
// now. A node that is not listed loses all that it has.
func Place(nodes []Node, now [][]uint64) [][]uint64 {
	next := placeReplicas(nodes, now)
	for g, leader := range placeLeaders(nodes, now, next) {
		if at := slices.Index(next[g], leader); at > 0 {
			next[g][0], next[g][at] = leader, next[g][0]
		}
	}
	return next
}

func placeReplicas(nodes []Node, now [][]uint64) [][]uint64 {
	net, each := newNetwork(), min(Replicas, len(nodes))
	bins := addBins(net, nodes)
	choices := make([][]*edge, len(now))
	for g, held := range now {
		group, zones := net.vertex(), map[string]vertex{}
		net.connect(source, group, each, 0, 0)
		for i, node := range nodes {
			zone, known := zones[node.Zone]
			if node.Zone == "" {
				zone = group
			} else if !known {
				zone = net.vertex()
				zones[node.Zone] = zone
				net.connect(group, zone, each, 0, zoneCost)
			}
			choices[g] = append(choices[g], net.connect(zone, bins[i], 1, costUnless(slices.Contains(held, node.ID)), 0))
		}
	}
	net.fill()
	next := make([][]uint64, len(now))
	for g := range next {
		for i, choice := range choices[g] {
			if choice.flow > 0 {
				next[g] = append(next[g], nodes[i].ID)
			}
		}
	}
	return next
}

func placeLeaders(nodes []Node, now, next [][]uint64) []uint64 {
	net := newNetwork()
	bins := addBins(net, nodes)
	choices := make([]map[uint64]*edge, len(next))
	for g, held := range next {
		group := net.vertex()
		net.connect(source, group, 1, 0, 0)
		choices[g] = map[uint64]*edge{}
		for i, node := range nodes {
			if slices.Contains(held, node.ID) {
				choices[g][node.ID] = net.connect(group, bins[i], 1, costUnless(slices.Index(now[g], node.ID) == 0), 0)
			}
		}
	}
	net.fill()
	leaders := make([]uint64, len(next))
	for g := range leaders {
		for id, choice := range choices[g] {
			if choice.flow > 0 {
				leaders[g] = id
			}
		}
	}
	return leaders
}

// addBins makes a vertex for each node. Each unit that a fit node takes costs
// more than its last, which evens them out.
func addBins(net *network, nodes []Node) []vertex {
	bins := make([]vertex, len(nodes))
	for i, node := range nodes {
		bins[i] = net.vertex()
		if node.Fitness == Fit {
			net.connect(bins[i], sink, unlimited, 0, loadCost)
		} else {
			net.connect(bins[i], sink, unlimited, int64(node.Fitness)*unfitCost, 0)
		}
	}
	return bins
}

func costUnless(staying bool) int64 {
	if staying {
		return 0
	}
	return moveCost
}
