package player

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"google.golang.org/protobuf/types/known/emptypb"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/actors/player/internal/stored"
	"example.com/rookery/internal/address"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	unusedMonths = 24
	// sweepRows bounds the rows that one turn removes.
	sweepRows = 1024
	// sweepAfter lets a deleted account's last letters leave, so that the snapshot
	// that stays does not hold them.
	sweepAfter = time.Minute
)

func (p *player) delete(t *machine.Turn) {
	p.quitTournaments(t)
	p.quitPlaces(t)
	key := p.Account.NameKey
	if asked := p.Account.Renaming; asked != nil {
		t.Send(address.Names(asked.NameKey), &mail.ReleaseName{Key: asked.NameKey})
	}
	if p.tellsLookalikes(t) {
		t.Send(address.Lookalikes(), &mail.HoldSkeletons{})
	}
	if a := p.Account; p.Holds() > 0 {
		t.Spend(p.Holds())
		p.transact(t, pb.TokenReason_TOKEN_REASON_DELETION, "", &stored.Transacted{Earned: -a.Earned, Bought: -a.Bought})
	}
	t.Emit(&stored.Deleted{SweepMs: t.Now.Wall.Add(sweepAfter).UnixMilli()})
	t.Send(address.Names(key), &mail.ReleaseName{Key: key})
	t.Send(p.rating(), &mail.AccountDeleted{})
	t.Send(address.Review(p.id), &mail.AccountDeleted{})
	p.leave(t)
	sweep(t)
}

// quitTournaments tells the events that the account is in, which its prompts
// name, and those that it has left but is still ranked in.
func (p *player) quitTournaments(t *machine.Turn) {
	tell := func(event string) { t.Send(address.Tournament(event), &mail.EntrantGone{}) }
	for _, prompt := range p.Prompts {
		if event := prompt.Tournament; event != nil {
			tell(event.Tournament)
		}
	}
	for key := range machine.Scan[mail.WithdrawPrompt](t, machine.Span{Prefix: rankedRows}) {
		tell(strings.TrimPrefix(key, rankedRows))
	}
}

// leave takes a closed or deleted account off the gateways and Players online,
// and ends its seek and challenges.
func (p *player) leave(t *machine.Turn) {
	p.closeSockets(t, "")
	p.tellOnline(t)
}

// sweep removes past events and some rows, and reports whether that was all.
func sweep(t *machine.Turn) bool {
	t.Compact()
	removed := 0
	for key := range machine.Scan[emptypb.Empty](t, machine.Span{}) {
		if removed++; removed > sweepRows {
			return false
		}
		t.Delete(key)
	}
	return true
}

func (p *player) expiry() time.Time {
	used := time.UnixMilli(p.UsedMs).UTC()
	if p.Account == nil {
		return used.Add(p.config.KeepGuests)
	}
	// Use is noted once a day, so the last may have been up to a day later.
	return used.AddDate(0, unusedMonths, 1)
}

func (p *player) Alarm() machine.Alarm {
	switch {
	case p.SweepMs != 0:
		return machine.Alarm{Wall: time.UnixMilli(p.SweepMs)}
	case p.UsedMs == 0 || p.State.Dead:
		return machine.Alarm{}
	}
	next := p.expiry().UnixMilli()
	next = min(next, cmp.Or(p.Account.GetSuspension().GetUntilMs(), next), cmp.Or(p.Account.GetTierUntilMs(), next))
	for _, prompt := range p.Prompts {
		if prompt.ExpiresMs != 0 {
			next = min(next, prompt.ExpiresMs)
		}
	}
	for _, e := range p.Engagements {
		next = min(next, e.ExpiresMs)
	}
	return machine.Alarm{Wall: time.UnixMilli(next)}
}

func (p *player) Ring(t *machine.Turn) {
	past := func(ms int64) bool { return ms != 0 && ms <= t.Now.Wall.UnixMilli() }
	over := func(prompt *pb.Prompt) bool { return past(prompt.ExpiresMs) }
	expired := slices.IndexFunc(p.Engagements, func(e *pb.Engagement) bool { return e.ExpiresMs <= t.Now.Wall.UnixMilli() })
	switch at := slices.IndexFunc(p.Prompts, over); {
	case p.Deleted:
		if sweep(t) {
			t.Emit(&stored.Swept{})
		}
	case at >= 0:
		t.Emit(&stored.PromptGone{Key: p.Prompts[at].Key})
	case expired >= 0:
		t.Emit(&stored.Disengaged{Stream: p.Engagements[expired].Stream})
	case past(p.Account.GetSuspension().GetUntilMs()):
		p.readmit(t)
	case past(p.Account.GetTierUntilMs()):
		desk{p, t}.setTier(pb.Tier_TIER_UNSPECIFIED, 0)
	case p.Account != nil:
		p.delete(t)
	case p.Application != nil:
		t.Emit(&stored.Used{})
	case p.Settings.GetShowOnline():
		// The seeker outlives a guest, and would list one who came back.
		t.Emit(&stored.SettingsChanged{})
		p.tellOnline(t)
	default:
		t.Emit(&stored.Expired{})
	}
}

func (p *player) Dead() bool { return p.State.Dead }
