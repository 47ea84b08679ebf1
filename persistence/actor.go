package persistence

import (
	"hash/crc32"

	"example.com/rookery/internal/actor"
)

// slots is how many parts the actors are hashed into. Keys begin with their
// slot, so it is part of the format.
const slots = 4096

// MaxShards is the most shards that a cluster can have.
const MaxShards = 256

// Group numbers a Raft group. Shards count from 1.
type Group uint16

// DirectoryGroup holds what the cluster knows about itself.
const DirectoryGroup Group = 0

// Directory is the one actor of the DirectoryGroup.
var Directory = Actor{Kind: "cluster", Name: "directory"}

// The values that the store keeps.
type (
	// Actor is the identity of a virtual actor.
	Actor = actor.ID
	// History is all that is stored of an actor but its rows.
	History = actor.History
	// Change is one atomic write to an actor.
	Change = actor.Change
	// Row is an entry of an actor's ordered storage.
	Row = actor.Row
	// Range selects rows.
	Range = actor.Range
	// Wake is when an actor must be running.
	Wake = actor.Wake
)

// The two wake-up times that are not dates.
const (
	WakeNever  = actor.WakeNever
	WakeAlways = actor.WakeAlways
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// slotOf is the actor's slot. The directory has one of its own, after the rest.
func slotOf(a Actor) uint16 {
	if a == Directory {
		return slots
	}
	return uint16(crc32.Checksum([]byte(a.String()), castagnoli) % slots)
}

// GroupOf is the group that holds the actor in a cluster of so many shards.
func GroupOf(a Actor, shards int) Group {
	if a == Directory {
		return DirectoryGroup
	}
	return Group(1 + int(slotOf(a))*shards/slots)
}

// span is the run of slots [from, to) that the group holds.
func (g Group) span(shards int) (from, to uint16) {
	if g == DirectoryGroup {
		return slots, slots + 1
	}
	first := func(shard int) uint16 { return uint16((shard*slots + shards - 1) / shards) }
	return first(int(g) - 1), first(int(g))
}
