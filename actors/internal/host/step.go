package host

import (
	"fmt"
	"math/rand/v2"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/internal/actor"
	"example.com/rookery/protos/oneof"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
)

// step is one call into the machine. A turn may have many.
type step struct {
	machine.Turn
	effects effects
}

func (a *activation) begin(now actor.Moment) *step {
	t := &step{Turn: machine.Turn{Now: now}, effects: effects{a: a, now: now}}
	t.Host = &t.effects
	return t
}

// effects implements machine.Host for one step, by adding to the turn's draft.
type effects struct {
	a            *activation
	now          actor.Moment
	acted        bool
	repeatable   bool
	storeRefusal bool
}

func (e *effects) Self() actor.ID                        { return e.a.archive.ID() }
func (e *effects) Presence(player string) actor.Presence { return e.a.env.Presence(player) }
func (e *effects) Silence(player string) time.Duration   { return e.a.env.Silence(player) }
func (e *effects) GatewayLost() bool                     { return e.a.env.GatewayLost() }
func (e *effects) Version() uint32                       { return e.a.env.Version() }
func (e *effects) Rand() *rand.Rand                      { return e.a.env.Rand() }

func (e *effects) Emit(event proto.Message) {
	a := e.a
	envelope := a.kind.Event.ProtoReflect().New().Interface()
	must(oneof.Set(envelope, event))
	data := encode(envelope)
	a.draft.grow(len(data) + framing)
	a.draft.record.Events = append(a.draft.record.Events, data)
	if a.kind.Committed != nil {
		a.draft.events = append(a.draft.events, event)
	}
	e.acted = true
	if update := a.machine.Apply(event, e.now); update != nil {
		a.draft.items = append(a.draft.items, a.addUpdate(update, e.now))
	}
}

func (e *effects) Send(to actor.ID, body proto.Message) { e.send(to, body, nil) }

func (e *effects) send(to actor.ID, body proto.Message, funds *nodev1.Funds) {
	must(to.Check())
	a := e.a
	letter := a.outbox.write(to, pack(body), funds, e.now)
	if _, bounce := body.(*nodev1.Bounce); !bounce && letterSize(letter) > letterBytes {
		panic(fmt.Sprintf("a letter of %d bytes is over the limit of %d", letterSize(letter), letterBytes))
	}
	a.draft.grow(letterSize(letter))
	a.draft.record.Sent = append(a.draft.record.Sent, letter)
	e.acted = true
}

func (e *effects) Announce(notice proto.Message) { e.Tell("", notice) }

func (e *effects) Tell(player string, notice proto.Message) {
	e.a.draft.items = append(e.a.draft.items, e.a.stream.notice(player, notice))
}

func (e *effects) Compact() {
	e.a.draft.record.SnapshotWanted = true
	e.acted = true
}

func (e *effects) Repeatable() { e.repeatable = true }

func (e *effects) StoreRefusal() { e.storeRefusal = e.Version() >= refusalsVersion }
