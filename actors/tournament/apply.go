package tournament

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/tournament/internal/stored"
)

// showEvery is how long changes are gathered into one update.
const showEvery = time.Second

func (ev *event) Apply(happened proto.Message, at machine.Moment) proto.Message {
	now := at.Wall.UnixMilli()
	defer ev.boundPauses(ev.PairMs, ev.ShowMs, at)
	switch e := happened.(type) {
	case *stored.Charter:
		ev.Phase, ev.Charter = open, e
	case *stored.Coded:
		ev.Code = e
	case *stored.Started:
		ev.applyStarted(e, now)
	case *stored.Ended:
		ev.applyEnded(e, now)
	case *stored.Shown:
		if e.Later {
			ev.showSoon(now)
			return nil
		}
	case *stored.PairingDue:
		ev.PairMs, ev.Pairing = 0, true
		return nil
	case *stored.TablesOpened:
		ev.Opened = e.Through
		return nil
	case *stored.TimeCalled:
		ev.Closed, ev.Called, ev.PairMs = true, e.Through, 0
		return nil
	case *stored.Swept:
		ev.applySwept(e)
		return nil
	case *stored.Expired:
		ev.State.Dead = true
		return nil
	default:
		ev.applyToField(happened, now)
		ev.ranked = nil
		ev.showSoon(now)
		return nil
	}
	ev.ranked, ev.ShowMs = nil, 0
	return ev.view()
}

func (ev *event) showSoon(now int64) { ev.ShowMs = cmp.Or(ev.ShowMs, now+showEvery.Milliseconds()) }

// applyToField applies the events that come in crowds, and are shown together.
func (ev *event) applyToField(happened proto.Message, now int64) {
	switch e := happened.(type) {
	case *stored.Entrant:
		known := ev.entrant(e.Player)
		if known == nil {
			known = &stored.Entrant{Player: e.Player, Rating: e.Rating}
			ev.numbers[e.Player], ev.Entrants = uint32(len(ev.Entrants)), append(ev.Entrants, known)
		}
		known.Fee, known.Withdrawn, known.Paused, known.Gone = known.Fee+e.Fee, false, false, false
		ev.Escrow += e.Fee
		ev.release(known, now)
	case *stored.Withdrew:
		ev.Entrants[e.Player].Gone = e.Gone
		ev.applyWithdrew(e.Player)
	case *stored.Paused:
		ev.Entrants[e.Player].Paused = e.Paused
		ev.release(ev.Entrants[e.Player], now)
	case *stored.Dealt:
		ev.Entrants, ev.Escrow = nil, 0
		ev.index()
	case *stored.Paired:
		ev.applyPaired(e)
	case *stored.Settled:
		ev.applySettled(e, now)
	default:
		panic(fmt.Sprintf("a tournament cannot apply a %T", happened))
	}
}

// release notes that a player may be free, which in an Arena brings a wave.
func (ev *event) release(e *stored.Entrant, now int64) {
	e.SinceMs = now
	if ev.format() == arenaFormat && ev.Phase == running && !ev.Closed {
		ev.PairMs = cmp.Or(ev.PairMs, now+int64(ev.rules().WaveMs))
	}
}

func (ev *event) applyWithdrew(number uint32) {
	e := ev.Entrants[number]
	if e.Withdrawn {
		return
	}
	ev.Escrow -= refundable(e)
	e.Fee, e.Withdrawn = e.Fee-refundable(e), true
	switch {
	case ev.Phase == open:
		ev.Entrants = slices.Delete(ev.Entrants, int(number), int(number)+1)
		ev.index()
	case ev.format() == sitAndGo:
		ev.Steps = append(ev.Steps, &stored.Step{Player: number})
	}
}

func (ev *event) applyStarted(e *stored.Started, now int64) {
	ev.Phase, ev.StartedMs, ev.Free = running, now, e.Free
	if ev.format() != arenaFormat {
		slices.SortStableFunc(ev.Entrants, func(a, b *stored.Entrant) int { return cmp.Compare(b.Rating, a.Rating) })
		ev.index()
	}
	if e.Free {
		ev.refundAll()
	}
	ev.Sweeping = ev.Sweeping || e.Early
}

func (ev *event) refundAll() {
	for _, e := range ev.Entrants {
		e.Refund, e.Fee = e.Refund+e.Fee, 0
	}
	ev.Sweeping, ev.Swept = true, 0
}

func (ev *event) applyPaired(e *stored.Paired) {
	ev.PairMs, ev.Pairing = 0, false
	if e.Byes != nil {
		ev.Rounds = append(ev.Rounds, e.Byes)
	}
	if ev.Boards == nil {
		ev.Boards = map[uint32]*stored.Board{}
	}
	for _, b := range e.Boards {
		ev.Games, ev.inPlay = ev.Games+1, ev.inPlay+1
		ev.Boards[ev.Games] = b
		for _, side := range ev.sides(b) {
			side.Game, side.Paired = ev.Games, true
		}
	}
}

func (ev *event) sides(b *stored.Board) [2]*stored.Entrant {
	return [2]*stored.Entrant{ev.Entrants[b.White], ev.Entrants[b.Black]}
}

func (ev *event) applySettled(e *stored.Settled, now int64) {
	b := ev.Boards[e.Game]
	b.Settled, b.Result = true, e.Result
	ev.inPlay--
	for i, side := range ev.sides(b) {
		if side.NoShows++; !absent(e.Result)[i] {
			side.NoShows = 0
		}
		side.Game = 0
		ev.release(side, now)
	}
	switch format := ev.format(); {
	case format == arenaFormat:
		delete(ev.Boards, e.Game)
		ev.score(b, e.Met)
	case format == sitAndGo && e.Result != noResult:
		ev.Steps = append(ev.Steps, &stored.Step{Game: e.Game})
	case format == swissFormat && ev.inPlay == 0:
		ev.PairMs = now + int64(ev.terms().BreakMs)
	}
}

func (ev *event) applyEnded(e *stored.Ended, now int64) {
	ev.Phase, ev.Ended, ev.EndedMs, ev.PairMs, ev.Pairing = finished, e, now, 0, false
	if e.Cancelled {
		ev.Phase = cancelled
	}
	if len(e.Prizes) > 0 {
		for i, entrant := range ev.Entrants {
			entrant.Fee, entrant.Prize, entrant.PrizeDue = 0, e.Prizes[uint32(i)], e.Prizes[uint32(i)]
		}
	}
	ev.refundAll()
}

func (ev *event) applySwept(e *stored.Swept) {
	for _, entrant := range ev.Entrants[ev.Swept:e.Before] {
		ev.Escrow -= entrant.Refund + entrant.PrizeDue
		entrant.Refund, entrant.PrizeDue = 0, 0
	}
	ev.Swept, ev.Sweeping = e.Before, int(e.Before) < len(ev.Entrants)
}
