package plan

import (
	"math"
	"slices"
)

type vertex int

const (
	source vertex = iota
	sink

	unlimited = math.MaxInt
)

// edge carries units of flow. The first costs base, and each costs step more
// than the one before.
type edge struct {
	from, to       vertex
	capacity, flow int
	base, step     int64
}

// cross says where one more unit gets to from an end of the edge, and at what
// cost. Against the edge's direction it takes back the last unit.
func (e *edge) cross(at vertex) (to vertex, cost int64, ok bool) {
	if at == e.from {
		return e.to, e.base + int64(e.flow)*e.step, e.flow < e.capacity
	}
	return e.from, -e.base - int64(e.flow-1)*e.step, e.flow > 0
}

// network lists the edges at each vertex.
type network [][]*edge

func newNetwork() *network { return &network{source: nil, sink: nil} }

func (n *network) vertex() vertex {
	*n = append(*n, nil)
	return vertex(len(*n) - 1)
}

func (n *network) connect(from, to vertex, capacity int, base, step int64) *edge {
	e := &edge{from: from, to: to, capacity: capacity, base: base, step: step}
	(*n)[from], (*n)[to] = append((*n)[from], e), append((*n)[to], e)
	return e
}

// fill sends all that it can from source to sink at the least cost, a unit at a
// time along the cheapest path.
func (n *network) fill() {
	for via := n.cheapestPaths(); via[sink] != nil; via = n.cheapestPaths() {
		for at := sink; at != source; {
			if e := via[at]; at == e.to {
				e.flow, at = e.flow+1, e.from
			} else {
				e.flow, at = e.flow-1, e.to
			}
		}
	}
}

// cheapestPaths gives the last edge on the way from source to each vertex. It is
// Bellman-Ford, since taking a unit back has a negative cost.
func (n *network) cheapestPaths() []*edge {
	via, queued := make([]*edge, len(*n)), make([]bool, len(*n))
	costs := slices.Repeat([]int64{math.MaxInt64}, len(*n))
	costs[source] = 0
	for queue := []vertex{source}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		queued[at] = false
		for _, e := range (*n)[at] {
			if to, cost, ok := e.cross(at); ok && costs[at]+cost < costs[to] {
				costs[to], via[to] = costs[at]+cost, e
				if !queued[to] {
					queued[to], queue = true, append(queue, to)
				}
			}
		}
	}
	return via
}
