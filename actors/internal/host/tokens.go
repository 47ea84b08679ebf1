package host

import (
	"fmt"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/emptypb"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/internal/actor"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
)

func (e *effects) Issue(tokens int64) {
	e.transact(tokens, &nodev1.Funds{Held: tokens, Issued: tokens})
}

func (e *effects) Spend(tokens int64) {
	e.transact(tokens, &nodev1.Funds{Held: -tokens, Spent: tokens})
}

func (e *effects) Correct(tokens int64) {
	up, down := max(tokens, 0), max(-tokens, 0)
	e.transact(up+down, &nodev1.Funds{Held: tokens, Issued: up, Spent: down, CorrectedUp: up, CorrectedDown: down})
}

func (e *effects) Pay(to actor.ID, tokens int64, body proto.Message) {
	if tokens == 0 {
		e.Send(to, body)
		return
	}
	e.transact(tokens, &nodev1.Funds{Held: -tokens})
	e.send(to, body, &nodev1.Funds{Held: tokens})
}

func (e *effects) transact(tokens int64, change *nodev1.Funds) {
	if tokens < 0 {
		panic(fmt.Sprintf("a sum of %d tokens", tokens))
	}
	if tokens > 0 {
		e.a.ledger.book(e.a.draft, change)
		e.acted = true
	}
}

// totals returns the issued and spent totals of f, without Held, times sign.
func totals(f *nodev1.Funds, sign int64) *nodev1.Funds {
	return &nodev1.Funds{
		Issued: sign * f.GetIssued(), Spent: sign * f.GetSpent(),
		CorrectedUp: sign * f.GetCorrectedUp(), CorrectedDown: sign * f.GetCorrectedDown(),
	}
}

// treasury keeps the totals of the actors that have been erased. The host does
// the counting, so it has no state.
var treasury = machine.Kind{Name: "treasury", Open: func(string, []byte) (machine.Machine, error) { return vault{}, nil }}

type vault struct{}

func (vault) Apply(proto.Message, actor.Moment) proto.Message { return nil }
func (vault) Snapshot() proto.Message                         { return &emptypb.Empty{} }

func (vault) Decide(t *machine.Turn, _ proto.Message) (proto.Message, error) {
	if t.From == (actor.ID{}) {
		return nil, machine.ErrUnknown
	}
	return nil, nil
}

// closeBooks sends a dying actor's totals to the treasury.
func (a *activation) closeBooks(t *step) {
	funds := a.ledger.account.GetFunds()
	if funds.GetHeld() != 0 {
		panic(fmt.Sprintf("the machine is dead with %d tokens", funds.Held))
	}
	if funds.GetIssued() != 0 || funds.GetSpent() != 0 {
		t.effects.send(actor.ID{Kind: treasury.Name, Name: "closed"}, &emptypb.Empty{}, proto.CloneOf(funds))
		a.ledger.book(a.draft, totals(funds, -1))
	}
}
