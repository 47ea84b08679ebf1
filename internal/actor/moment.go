package actor

import "time"

// Moment is one instant on both of an actor's clocks.
type Moment struct {
	// Shard is how long the actor's shard has been in service. It stands still
	// through an outage and never goes back, so games run on it. Two actors'
	// readings cannot be compared.
	Shard time.Duration
	// Wall serves calendars and correspondence.
	Wall time.Time
}
