// Package machine is the contract between a kind of actor and the host that
// runs it. A kind is a pure state machine, which reaches the world only through
// a [Turn]. Nothing here depends on the cluster, so kinds also compile to
// WebAssembly.
package machine

import (
	"context"
	"errors"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/internal/actor"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
)

// ErrUnknown is what Decide returns for a command that is not one of its kind's.
var ErrUnknown = errors.New("this kind of actor has no such command")

// ErrLater is what Decide returns for a request whose answer is on its way in
// a letter. It is asked again after each turn, for two seconds, and then the
// caller hears BUSY.
var ErrLater = errors.New("the answer is on its way")

// Moment is one instant on both of an actor's clocks.
type Moment = actor.Moment

// Kind describes one kind of actor.
type Kind struct {
	// Name is the first part of its actors' ids, and so part of the format.
	Name string
	// Event is an envelope whose oneof lists the kind's events.
	Event proto.Message
	// Open makes a machine from what its Snapshot gave, or a blank one from nil.
	Open func(name string, snapshot []byte) (Machine, error)
	// Singleton, if set, names an actor that each new leader gives a turn. If
	// its alarm is due while it is blank, it runs from a fresh install on.
	Singleton string
	// Committed, if set, is called with each new event once it is durable, for
	// metrics. It is not called at a replay, and must not block or panic.
	Committed func(event proto.Message)
}

// Machine is an actor's state and rules. It may also be Timed, Watched,
// Attentive, Recovering, Mortal, a Worker or a Holder.
type Machine interface {
	// Decide judges a client's request, a letter or a job's outcome. It
	// changes nothing itself: it emits events, and may return a reply. Or it
	// refuses, with a *rookeryv1.Error and before it has done anything; a
	// refused letter goes back to its sender in a *nodev1.Bounce. Any other
	// error, such as ErrUnknown, parks a letter.
	Decide(t *Turn, command proto.Message) (reply proto.Message, err error)
	// Apply changes the state by an event, without judging it, the same way at
	// each replay. It returns the public update that the event makes, or nil.
	Apply(event proto.Message, at Moment) (update proto.Message)
	// Snapshot returns the whole state, of any size.
	Snapshot() proto.Message
}

// Alarm is when a machine next has something to do: the earlier of two times,
// each of which may be zero for none. An actor stays in memory while it waits
// for a shard time, so distant dates belong on the wall clock.
type Alarm struct {
	Shard time.Duration
	Wall  time.Time
}

// Due reports whether either time has come.
func (a Alarm) Due(now Moment) bool {
	return a.Shard != 0 && a.Shard <= now.Shard || !a.Wall.IsZero() && !a.Wall.After(now.Wall)
}

// Timed machines have durable timers, which follow from their state.
type Timed interface {
	Alarm() Alarm
	// Ring is called when the alarm is due, before any later command. It must
	// emit an event or move the alarm. A large job takes one step at each ring.
	Ring(t *Turn)
}

// Watched machines have a stream.
type Watched interface {
	// Admit refuses t.Player(), or lets them watch. It may return a notice of
	// what only they may know. With no player it is a gateway that is catching
	// up on behalf of those already admitted.
	Admit(t *Turn) (notice proto.Message, err error)
	// View is the snapshot that all watchers get.
	View(now Moment) proto.Message
}

// Clocked machines time their players' moves. Gateways are told the reading with
// each update, and give theirs with each move, in Caller.Stopwatch.
type Clocked interface {
	// Stopwatch is nil while no move is being timed.
	Stopwatch(now Moment) *nodev1.Stopwatch
}

// Attentive machines care who is watching.
type Attentive interface {
	// Attend is called at the end of every turn, to compare t.Presence with
	// what the state says.
	Attend(t *Turn)
}

// Recovering machines make up for outages.
type Recovering interface {
	// Recover is called first when a new leader loads an actor that was
	// waiting for a shard time. Shard time stood still meanwhile, and may have
	// lost up to a second that clients saw pass.
	Recover(t *Turn)
}

// Worker machines have work that is too slow for a turn, such as a search.
// It follows from their state, so work lost with a node starts again.
type Worker interface {
	// Job names the work that is due, or is empty. When the name changes,
	// the work under the old one is cancelled.
	Job() string
	// Prepare returns that work, which must share nothing with the machine.
	// Its outcome comes to Decide; if the job is then still due, or if the
	// work failed, it runs again after a pause.
	Prepare() func(context.Context) (proto.Message, error)
}

// Mortal machines come to an end.
type Mortal interface {
	// Dead has everything about the actor erased, once its letters are
	// delivered. Its memory of requests and letters goes too, so it should die
	// only well after the last of them.
	Dead() bool
}

// Holder machines have tokens: a wallet or an escrow. The host keeps its own
// count, and discards a turn in which the two move differently.
type Holder interface {
	// Holds is the machine's tokens. It is asked at every step, so it is cheap.
	// It must be 0 by the time that the machine is Dead.
	Holds() int64
	// Audit checks the tokens against the rest of the state and the rows, which
	// are all that it may use of t.
	Audit(t *Turn) error
}
