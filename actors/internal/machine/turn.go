package machine

import (
	"encoding/base32"
	"encoding/binary"
	"math/rand/v2"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/internal/actor"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
)

// Turn is a machine's view of the world while it decides. All that it does
// through a Turn is committed together, or not at all.
type Turn struct {
	Now Moment
	// Caller is the client behind a request, or nil.
	Caller *nodev1.Caller
	// From is the sender of a letter, or zero.
	From actor.ID
	// Tokens came with that letter. The machine must take them into what it
	// holds, spend them or pass them on; a refusal sends them back.
	Tokens int64

	Host
}

// Host is what a machine may ask of the host that runs it.
type Host interface {
	Facts
	Effects
	Rows
	Ledger
}

// Facts are what a machine may know beyond its own state.
type Facts interface {
	// Self is the actor's own id.
	Self() actor.ID
	// Presence says whether a player is watching this actor.
	Presence(player string) actor.Presence
	// Silence is how long a failure may have kept away a player who is not Present,
	// or 0. It starts before they are CutOff, and lasts for a while once they are Absent.
	Silence(player string) time.Duration
	// GatewayLost reports whether a gateway that was watching this actor has
	// failed in the last few seconds, so that its clients may be missing what
	// happens. An Attentive machine is given a turn when it does.
	GatewayLost() bool
	// Version is the cluster's, which every node supports. Whatever an earlier
	// release could not read must wait until it reaches the version of the
	// release that brought it. Just after it has risen, a new leader may briefly
	// see the one before.
	Version() uint32
	// Rand is the source of chance, unguessable in production. What it decides
	// belongs in an event.
	Rand() *rand.Rand
}

// Effects change the actor's state, or reach other actors and players.
type Effects interface {
	// Emit records an event and applies it at once.
	Emit(event proto.Message)
	// Send writes a letter to another actor, which gets it once, and after every
	// earlier letter from this one. A letter is at most 2 MiB.
	Send(to actor.ID, body proto.Message)
	// Announce sends a notice to everyone who is watching now. It outdates the
	// one before, which a gateway that is behind will skip.
	Announce(notice proto.Message)
	// Tell sends a notice to one player, if they are watching now.
	Tell(player string, notice proto.Message)
	// Compact ends the turn with a snapshot, which takes the place of all events.
	// With a large outbox it comes later, once that has drained.
	Compact()
	// Repeatable declares that this request would change nothing if it came
	// again, ever, so that the actor need not remember it.
	Repeatable()
	// StoreRefusal has a final refusal of this request committed. Others are kept
	// only in memory, so after a failover a delayed copy of the request is judged anew.
	StoreRefusal()
}

// Ledger moves tokens. They come from Issue, travel by Pay and end in Spend, and
// in no other way. Each call goes with an event that changes what the machine
// Holds by as much.
type Ledger interface {
	// Issue makes new tokens.
	Issue(tokens int64)
	// Spend destroys tokens.
	Spend(tokens int64)
	// Correct is an operator's Issue, or if negative Spend. An audit shows these apart.
	Correct(tokens int64)
	// Pay is Send with tokens in the letter. If that is refused, they come back
	// with the Bounce.
	Pay(to actor.ID, tokens int64, body proto.Message)
}

// Player is the caller's id, or empty.
func (t *Turn) Player() string { return t.Caller.GetPlayer() }

// Lag is the measured round trip of the caller's socket.
func (t *Turn) Lag() time.Duration { return time.Duration(t.Caller.GetLagMs()) * time.Millisecond }

var names = base32.NewEncoding("abcdefghijklmnopqrstuvwxyz234567").WithPadding(base32.NoPadding)

// NewName draws a name for a new actor.
func (t *Turn) NewName() string {
	bits := binary.BigEndian.AppendUint64(nil, t.Rand().Uint64())
	return names.EncodeToString(binary.BigEndian.AppendUint16(bits, uint16(t.Rand().Uint32())))
}
