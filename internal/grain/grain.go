// Package grain is the contract between the cluster's runtime, which decides
// where and when an actor runs, and the host, which runs it.
package grain

import (
	"time"

	"example.com/rookery/internal/actor"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
)

// Activator brings actors into memory.
type Activator interface {
	Kinds() []string
	// Singletons are given a turn when their shard has a new leader, so that they
	// exist with nobody there to call them.
	Singletons() []actor.ID
	Activate(Env) (Grain, error)
	// Inspect returns an actor's books, with what it has received from these
	// senders. With no senders it returns nil for one that never had tokens.
	Inspect(a Archive, senders []string) *nodev1.Books
	// Describe shows an actor to an operator. It returns nil if none is stored.
	Describe(a Archive, now actor.Moment) (*adminv1.GetActorResponse, error)
}

// Grain is an actor in memory. A turn has three parts, and none of the grain's
// code waits for a commit:
//
//  1. Turn decides.
//  2. The runtime commits the outcome's changes, or confirms its lead.
//  3. Finish lets the effects out, and the runtime then releases the answers.
//
// No other turn begins in between. If the second part fails, Finish is never
// called and the grain is dropped; the next call loads a new one.
type Grain interface {
	// Turn handles the calls that are waiting, and whatever else is due. After
	// an error its answers are released at once, and the grain is dropped.
	Turn(calls []*nodev1.Call) (Outcome, error)
	// Finish publishes, posts and starts jobs.
	Finish() Next
}

// Outcome is what a turn has decided.
type Outcome struct {
	// Answers are in the order of the calls. A nil or missing one has the caller
	// try again.
	Answers []*nodev1.Answer
	// Changes are committed in order, each after the one before.
	Changes []actor.Change
	// Confirm, with no changes, asks a quorum to confirm that this node still
	// leads, so that what the grain has in memory is not stale.
	Confirm bool
}

// Next is what a grain wants after a turn.
type Next struct {
	// Timed asks for a turn once After has passed, calls or no calls.
	Timed bool
	After time.Duration
	// Stay keeps the grain in memory however idle it is.
	Stay bool
	// Patient lets the news that a Post was accepted wait a moment for the next
	// turn, and so share its commit.
	Patient bool
	// Stop drops it now.
	Stop bool
}
