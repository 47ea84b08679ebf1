package host

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"

	"example.com/rookery/actors/internal/host/internal/stored"
	"example.com/rookery/actors/internal/machine"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

const (
	// refusalsKept bounds the refusals that an actor keeps in memory.
	refusalsKept = 16
	// refusalsVersion is the cluster version from which no node takes a stored refusal for a success.
	refusalsVersion = 2
)

// refused is a request that was turned down. A delayed duplicate of it
// must not succeed after the client has been told no.
type refused struct {
	sender string
	number uint64
	answer *nodev1.Answer
}

// request decides a command, unless it has been decided before.
func (a *activation) request(t *step, command *anypb.Any) *nodev1.Answer {
	var sender string
	number := t.Caller.GetRequest()
	if number != 0 {
		sender = t.Player() + " " + t.Caller.Session
		if answer := a.answered(sender, number); answer != nil {
			return answer
		}
	}
	if a.outbox.full() {
		return refusal(rookeryv1.Code_CODE_BUSY.Errorf("%s is waiting for other actors to take its messages", a.stream.name))
	}
	if answer := a.unpark(t, command); answer != nil {
		return answer
	}
	reply, err := a.decideRequest(t, command)
	if err != nil {
		answer := a.refuse(t, err)
		switch {
		case number == 0 || answer.Error.Retry:
		case t.effects.storeRefusal:
			a.senders.remember(a.rows(), &stored.Sender{Name: sender, Receipts: []*stored.Receipt{{Number: number, Refusal: answer.Error}}})
		default:
			a.refused = append(a.refused[max(0, len(a.refused)+1-refusalsKept):], refused{sender, number, answer})
		}
		return answer
	}
	answer := &nodev1.Answer{}
	if reply != nil {
		answer.Result = pack(reply)
	}
	if number != 0 && t.effects.acted && !t.effects.repeatable {
		a.senders.remember(a.rows(), &stored.Sender{Name: sender, Receipts: []*stored.Receipt{{Number: number, Result: answer.Result}}})
	}
	return answer
}

// decideRequest takes the commands that every kind has, and leaves the rest to the machine.
func (a *activation) decideRequest(t *step, command *anypb.Any) (proto.Message, error) {
	switch {
	case command.MessageIs((*rookeryv1.Error)(nil)):
		why := &rookeryv1.Error{}
		return nil, cmp.Or[error](command.UnmarshalTo(why), why)
	case command.MessageIs((*nodev1.AwaitDelivery)(nil)):
		await := &nodev1.AwaitDelivery{}
		err := command.UnmarshalTo(await)
		if slices.ContainsFunc(a.outbox.letters, func(l *nodev1.Letter) bool { return string(l.Body.MessageName()) == await.LetterType }) {
			err, a.draft.awaitsDelivery = machine.ErrLater, true
		}
		return nil, err
	}
	return a.decide(t, command)
}

// answered returns the answer that a request has already had, or nil.
func (a *activation) answered(sender string, number uint64) *nodev1.Answer {
	known := a.senders.recall(a.rows(), sender)
	if at, found := findReceipt(known, number); found {
		return &nodev1.Answer{Result: known.Receipts[at].Result, Error: known.Receipts[at].Refusal}
	}
	if at := slices.IndexFunc(a.refused, func(r refused) bool { return r.number == number && r.sender == sender }); at >= 0 {
		return a.refused[at].answer
	}
	if number <= known.GetFloor() {
		return refusal(rookeryv1.Code_CODE_REQUEST_TOO_OLD.Errorf(
			"request %d is older than the last %d that this session made here; ids must rise", number, receiptsKept))
	}
	return nil
}

func (a *activation) decide(t *step, packed *anypb.Any) (proto.Message, error) {
	command, err := packed.UnmarshalNew()
	if err != nil {
		return nil, fmt.Errorf("reading a %s: %w", packed.MessageName(), err)
	}
	gap := a.ledger.gap(a.machine)
	reply, err := a.machine.Decide(&t.Turn, command)
	if err != nil && t.effects.acted {
		panic(fmt.Sprintf("refused a %s after acting on it: %v", packed.MessageName(), err))
	}
	if err == nil && t.Tokens != 0 {
		a.ledger.book(a.draft, &nodev1.Funds{Held: t.Tokens})
	}
	a.ledger.balance(a.machine, gap)
	return reply, err
}

func (a *activation) refuse(t *step, err error) *nodev1.Answer {
	if why, ok := errors.AsType[*rookeryv1.Error](err); ok {
		return refusal(why)
	}
	if errors.Is(err, machine.ErrLater) {
		return &nodev1.Answer{Error: rookeryv1.Code_CODE_BUSY.Errorf("%s is still waiting for the outcome", a.stream.name), Later: true}
	}
	a.host.log.Error("an actor could not handle a request", "actor", t.Self().String(), "err", err)
	return refusal(rookeryv1.Code_CODE_INTERNAL.Errorf("%s could not handle this request", a.stream.name))
}

func refusal(why *rookeryv1.Error) *nodev1.Answer { return &nodev1.Answer{Error: why} }
