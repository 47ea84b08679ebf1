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
// calendar, so its times are on the wall clock.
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
	plan(ev.ShowMs, ev.show)
	return dueMs, step
}

func (ev *event) show(t *machine.Turn) {
	if t.Emit(&stored.Shown{}); !ev.over() {
		ev.list(t)
	}
}

// boundPauses gives each short pause that has just been set an end in shard time
// too. One set by a wall clock that was an hour ahead would otherwise last an hour.
func (ev *event) boundPauses(oldPairMs, oldShowMs int64, at machine.Moment) {
	bound := func(byNs *int64, dueMs, oldMs int64) {
		if dueMs == 0 {
			*byNs = 0
		} else if dueMs != oldMs {
			*byNs = int64(at.Shard + time.Duration(dueMs-at.Wall.UnixMilli())*time.Millisecond)
		}
	}
	bound(&ev.PairByNs, ev.PairMs, oldPairMs)
	bound(&ev.ShowByNs, ev.ShowMs, oldShowMs)
}

// nextBound is the pause that ends first in shard time, or 0.
func (ev *event) nextBound() (time.Duration, func(*machine.Turn)) {
	switch {
	case ev.PairMs != 0 && ev.PairByNs != 0 && (ev.ShowMs == 0 || ev.PairByNs < ev.ShowByNs):
		return time.Duration(ev.PairByNs), ev.pairNow
	case ev.ShowMs != 0:
		return time.Duration(ev.ShowByNs), ev.show
	}
	return 0, nil
}

func (ev *event) Alarm() machine.Alarm {
	if ms, step := ev.next(); step != nil {
		bound, _ := ev.nextBound()
		return machine.Alarm{Wall: time.UnixMilli(ms), Shard: bound}
	}
	return machine.Alarm{}
}

func (ev *event) Ring(t *machine.Turn) {
	ms, step := ev.next()
	if ms > t.Now.Wall.UnixMilli() {
		_, step = ev.nextBound()
	}
	step(t)
}

func (ev *event) expiresMs() int64 {
	if ev.Games == 0 {
		return ev.EndedMs + keepUnplayed.Milliseconds()
	}
	return ev.EndedMs + ev.config.Keep.Milliseconds()
}
