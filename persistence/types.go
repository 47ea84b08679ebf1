package persistence

import (
	"example.com/rookery/internal/actor"
	"example.com/rookery/persistence/internal/actorkv"
	"example.com/rookery/persistence/internal/kv"
	"example.com/rookery/persistence/internal/replica"
	"example.com/rookery/persistence/internal/stored"
	"example.com/rookery/persistence/internal/topology"
	"example.com/rookery/persistence/internal/wire"
)

type (
	// NodeID identifies a data directory. A wiped node comes back under a new one.
	NodeID = topology.NodeID
	// Group numbers a Raft group. Shards count from 1.
	Group = topology.Group
	// Transport carries a store's traffic to other nodes.
	Transport = wire.Transport
	// Reader reads actors, as they are now or as they were at a cut.
	Reader = actorkv.Reader
	// Leadership is one term of this node's leadership of a group.
	Leadership = replica.Leadership
	// Members describes a group as its leader sees it.
	Members = replica.Members
)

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

const (
	// DirectoryGroup holds what the cluster knows about itself.
	DirectoryGroup = topology.DirectoryGroup
	// MaxShards is the most shards that a cluster can have.
	MaxShards = topology.MaxShards
	// MaxChange is the size of the largest Change.
	MaxChange = stored.MaxCommand
	// MaxPacket is the size of the largest packet.
	MaxPacket = wire.MaxPacket
	// CutTTL is how long a cut can be read after its last use.
	CutTTL = actorkv.CutTTL
)

// Directory is the one actor of the DirectoryGroup.
var Directory = topology.Directory

// GroupOf is the group that holds an actor in a cluster of so many shards.
func GroupOf(id Actor, shards int) Group { return topology.GroupOf(id, shards) }

var (
	// ErrClosed means that the store has been closed, or has failed.
	ErrClosed = kv.ErrClosed
	// ErrDamaged is in each error that says that stored data is wrong or missing.
	ErrDamaged = kv.ErrDamaged
	// ErrNotLeader means that a Leadership has ended or is being transferred. A
	// commit that fails so may still have taken effect.
	ErrNotLeader = replica.ErrNotLeader
	// ErrBusy means that too much is waiting for a group. Nothing was written.
	ErrBusy = replica.ErrBusy
	// ErrConflict means that a Change's Seq was not the actor's. Nothing was written.
	ErrConflict = actorkv.ErrConflict
	// ErrNoCheckpoint means that this node cannot read a group at that cut.
	ErrNoCheckpoint = actorkv.ErrNoCheckpoint
	// ErrStillMember means that a group still counts on a replica, or does again.
	ErrStillMember = replica.ErrStillMember
)
