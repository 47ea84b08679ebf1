package actor

// History is all that is stored of an actor but its rows.
type History struct {
	// Seq counts the actor's commits. It is 0 for one that does not exist.
	Seq      uint64
	Snapshot []byte
	// Events are those since the snapshot, oldest first.
	Events [][]byte
	Wake   Wake
}

// Wake is when an actor must be running, in Unix milliseconds.
type Wake int64

// The two wake-up times that are not dates.
const (
	WakeNever  Wake = 0
	WakeAlways Wake = 1
)

// MaxChange is the size of the largest Change, encoded, that a store takes.
const MaxChange = 4 << 20

// Change is one atomic write to an actor. It either erases the actor, or
// replaces its history with a snapshot, or appends an event.
type Change struct {
	// Seq must be the actor's sequence number, which the change then raises by one.
	Seq      uint64
	Erase    bool
	Snapshot []byte
	Event    []byte
	// Rows are written in order.
	Rows []Row
	Wake Wake
}

// Row is an entry of an actor's ordered storage. In a Change, a nil Value
// deletes the key, or with End every key from Key up to End.
type Row struct{ Key, Value, End []byte }

// Range selects the rows from From up to, but not including, To. A nil To is
// no bound.
type Range struct {
	From, To []byte
	Reverse  bool
}
