package grain

import (
	"context"
	"math/rand/v2"
	"time"

	"example.com/rookery/internal/actor"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
)

// Archive is what is stored of one actor.
type Archive interface {
	ID() actor.ID
	Load() (actor.History, error)
	// Row returns nil for a key that is not there.
	Row(key []byte) ([]byte, error)
	// Rows calls yield, which must not keep its arguments, until it returns false.
	Rows(r actor.Range, yield func(key, value []byte) bool) error
}

// Env is what a grain has of the world: its place on its shard's leader, for
// one term. Tests replace it with a simulation.
type Env interface {
	Archive

	// Term rises with each change of leader.
	Term() uint64
	// Tenure is the shard time since the term began.
	Tenure() time.Duration
	// Version is the cluster's.
	Version() uint32
	Now() actor.Moment
	Rand() *rand.Rand

	// Publish hands items to every node that has the actor's stream watched.
	Publish(items []*nodev1.Item)
	Presence(player string) actor.Presence
	// Silence is how long a failure may have kept away a player who is not Present,
	// or 0. It starts before they are CutOff, and lasts for a while once they are Absent.
	Silence(player string) time.Duration
	// GatewayLost is true for a few seconds after a node that had the stream
	// watched has failed.
	GatewayLost() bool

	// Post sends a call to another actor until that accepts it, and then calls
	// this grain with done.
	Post(to actor.ID, call, done *nodev1.Call)
	// Go runs work outside the grain's turns, and calls the grain with what it
	// returns. Stopping the grain cancels it too.
	Go(work func(context.Context) *nodev1.Call) (cancel func())
}
