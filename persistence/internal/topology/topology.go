// Package topology names nodes and Raft groups, and says which group holds an actor.
package topology

import (
	"fmt"

	"example.com/rookery/internal/actor"
)

// NodeID identifies a data directory, for as long as it lives. It is random,
// so a wiped node comes back under a new id, as Raft requires.
type NodeID uint64

func (n NodeID) String() string { return fmt.Sprintf("%016x", uint64(n)) }

// Group numbers a Raft group. Shards count from 1.
type Group uint16

// DirectoryGroup holds what the cluster knows about itself.
const DirectoryGroup Group = 0

// MaxShards is the most shards that a cluster can have.
const MaxShards = 256

// Directory is the one actor of the DirectoryGroup.
var Directory = actor.ID{Kind: "cluster", Name: "directory"}

const slots = actor.Slots

// SlotOf is an actor's slot. The directory has one of its own, after the rest.
func SlotOf(id actor.ID) uint16 {
	if id == Directory {
		return slots
	}
	return id.Slot()
}

// GroupOf is the group that holds an actor in a cluster of so many shards.
func GroupOf(id actor.ID, shards int) Group {
	if id == Directory {
		return DirectoryGroup
	}
	return Group(1 + int(SlotOf(id))*shards/slots)
}

// SlotsOf is the run of slots [from, to) that a group holds.
func SlotsOf(g Group, shards int) (from, to uint16) {
	if g == DirectoryGroup {
		return slots, slots + 1
	}
	first := func(shard int) uint16 { return uint16((shard*slots + shards - 1) / shards) }
	return first(int(g) - 1), first(int(g))
}
