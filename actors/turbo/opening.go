package turbo

import (
	"slices"
	"time"

	"example.com/rookery/actors/internal/calendar"
	"example.com/rookery/actors/internal/engagement"
	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/actors/turbo/internal/stored"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// create makes the room, unless it is made.
func (r *room) create(t *machine.Turn, c *stored.Created) (err error) {
	if r.Created != nil {
		return nil
	}
	if c.Terms, err = r.config.complete(c.Terms); err != nil {
		return err
	}
	c.Seed, c.Rules = t.Rand().Uint64(), r.config.rules()
	if t.Emit(c); c.Host != "" {
		engagement.Set(t, c.Host, r.engagement(false))
	}
	return nil
}

func (r *room) createIn(t *machine.Turn, wait, longest time.Duration, c *stored.Created) error {
	if wait > longest {
		return invalid.Errorf("such a room starts within %v, not %v", longest, wait)
	}
	c.StartsMs = t.Now.Wall.Add(wait).UnixMilli()
	return r.create(t, c)
}

func (r *room) createPrivate(t *machine.Turn, c *pb.CreateRoom) error {
	terms := &adminv1.TurboTerms{DurationMs: c.DurationMs, WindowMs: c.WindowMs}
	return r.createIn(t, span(c.StartsInMs), time.Hour, &stored.Created{Kind: pb.RoomKind_ROOM_KIND_PRIVATE, Terms: terms, Host: t.Player()})
}

// createExtra makes an official event that is not in the schedule's plan.
func (r *room) createExtra(t *machine.Turn, c *adminv1.OpenTurboEventRequest) error {
	err := r.createIn(t, span(c.StartsInMs), calendar.Week, &stored.Created{Kind: kindOf(c.Terms), Terms: c.Terms})
	if err == nil {
		t.Send(scheduleID, &mail.ListRoom{Event: listing(r.name, r.terms(), r.starts(), r.lateEntry())})
	}
	return err
}

// startWhenDue tells an outage by the delay, since a room that waits on the
// wall clock is not told to Recover.
func (r *room) startWhenDue(t *machine.Turn) {
	late := r.elapsed(t.Now)
	if late >= r.duration() {
		t.Emit(&stored.Finished{Cancelled: true})
		return
	}
	if r.start(t, 0); late >= lateStart {
		r.extend(t)
	}
}

// start begins play as if it had begun so long ago.
func (r *room) start(t *machine.Turn, ago time.Duration) {
	started, players := &stored.Started{At: int64(t.Now.Shard - ago)}, len(r.crowd.voters)
	oneTeam := r.practice() || players < int(r.terms().FewestPlayers)
	if !oneTeam && t.Version() >= engagement.Version {
		started.Switched = r.crowd.surplus()
	}
	t.Emit(started)
	for _, number := range started.Switched {
		v := &r.crowd.voters[number]
		t.Tell(v.player, r.private(v, t.Now))
	}
	if oneTeam {
		r.regroup(t, black, slices.Repeat([]pb.Team{white}, players))
	}
	r.next(t)
}

// formTeams sends the engine away, now that enough have come.
func (r *room) formTeams(t *machine.Turn) {
	if r.crowd.turnout() > 0 {
		r.move(t, r.winner())
	}
	teams := make([]pb.Team, len(r.crowd.voters))
	for i := range teams {
		teams[i] = white + pb.Team(i%2)
	}
	r.regroup(t, 0, teams)
	r.next(t)
}

func (r *room) regroup(t *machine.Turn, engine pb.Team, teams []pb.Team) {
	t.Emit(&stored.Regrouped{Engine: engine, Teams: teams})
	for i := range r.crowd.voters {
		if v := &r.crowd.voters[i]; !v.simulated() {
			t.Tell(v.player, r.private(v, t.Now))
		}
	}
}
