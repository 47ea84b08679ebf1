package player

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/eventfeed"
	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/player/internal/stored"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	claimTokens = 200
	claimEvery  = 4 * time.Hour
	// longestPause keeps a slip of the finger from stopping purchases for ever.
	longestPause = 5 * 366 * day
)

func (p *player) Holds() int64 { return p.Account.GetEarned() + p.Account.GetBought() }

// Audit proves the balances from the history.
func (p *player) Audit(t *machine.Turn) error {
	a := p.Account
	if a == nil {
		return nil
	}
	var earned, bought int64
	for _, c := range machine.Scan[pb.TokenChange](t, machine.Span{Prefix: historyRows}) {
		earned, bought = earned+c.Earned, bought+c.Bought
		if earned < 0 || bought < 0 || earned != c.EarnedAfter || bought != c.BoughtAfter {
			return fmt.Errorf("change %d leaves %d earned and %d bought, and says %d and %d", c.Number, earned, bought, c.EarnedAfter, c.BoughtAfter)
		}
	}
	if earned != a.Earned || bought != a.Bought {
		return fmt.Errorf("it has %d earned and %d bought, but its history adds up to %d and %d", a.Earned, a.Bought, earned, bought)
	}
	return nil
}

// transact is the only way that a wallet changes, so every change is in the history and the event feed.
func (p *player) transact(t *machine.Turn, reason pb.TokenReason, subject string, e *stored.Transacted) *pb.TokenChange {
	return p.transactNoting(t, reason, subject, "", e)
}

func (p *player) transactNoting(t *machine.Turn, reason pb.TokenReason, subject, note string, e *stored.Transacted) *pb.TokenChange {
	t.Emit(e)
	a := p.Account
	change := &pb.TokenChange{
		Number: a.Changes, TimeMs: t.Now.Wall.UnixMilli(), Reason: reason, Subject: subject, Note: note,
		Earned: e.Earned, Bought: e.Bought, EarnedAfter: a.Earned, BoughtAfter: a.Bought,
	}
	t.Put(row(historyRows, change.Number), change)
	eventfeed.Wallet(t, change)
	return change
}

// split divides a price between the two kinds, or refuses it.
func (p *player) split(price int64, takesBought bool) (earned, bought int64, err error) {
	a, kind := p.Account, "earned tokens"
	if a.Bot {
		return 0, 0, errBotWallet
	}
	usable := a.Earned
	if takesBought {
		bought, usable, kind = min(price, a.Bought), p.Holds(), "tokens"
	}
	if usable < price {
		return 0, 0, pb.Code_CODE_TOO_FEW_TOKENS.Errorf("this takes %d %s, and you have %d", price, kind, usable)
	}
	return price - bought, bought, nil
}

// current returns a copy of a tally, or if its time is over a new one that runs to the end.
func current(tally *stored.Tally, now, end time.Time) *stored.Tally {
	if now.UnixMilli() < tally.GetUntilMs() {
		return proto.CloneOf(tally)
	}
	return &stored.Tally{UntilMs: end.UnixMilli()}
}

func (p *player) wonToday(now time.Time) *stored.Tally {
	return current(p.Account.RoomWinnings, now, now.Truncate(day).Add(day))
}

func (p *player) winningsLeft(now time.Time) int64 {
	return max(0, p.config.WinningsCap-p.wonToday(now).Tokens)
}

func (p *player) boughtThisMonth(now time.Time) *stored.Tally {
	return current(p.Account.Purchases, now, time.Date(now.Year(), now.Month()+1, 1, 0, 0, 0, 0, time.UTC))
}

func (p *player) wallet(now time.Time) *pb.Wallet {
	a := p.Account
	if a == nil || a.Bot {
		return nil
	}
	return &pb.Wallet{
		Earned: a.Earned, Bought: a.Bought, ClaimMs: cmp.Or(a.ClaimMs, p.CreatedMs), Controls: a.Controls,
		WinningsLeft: p.winningsLeft(now), WinningsResetMs: p.wonToday(now).UntilMs,
		BoughtThisMonth: p.boughtThisMonth(now).Tokens,
	}
}

func date(ms int64) string { return time.UnixMilli(ms).UTC().Format(time.RFC3339) }

func (p *player) claim(t *machine.Turn) (proto.Message, error) {
	if p.Account.Bot {
		return nil, errBotWallet
	}
	if due := p.Account.ClaimMs; t.Now.Wall.UnixMilli() < due {
		return nil, pb.Code_CODE_TOO_SOON.Errorf("the next %d tokens can be claimed at %s", claimTokens, date(due))
	}
	t.Issue(claimTokens)
	p.transact(t, pb.TokenReason_TOKEN_REASON_CLAIM, "", &stored.Transacted{Earned: claimTokens, ClaimMs: t.Now.Wall.Add(claimEvery).UnixMilli()})
	return p.wallet(t.Now.Wall), nil
}

// movesTokens reports whether an owner's request may be refused now, and change the wallet later.
func movesTokens(request proto.Message) bool {
	switch r := request.(type) {
	case *nodev1.Pay, *pb.BuyBoard, *pb.ClaimTokens:
		return true
	case *nodev1.Vouched:
		return r.Request.MessageIs(&pb.BecomeBot{})
	}
	return false
}

func (p *player) buyBoard(t *machine.Turn, name string) (proto.Message, error) {
	wanted, err := findBoard(name)
	if err != nil {
		return nil, err
	}
	if slices.Contains(p.boards(), name) {
		return nil, limitReached.Errorf("you have the board %s already", name)
	}
	earned, bought, err := p.split(wanted.price, true)
	if err != nil {
		return nil, err
	}
	t.Spend(wanted.price)
	p.transact(t, pb.TokenReason_TOKEN_REASON_BOARD, name, &stored.Transacted{Earned: -earned, Bought: -bought, Board: name})
	return p.wallet(t.Now.Wall), nil
}

func (p *player) setControls(t *machine.Turn, asked *pb.SpendingControls) (proto.Message, error) {
	asked = cmp.Or(asked, &pb.SpendingControls{})
	switch {
	case p.Account.Bot:
		return nil, errBotWallet
	case asked.GetMonthlyLimit() < 0:
		return nil, invalid.Errorf("a monthly limit cannot be negative")
	case asked.PausedUntilMs > t.Now.Wall.Add(longestPause).UnixMilli():
		return nil, invalid.Errorf("a pause lasts five years at most")
	}
	t.Emit(&pb.SpendingControls{MonthlyLimit: asked.MonthlyLimit, PausedUntilMs: max(asked.PausedUntilMs, p.Account.Controls.GetPausedUntilMs())})
	return p.wallet(t.Now.Wall), nil
}

func history(t *machine.Turn, request *pb.GetTokenHistory) *pb.TokenHistory {
	page, span := &pb.TokenHistory{}, machine.Span{Prefix: historyRows, Reverse: true}
	if request.Before != 0 {
		span.After = row(historyRows, request.Before)
	}
	for _, change := range machine.Scan[pb.TokenChange](t, span) {
		if page.Changes = append(page.Changes, change); len(page.Changes) == int(min(cmp.Or(request.Limit, 50), 200)) {
			break
		}
	}
	return page
}
