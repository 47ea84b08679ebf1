package directory

import (
	"maps"
	"slices"
	"testing"

	"example.com/rookery/cluster/internal/stored"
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
		Admit(d, &stored.Node{Id: step.id, Address: step.address})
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
