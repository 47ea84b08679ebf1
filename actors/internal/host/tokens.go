package host

import (
	"fmt"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/emptypb"

	"example.com/rookery/actors/internal/host/internal/stored"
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
		e.a.book(change)
		e.acted = true
	}
}

// amend returns the actor's account, to be changed and committed with this turn.
func (a *activation) amend() *stored.Account {
	if a.account == nil {
		a.account = &stored.Account{Funds: &nodev1.Funds{}}
	}
	a.draft.record.Account = a.account
	return a.account
}

func (a *activation) book(change *nodev1.Funds) {
	funds := a.amend().Funds
	funds.Held += change.Held
	funds.Issued += change.Issued
	funds.Spent += change.Spent
	funds.CorrectedUp += change.CorrectedUp
	funds.CorrectedDown += change.CorrectedDown
}

// totals returns the issued and spent totals of f, without Held, times sign.
func totals(f *nodev1.Funds, sign int64) *nodev1.Funds {
	return &nodev1.Funds{
		Issued: sign * f.GetIssued(), Spent: sign * f.GetSpent(),
		CorrectedUp: sign * f.GetCorrectedUp(), CorrectedDown: sign * f.GetCorrectedDown(),
	}
}

func (a *activation) holds() int64 {
	if holder, ok := a.machine.(machine.Holder); ok {
		return holder.Holds()
	}
	return 0
}

// gap is how many more tokens the machine has than the host knows of. It is 0
// unless stored state is damaged, which is for an audit to report.
func (a *activation) gap() int64 { return a.holds() - a.account.GetFunds().GetHeld() }

// balance panics if the turn would make or lose tokens, or overdraw them.
func (a *activation) balance(gap int64) {
	if off := a.gap() - gap; off != 0 {
		panic(fmt.Sprintf("what the machine holds is off by %+d tokens", off))
	}
	if held := a.account.GetFunds().GetHeld(); held < 0 {
		panic(fmt.Sprintf("the machine would hold %d tokens", held))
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
	funds := a.account.GetFunds()
	if funds.GetHeld() != 0 {
		panic(fmt.Sprintf("the machine is dead with %d tokens", funds.Held))
	}
	if funds.GetIssued() != 0 || funds.GetSpent() != 0 {
		t.effects.send(actor.ID{Kind: treasury.Name, Name: "closed"}, &emptypb.Empty{}, proto.CloneOf(funds))
		a.book(totals(funds, -1))
	}
}
