package cluster

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"example.com/rookery/cluster/internal/peer"
	"example.com/rookery/cluster/internal/stored"
	"example.com/rookery/persistence"
)

func TestAdmission(t *testing.T) {
	d := &stored.Directory{Placements: make([]*stored.Placement, 17)}
	for _, step := range []struct {
		id      uint64
		address string
		holders []uint64
	}{
		{1, "a", []uint64{1}},
		{2, "b", []uint64{1, 2}},
		{3, "c", []uint64{1, 2, 3}},
		{4, "d", []uint64{1, 2, 3, 4}},
		{5, "a", []uint64{2, 3, 4, 5}},     // the first, wiped
		{2, "moved", []uint64{2, 3, 4, 5}}, // the second, with its disk
	} {
		admit(d, &stored.Node{Id: step.id, Address: step.address})
		held := map[uint64]bool{}
		for _, placement := range d.Placements {
			for _, id := range placement.Voters {
				held[id] = true
			}
		}
		if got := slices.Sorted(maps.Keys(held)); !slices.Equal(got, step.holders) || len(d.Nodes) != len(got) {
			t.Fatalf("after node %d, %v of %v hold replicas, want %v", step.id, got, d.Nodes, step.holders)
		}
	}
}

func TestWhoFounds(t *testing.T) {
	for name, c := range map[string]struct {
		met          []uint64
		alone        uint64 // the node with no --join
		expect, want int
	}{
		"a node with nobody to join":     {met: []uint64{7}, alone: 7, want: 7},
		"a wiped node":                   {met: []uint64{7}, expect: 3},
		"two wiped nodes":                {met: []uint64{7, 8}, expect: 3},
		"joiners that expect nothing":    {met: []uint64{7, 8, 9}},
		"all who were expected":          {met: []uint64{9, 7, 8}, expect: 3, want: 7},
		"joiners and the node they join": {met: []uint64{7, 8, 9}, alone: 9, expect: 3, want: 9},
	} {
		cards := map[persistence.NodeID]*peer.Card{}
		for _, id := range c.met {
			cards[persistence.NodeID(id)] = &peer.Card{Id: id, Address: fmt.Sprint(id), Founder: id == c.alone}
		}
		for id, card := range cards {
			if got := founds(card, cards, c.expect); got != (int(id) == c.want) {
				t.Errorf("%s: node %d founds: %v", name, id, got)
			}
		}
	}
}
