package cluster

import (
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/grain"
)

// The store's terms, for the layers that reach it through the cluster.
type (
	// ID is the identity of a virtual actor.
	ID = actor.ID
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
	// Moment is one instant on both clocks.
	Moment = actor.Moment
	// Presence says whether a player is watching.
	Presence = actor.Presence
)

// The two wake-up times that are not dates.
const (
	WakeNever  = actor.WakeNever
	WakeAlways = actor.WakeAlways
)

// The kinds of Presence.
const (
	Absent  = actor.Absent
	Present = actor.Present
	CutOff  = actor.CutOff
)

// ParseID reads the form "kind/name".
func ParseID(s string) (ID, error) { return actor.ParseID(s) }

// Activator brings actors into memory.
type Activator = grain.Activator
