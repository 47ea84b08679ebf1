package host

import (
	"fmt"

	"example.com/rookery/actors/internal/host/internal/stored"
	"example.com/rookery/actors/internal/machine"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
)

// ledger is the host's own count of an actor's tokens, against which it checks the machine's.
type ledger struct {
	account *stored.Account // nil until the actor has had tokens or parked a letter
}

// amend returns the account, to be changed and committed with a draft.
func (l *ledger) amend(d *draft) *stored.Account {
	if l.account == nil {
		l.account = &stored.Account{Funds: &nodev1.Funds{}}
	}
	d.record.Account = l.account
	return l.account
}

func (l *ledger) book(d *draft, change *nodev1.Funds) {
	funds := l.amend(d).Funds
	funds.Held += change.Held
	funds.Issued += change.Issued
	funds.Spent += change.Spent
	funds.CorrectedUp += change.CorrectedUp
	funds.CorrectedDown += change.CorrectedDown
}

// gap is how many more tokens the machine has than the host knows of. It is 0
// unless stored state is damaged, which is for an audit to report.
func (l *ledger) gap(m machine.Machine) int64 { return tokensOf(m) - l.account.GetFunds().GetHeld() }

// balance panics if tokens have been made, lost or overdrawn since the gap was taken.
func (l *ledger) balance(m machine.Machine, gap int64) {
	if off := l.gap(m) - gap; off != 0 {
		panic(fmt.Sprintf("what the machine holds is off by %+d tokens", off))
	}
	if held := l.account.GetFunds().GetHeld(); held < 0 {
		panic(fmt.Sprintf("the machine would hold %d tokens", held))
	}
}
