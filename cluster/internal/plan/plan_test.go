package plan

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func fitNodes(count int) (nodes []Node) {
	for id := range uint64(count) {
		nodes = append(nodes, Node{ID: id + 1})
	}
	return nodes
}

// anywhere draws a placement that may name nodes which are gone.
func anywhere(t *rapid.T) [][]uint64 {
	return rapid.SliceOfN(rapid.SliceOfNDistinct(rapid.Uint64Range(1, 10), 0, Replicas, rapid.ID), 1, 33).Draw(t, "now")
}

func tally(nodes []Node, placed [][]uint64) (replicas, leaders []int) {
	replicas, leaders = make([]int, len(nodes)), make([]int, len(nodes))
	for _, held := range placed {
		for i, node := range nodes {
			if slices.Contains(held, node.ID) {
				replicas[i]++
			}
			if held[0] == node.ID {
				leaders[i]++
			}
		}
	}
	return replicas, leaders
}

func spread(counts []int) int { return slices.Max(counts) - slices.Min(counts) }

func copies(from, to [][]uint64) (count int) {
	for g := range to {
		for _, id := range to[g] {
			if !slices.Contains(from[g], id) {
				count++
			}
		}
	}
	return count
}

func TestSpreadIsEvenFromAnywhere(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		nodes := fitNodes(rapid.IntRange(1, 9).Draw(t, "nodes"))
		if replicas, leaders := tally(nodes, Place(nodes, anywhere(t))); spread(replicas) > 1 || spread(leaders) > 1 {
			t.Fatalf("the replicas are %v and the leaders %v", replicas, leaders)
		}
	})
}

func TestOnlyTheShareOfTheNodeThatComesOrGoesIsCopied(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		nodes := fitNodes(rapid.IntRange(4, 9).Draw(t, "nodes"))
		last, others := len(nodes)-1, nodes[:len(nodes)-1]
		before := Place(others, anywhere(t))
		grown := Place(nodes, before)
		replicas, _ := tally(nodes, grown)
		if copied := copies(before, grown); copied != replicas[last] || copied != Replicas*len(grown)/len(nodes) {
			t.Fatalf("growing to %v copied %d", replicas, copied)
		}
		if copied := copies(grown, Place(others, grown)); copied != replicas[last] {
			t.Fatalf("shrinking from %v copied %d", replicas, copied)
		}
	})
}

func TestAimsInOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		nodes, fit, fitZones := fitNodes(rapid.IntRange(1, 9).Draw(t, "nodes")), 0, map[string]bool{}
		for i := range nodes {
			nodes[i].Zone = rapid.SampledFrom([]string{"a", "b", "c", "d"}).Draw(t, "zone")
			nodes[i].Fitness = rapid.SampledFrom([]Fitness{Fit, Fit, Fit, Draining, Dead}).Draw(t, "fitness")
			if nodes[i].Fitness == Fit {
				fit++
				fitZones[nodes[i].Zone] = true
			}
		}
		placed := Place(nodes, anywhere(t))
		for _, held := range placed {
			used, zones := map[uint64]bool{}, map[string]bool{}
			for _, id := range held {
				if node := nodes[id-1]; node.Fitness == Fit {
					used[id], zones[node.Zone] = true, true
				}
			}
			switch {
			case len(held) != min(Replicas, len(nodes)):
				t.Fatalf("%v are too few", held)
			case len(used) != min(Replicas, fit):
				t.Fatalf("%v pass over a fit node", held)
			case len(zones) != min(Replicas, len(fitZones)):
				t.Fatalf("%v pass over a zone", held)
			case fit > 0 && nodes[held[0]-1].Fitness != Fit:
				t.Fatalf("the leader of %v is unfit", held)
			}
		}
		replicas, _ := tally(nodes, placed)
		for i, a := range nodes {
			for j, b := range nodes {
				if a.Zone == b.Zone && a.Fitness == Fit && b.Fitness == Fit && replicas[i] > replicas[j]+1 {
					t.Fatalf("zone %s is uneven: %v", a.Zone, replicas)
				}
			}
		}
		if again := Place(nodes, placed); !reflect.DeepEqual(again, placed) {
			t.Fatalf("planning again moves %v to %v", placed, again)
		}
	})
}

func BenchmarkLargestCluster(b *testing.B) {
	nodes := fitNodes(32)
	for i := range nodes {
		nodes[i].Zone = fmt.Sprint(i % 3)
	}
	now := Place(nodes[1:], make([][]uint64, 257))
	for b.Loop() {
		Place(nodes, now)
	}
}
