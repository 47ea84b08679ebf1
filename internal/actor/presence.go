package actor

// Presence says whether a player is watching an actor's stream. It is leased
// memory, rebuilt from the gateways, and each change gives the actor a turn.
type Presence int

const (
	// Absent players left, or never came.
	Absent Presence = iota
	// Present players have at least one socket on the stream.
	Present
	// CutOff players were lost a moment ago through no fault of theirs: their
	// gateway failed, or the shard has a new leader that has not heard of them
	// yet. In a few seconds they are Present or Absent.
	CutOff
)
