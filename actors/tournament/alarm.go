package tournament

import (
	"time"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/tournament/internal/stored"
)

const (
	// stride is how many tables or players one step of a fan-out writes to.
	stride = 32
	// keepUnplayed is how long an event that had no game is stored after its end.
	keepUnplayed = time.Hour
	// atOnce is a time that is always past.
	atOnce = 1
)

// next is what the event will do by itself, and when. An event keeps to the
// calendar, so all its times are on the wall clock.
func (ev *event) next() (dueMs int64, step func(*machine.Turn)) {
	plan := func(ms int64, do func(*machine.Turn)) {
		if ms != 0 && (step == nil || ms < dueMs) {
			dueMs, step = ms, do
		}
	}
	switch {
	case ev.Phase == blank || ev.State.Dead:
		return 0, nil
	case ev.Opened < ev.Games && !ev.over():
		return atOnce, ev.openTables
	case ev.Sweeping:
		return atOnce, ev.sweep
	case ev.over():
		plan(ev.expiresMs(), func(t *machine.Turn) { t.Emit(&stored.Expired{}) })
	case ev.Charter.Queue && len(ev.Entrants) > 0:
		plan(ev.Entrants[0].SinceMs+ev.config.QueueWait.Milliseconds(), ev.turnAway)
	case ev.Phase == open:
		plan(ev.Charter.StartsMs, ev.start)
	case ev.format() == arenaFormat && (!ev.Closed || ev.Called < ev.Games):
		plan(ev.deadlineMs(), ev.callTime)
	}
	plan(ev.PairMs, ev.pairNow)
	plan(ev.ShowMs, func(t *machine.Turn) {
		if t.Emit(&stored.Shown{}); !ev.over() {
			ev.list(t)
		}
	})
	return dueMs, step
}

func (ev *event) Alarm() machine.Alarm {
	if ms, step := ev.next(); step != nil {
		return machine.Alarm{Wall: time.UnixMilli(ms)}
	}
	return machine.Alarm{}
}

func (ev *event) Ring(t *machine.Turn) {
	_, step := ev.next()
	step(t)
}

func (ev *event) expiresMs() int64 {
	if ev.Games == 0 {
		return ev.EndedMs + keepUnplayed.Milliseconds()
	}
	return ev.EndedMs + ev.config.Keep.Milliseconds()
}
