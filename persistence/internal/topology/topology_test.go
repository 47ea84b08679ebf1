package topology

import (
	"fmt"
	"testing"

	"example.com/rookery/internal/actor"
)

func TestEverySlotHasOneShard(t *testing.T) {
	for _, shards := range []int{1, 3, 16, 100, MaxShards} {
		for i := range 20_000 {
			a := actor.ID{Kind: "table", Name: fmt.Sprint(i)}
			if from, to := SlotsOf(GroupOf(a, shards), shards); SlotOf(a) < from || SlotOf(a) >= to {
				t.Fatalf("with %d shards, slot %d is outside its group's %d to %d", shards, SlotOf(a), from, to)
			}
		}
	}
}
