package tournament

import (
	"cmp"
	"maps"
	"slices"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/actors/tournament/internal/arena"
	"example.com/rookery/actors/tournament/internal/stored"
	pb "example.com/rookery/protos/rookery/v1"
)

var arenaResults = [...]arena.Result{0, arena.WhiteWon, arena.Drawn, arena.BlackWon, arena.WhiteNoShow, arena.BlackNoShow, arena.BothNoShow}

func (ev *event) deadlineMs() int64 {
	return cmp.Or(ev.StartedMs, ev.Charter.StartsMs) + int64(ev.terms().LengthMs)
}

// arenaOf is the tally of some entrants.
func (ev *event) arenaOf(entrants []*stored.Entrant) *arena.Arena {
	rules := arena.Rules{Win: int(ev.rules().WinPoints), Draw: int(ev.rules().DrawPoints), Short: duration(ev.rules().ShortArenaMs)}
	a := &arena.Arena{Rules: rules, Length: duration(ev.terms().LengthMs), Players: make([]arena.Player, len(entrants))}
	for i, e := range entrants {
		if a.Players[i].Rating = int(e.Rating); e.Tally != nil {
			a.Players[i] = arena.Player{
				Rating: int(e.Rating), Points: int(e.Tally.Points), Wins: int(e.Tally.Wins), Draws: int(e.Tally.Draws), Losses: int(e.Tally.Losses),
				OpponentRatings: int(e.Tally.OpponentRatings), ColorDifference: int(e.Tally.ColorDifference),
				Paired: e.Tally.Paired, LastOpponent: int(e.Tally.LastOpponent), LastWhite: e.Tally.LastWhite,
			}
		}
	}
	return a
}

// score enters a game that has been judged to be in time. It looks at its two
// players alone, so that a result costs the same in any field.
func (ev *event) score(b *stored.Board, shortDraw bool) {
	result := arenaResults[b.Result]
	if shortDraw {
		result = arena.ShortDraw
	} else if b.Result == noResult {
		return
	}
	sides := ev.sides(b)
	a := ev.arenaOf(sides[:])
	sure(a.Record(arena.Game{White: 0, Black: 1}, result, 0))
	for i, opponent := range [2]uint32{b.Black, b.White} {
		p := a.Players[i]
		sides[i].Tally = &stored.Tally{
			Points: int32(p.Points), Wins: int32(p.Wins), Draws: int32(p.Draws), Losses: int32(p.Losses),
			OpponentRatings: int64(p.OpponentRatings), ColorDifference: int32(p.ColorDifference),
			Paired: true, LastOpponent: opponent, LastWhite: p.LastWhite,
		}
	}
}

func (ev *event) pairWave(t *machine.Turn) {
	var free []int
	for i, e := range ev.Entrants {
		// After an outage the wave may be overdue, and the deadline too.
		if e.Game == 0 && !e.Paused && !e.Withdrawn && t.Now.Wall.UnixMilli() < ev.deadlineMs() {
			free = append(free, i)
		}
	}
	slices.SortStableFunc(free, func(a, b int) int { return cmp.Compare(ev.Entrants[a].SinceMs, ev.Entrants[b].SinceMs) })
	wave := &stored.Paired{}
	for _, g := range sure(ev.arenaOf(ev.Entrants).Pair(free)) {
		wave.Boards = append(wave.Boards, &stored.Board{White: uint32(g.White), Black: uint32(g.Black)})
	}
	ev.pair(t, wave)
}

// callTime asks the tables that are still awaited how they stand. A result from
// just before the deadline may be on its way, and only its table knows.
func (ev *event) callTime(t *machine.Turn) {
	awaited := slices.DeleteFunc(slices.Sorted(maps.Keys(ev.Boards)), func(number uint32) bool { return number <= ev.Called })
	through := ev.Games
	if len(awaited) > stride {
		awaited, through = awaited[:stride], awaited[stride-1]
	}
	for _, number := range awaited {
		t.Send(tableID(ev.tableOf(number)), &mail.CallTime{})
	}
	t.Emit(&stored.TimeCalled{Through: through})
	if ev.inPlay == 0 {
		ev.finish(t, &stored.Ended{})
	}
}

func (ev *event) arenaStandings() (lines []*pb.Entrant) {
	a := ev.arenaOf(ev.Entrants)
	for _, number := range a.Standings() {
		p, line := a.Players[number], ev.line(number, len(lines)+1)
		line.Points, line.Played, line.Performance = float64(p.Points), uint32(p.Played()), int32(p.Performance())
		lines = append(lines, line)
	}
	return lines
}
