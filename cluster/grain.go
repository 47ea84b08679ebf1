package cluster

import (
	"context"
	"math/rand/v2"
	"time"

	"example.com/rookery/internal/actor"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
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
type Activator interface {
	Kinds() []string
	// Singletons are given a turn when their shard's reign begins, so that they
	// exist with nobody there to call them.
	Singletons() []ID
	Activate(Home) (Grain, error)
	// Inspect returns an actor's books, with what it has received from these
	// senders. With no senders it returns nil for one that never had tokens.
	Inspect(a Archive, senders []string) *nodev1.Books
	// Describe shows an actor to an operator. It returns nil if none is stored.
	Describe(a Archive, now Moment) (*adminv1.GetActorResponse, error)
}

// Archive is what is stored of one actor.
type Archive interface {
	ID() ID
	Load() (History, error)
	// Row returns nil for a key that is not there.
	Row(key []byte) ([]byte, error)
	// Rows calls yield, which must not keep its arguments, until it returns false.
	Rows(r Range, yield func(key, value []byte) bool) error
}

// Grain is an actor in memory. Its turns never overlap.
type Grain interface {
	// Turn handles the calls that are waiting, and whatever else is due, and
	// returns an answer for each call. A nil answer has the caller try again.
	// After an error the grain is dropped, and the next call loads a new one.
	Turn(calls []*nodev1.Call) ([]*nodev1.Answer, Next, error)
}

// Next is what a grain wants after a turn.
type Next struct {
	// Timed asks for a turn once After has passed, calls or no calls.
	Timed bool
	After time.Duration
	// Stay keeps the grain in memory however idle it is.
	Stay bool
	// Stop drops it now.
	Stop bool
}

// Home is what a grain has of the world: its place on its shard's leader, for
// one term. Tests replace it with a simulation.
type Home interface {
	Archive

	// Term rises with each change of leader.
	Term() uint64
	// Tenure is the shard time since the term began.
	Tenure() time.Duration
	// Version is the cluster's.
	Version() uint32
	Now() Moment
	Rand() *rand.Rand

	// Commit returns once a quorum has the change on disk. After an error the
	// outcome is unknown.
	Commit(Change) error
	// Confirm returns once a quorum has agreed that this node still leads, so
	// that what the grain has in memory is the truth.
	Confirm() error

	// Publish hands items to every node that has the actor's stream watched.
	Publish(items []*nodev1.Item)
	Presence(player string) Presence
	// Silence is how long a CutOff player's gateway had not been heard from when
	// it was given up. They counted as Present meanwhile.
	Silence(player string) time.Duration
	// GatewayLost is true for a few seconds after a node that had the stream
	// watched has failed.
	GatewayLost() bool

	// Post sends a call to another actor until that accepts it, and then calls
	// this grain with done.
	Post(to ID, call, done *nodev1.Call)
	// Go runs work outside the grain's turns, and calls the grain with what it
	// returns. Stopping the grain cancels it too.
	Go(work func(context.Context) *nodev1.Call) (cancel func())
}
