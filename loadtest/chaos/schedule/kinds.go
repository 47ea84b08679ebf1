package schedule

import (
	"fmt"
	"slices"
	"time"
)

// Kind is a sort of fault.
type Kind string

// The kinds, which docs/faults.md describes.
const (
	Kill      Kind = "kill"
	Pause     Kind = "pause"
	Wipe      Kind = "wipe"
	DiskFull  Kind = "disk-full"
	DiskError Kind = "disk-error"
	Partition Kind = "partition"
	Deaf      Kind = "deaf"
	Mute      Kind = "mute"
	Blackout  Kind = "blackout"
	Freeze    Kind = "freeze"
	Link      Kind = "link"
	Delay     Kind = "delay"
	Loss      Kind = "loss"
	Clock     Kind = "clock"
	Join      Kind = "join"
	Drain     Kind = "drain"

	Rollback Kind = "rollback"
	Damage   Kind = "damage"
	SlowDisk Kind = "slow-disk"
	Starve   Kind = "starve"

	PowerCut    Kind = "power-cut"
	Restart     Kind = "restart"
	Replace     Kind = "replace"
	StaleVoters Kind = "stale-voters"
)

// Kinds lists those that real processes can have.
var Kinds = []Kind{Kill, Pause, Wipe, DiskFull, DiskError, Partition, Deaf, Mute, Blackout, Freeze, Link, Delay, Loss, Clock, Join, Drain}

// Sicknesses are drawn only when they are named, since each takes longer to
// show, and to get over, than a dense schedule allows.
var Sicknesses = []Kind{Rollback, Damage, SlowDisk, Starve}

// Named lists those that ParseKind reads.
var Named = slices.Concat(Kinds, Sicknesses)

var onlySimulated = []Kind{PowerCut, Restart, Replace}

// Simulated lists those that are drawn for the simulation, which can stop a node
// at any write but cannot pause one. StaleVoters is never drawn.
var Simulated = slices.DeleteFunc(slices.Concat(Kinds, onlySimulated), func(k Kind) bool { return k == Pause || k == Freeze })

// ParseKind reads a kind's name.
func ParseKind(name string) (Kind, error) {
	if !slices.Contains(Named, Kind(name)) {
		return "", fmt.Errorf("there is no fault %q: name some of %v", name, Named)
	}
	return Kind(name), nil
}

// Inside reports whether the fault needs help from inside the node.
func (k Kind) Inside() bool { return k == DiskFull || k == DiskError || k == Clock || k == SlowDisk }

// Lane is a class of faults of which there is one at a time.
type Lane int

// The lanes.
const (
	// Roster faults change which nodes hold the data.
	Roster Lane = iota
	// Grave faults take nodes out of service.
	Grave
	// Mild faults only hamper them.
	Mild
)

// Lanes begins with Roster, since the others may strike a node that it adds.
var Lanes = []Lane{Roster, Grave, Mild}

// Lane is the kind's lane.
func (k Kind) Lane() Lane {
	switch k {
	case Join, Drain, Replace:
		return Roster
	case Link, Delay, Loss, Clock:
		return Mild
	}
	return Grave
}

// bounds are the least and the most of a time that is drawn.
type bounds [2]time.Duration

// pace times a lane: its first fault, each fault, and the calm after it.
type pace struct{ first, lasts, gap bounds }

const ms = time.Millisecond

var (
	// A grave fault outlasts an election, and the next may come before the
	// cluster has recovered from it.
	paces = map[Lane]pace{
		Roster: {bounds{0, 6000 * ms}, bounds{4000 * ms, 7000 * ms}, bounds{2000 * ms, 4000 * ms}},
		Grave:  {bounds{0, 0}, bounds{1200 * ms, 2400 * ms}, bounds{1000 * ms, 2400 * ms}},
		Mild:   {bounds{0, 2000 * ms}, bounds{1500 * ms, 3500 * ms}, bounds{500 * ms, 2500 * ms}},
	}
	sickPace = pace{lasts: bounds{5000 * ms, 8000 * ms}, gap: bounds{2000 * ms, 4000 * ms}}
	killPace = pace{bounds{2000 * ms, 2000 * ms}, bounds{2000 * ms, 2000 * ms}, bounds{2500 * ms, 3500 * ms}}
)
