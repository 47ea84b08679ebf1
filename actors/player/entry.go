package player

import (
	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/actors/player/internal/stored"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/policy"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// outcomesKept is how many later entries a resend can still find its outcome after.
const outcomesKept = 128

// pay sends the price to the target, which answers Entered or bounces it.
func (p *player) pay(t *machine.Turn, c *nodev1.Pay) (proto.Message, error) {
	if p.Account.GetBot() {
		return nil, policy.ErrBot
	}
	if c.Refusal != nil {
		return nil, c.Refusal
	}
	target, err := actor.ParseID(c.Target)
	if err != nil {
		return nil, invalid.Errorf("%v", err)
	}
	entry, price := &mail.Entry{Request: c.Request, Standing: p.standing(t.Now)}, c.Price.GetTokens()
	if price > 0 {
		if p.Account == nil {
			return nil, errGuest
		}
		if entry.Earned, entry.Bought, err = p.split(price, c.Price.TakesBought); err != nil {
			return nil, err
		}
		if c.Price.WarnAtCap && p.winningsLeft(t.Now.Wall) == 0 {
			return nil, pb.Code_CODE_WINNINGS_CAPPED.Errorf("you have won today's %d tokens, so until %s a win returns only the entry",
				p.config.WinningsCap, date(p.wonToday(t.Now.Wall).UntilMs))
		}
		reason := pb.TokenReason_TOKEN_REASON_ENTRY
		if c.Request.MessageIs(&pb.TopUp{}) {
			reason = pb.TokenReason_TOKEN_REASON_TOP_UP
		}
		p.transact(t, reason, c.Target, &stored.Transacted{Earned: -entry.Earned, Bought: -entry.Bought})
	}
	pending := p.expect(t)
	entry.Number = pending.Number
	t.Pay(target, price, entry)
	return pending, nil
}

// credit takes the tokens of the letter in hand.
func (p *player) credit(t *machine.Turn, c *mail.Credit) {
	if p.Account == nil || p.Account.Bot {
		t.Spend(t.Tokens)
		return
	}
	bought := min(c.Bought, t.Tokens)
	e := &stored.Transacted{Earned: t.Tokens - bought, Bought: bought}
	if won := min(c.RoomWinnings, p.winningsLeft(t.Now.Wall)); won > 0 {
		t.Issue(won)
		e.RoomWinnings = p.wonToday(t.Now.Wall)
		e.RoomWinnings.Tokens += won
		e.Earned += won
	}
	if e.Earned+e.Bought > 0 {
		p.transact(t, c.Reason, t.From.String(), e)
	}
}

// expect makes room for an outcome that a letter will bring.
func (p *player) expect(t *machine.Turn) *nodev1.Pending {
	t.Emit(&stored.Awaited{})
	putNewest(t, outcomeRows, p.Outcomes, outcomesKept, &stored.Outcome{})
	return &nodev1.Pending{Number: p.Outcomes}
}

func settle(t *machine.Turn, number uint64, outcome *stored.Outcome) {
	if key := row(outcomeRows, number); t.Get(key, &stored.Outcome{}) {
		outcome.Settled = true
		t.Put(key, outcome)
	}
}

func await(t *machine.Turn, number uint64) (proto.Message, error) {
	var outcome stored.Outcome
	switch {
	case !t.Get(row(outcomeRows, number), &outcome):
		return nil, pb.Code_CODE_REQUEST_TOO_OLD.Errorf("the outcome of this request is no longer kept")
	case !outcome.Settled:
		return nil, machine.ErrLater
	case outcome.Refusal != nil:
		outcome.Refusal.Retry = false // A resend could only hear the same.
		return nil, outcome.Refusal
	case outcome.Result == nil:
		return nil, nil
	}
	return outcome.Result.UnmarshalNew()
}
