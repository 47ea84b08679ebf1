package host

import (
	"encoding/base32"
	"encoding/binary"
	"errors"
	"math/rand/v2"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/cluster"
	"example.com/rookery/protos/oneof"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
)

// ErrUnknown is what Decide returns for a command that is not one of its kind's.
var ErrUnknown = errors.New("this kind of actor has no such command")

// ErrLater is what Decide returns for a request whose answer is on its way in
// a letter. It is asked again after each turn, for two seconds, and then the
// caller hears BUSY.
var ErrLater = errors.New("the answer is on its way")

// Turn is a machine's view of the world while it decides. All that it does
// through a Turn is committed together, or not at all.
type Turn struct {
	Now Moment
	// Caller is the client behind a request, or nil.
	Caller *nodev1.Caller
	// From is the sender of a letter, or zero.
	From cluster.ID
	// Tokens came with that letter. The machine must take them into what it
	// holds, spend them or pass them on; a refusal sends them back.
	Tokens int64

	actor      *actor
	acted      bool
	repeatable bool
}

// Self is the actor's own id.
func (t *Turn) Self() cluster.ID { return t.actor.archive.ID() }

// Player is the caller's id, or empty.
func (t *Turn) Player() string { return t.Caller.GetPlayer() }

// Lag is the measured round trip of the caller's socket.
func (t *Turn) Lag() time.Duration { return time.Duration(t.Caller.GetLagMs()) * time.Millisecond }

// Presence says whether a player is watching this actor.
func (t *Turn) Presence(player string) cluster.Presence { return t.actor.home.Presence(player) }

// Silence is how long a player had been cut off before that was noticed.
func (t *Turn) Silence(player string) time.Duration { return t.actor.home.Silence(player) }

// GatewayLost reports whether a gateway that was watching this actor has failed
// in the last few seconds, so that its clients may be missing what happens. An
// Attentive machine is given a turn when it does.
func (t *Turn) GatewayLost() bool { return t.actor.home.GatewayLost() }

// Version is the cluster's, which every node supports. Whatever an earlier
// release could not read must wait until it reaches the cluster.Version of the
// release that brought it. Just after it has risen, a new leader may briefly
// see the one before.
func (t *Turn) Version() uint32 { return t.actor.home.Version() }

// Rand is the source of chance, unguessable in production. What it decides
// belongs in an event.
func (t *Turn) Rand() *rand.Rand { return t.actor.home.Rand() }

var names = base32.NewEncoding("abcdefghijklmnopqrstuvwxyz234567").WithPadding(base32.NoPadding)

// NewName draws a name for a new actor.
func (t *Turn) NewName() string {
	bits := binary.BigEndian.AppendUint64(nil, t.Rand().Uint64())
	return names.EncodeToString(binary.BigEndian.AppendUint16(bits, uint16(t.Rand().Uint32())))
}

// Emit records an event and applies it at once.
func (t *Turn) Emit(event proto.Message) {
	a := t.actor
	envelope := a.kind.Event.ProtoReflect().New().Interface()
	must(oneof.Set(envelope, event))
	a.draft.record.Events = append(a.draft.record.Events, encode(envelope))
	t.acted = true
	if update := a.machine.Apply(event, t.Now); update != nil {
		a.draft.items = append(a.draft.items, a.stream.add(update, t.Now))
	}
}

// Send writes a letter to another actor, which gets it once, and after every
// earlier letter from this one.
func (t *Turn) Send(to cluster.ID, body proto.Message) { t.send(to, body, nil) }

func (t *Turn) send(to cluster.ID, body proto.Message, funds *nodev1.Funds) {
	must(to.Check())
	a := t.actor
	a.draft.record.Sent = append(a.draft.record.Sent, a.outbox.write(to, pack(body), funds, t.Now))
	t.acted = true
}

// Announce sends a notice to everyone who is watching now. It outdates the one
// before, which a gateway that is behind will skip.
func (t *Turn) Announce(notice proto.Message) { t.Tell("", notice) }

// Tell sends a notice to one player, if they are watching now.
func (t *Turn) Tell(player string, notice proto.Message) {
	a := t.actor
	a.draft.items = append(a.draft.items, a.stream.notice(player, notice))
}

// Compact ends the turn with a snapshot, which takes the place of all events.
func (t *Turn) Compact() {
	t.actor.draft.compact = true
	t.acted = true
}

// Repeatable declares that this request would change nothing if it came
// again, ever, so that the actor need not remember it.
func (t *Turn) Repeatable() { t.repeatable = true }
