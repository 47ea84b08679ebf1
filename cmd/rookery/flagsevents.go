package main

import (
	"time"

	"github.com/spf13/pflag"

	"example.com/rookery/actors/tournament"
	"example.com/rookery/actors/turbo"
)

func (s *settings) bindTournaments(f *pflag.FlagSet) {
	s.actors.Tournaments = tournament.DefaultConfig()
	t := &s.actors.Tournaments
	f.Uint32Var(&t.WinPoints, "arena-win-points", t.WinPoints, "`points` for a win in an Arena, 1 to 100")
	f.Uint32Var(&t.DrawPoints, "arena-draw-points", t.DrawPoints, "`points` for a draw, up to those for a win")
	f.DurationVar(&t.Wave, "arena-wave", t.Wave, "time for which an Arena gathers free players before it pairs them, 100ms to 1m")
	f.Uint32Var(&t.ShortDrawMoves, "arena-short-draw", t.ShortDrawMoves, "`moves` within which an agreed draw scores nothing in an Arena, up to 100")
	f.DurationVar(&t.ShortArena, "short-arena", t.ShortArena, "longest Arena in which a prize needs two games, not three")
	f.Uint32Var(&t.DeciderPercent, "decider-time", t.DeciderPercent, "`percent` of White's time that Black has in a knockout's decider, 10 to 100")
	f.Uint32Var(&t.NoShowLimit, "swiss-no-shows", t.NoShowLimit, "`games` missed in a row that withdraw a player from a Swiss; 0 for never")
	f.DurationVar(&t.QueueWait, "queue-time", t.QueueWait, "wait for a Sit & Go to fill before a player is refunded, up to a week")
	f.DurationVar(&t.Keep, "keep-tournaments", t.Keep, "time for which a finished tournament is stored, an hour to ten years")
}

func (s *settings) bindTurbo(f *pflag.FlagSet) {
	s.actors.Turbo = turbo.DefaultConfig()
	t := &s.actors.Turbo
	f.Var(list[time.Duration]{t.VoteTimes[:], time.ParseDuration}, "turbo-vote-times",
		"`times` to vote in the usual events of 5, 10, 15 and 30 minutes and the Marathon, 200ms (Marathon 1s) to 1m")
	f.DurationVar(&t.TopUpTime, "turbo-top-up-time", t.TopUpTime, "time to top up after a cut, 1s to 30m")
	f.Uint32Var(&t.FewestPlayers, "turbo-fewest-players", t.FewestPlayers, "`players` needed for two teams, 2 to 100")
	f.Uint32Var(&t.LateEntryPercent, "turbo-late-entry", t.LateEntryPercent, "`percent` of an event in which it takes late entries, 1 to 100")
	f.Uint32Var(&t.Margin, "turbo-margin", t.Margin, "`points` of agreement that a player may be below the team's average, up to 100")
	f.Uint32Var(&t.FirstCheck, "turbo-first-check", t.FirstCheck, "`move` at which a team is first checked, 10 to 1000")
	f.Uint32Var(&t.CheckEvery, "turbo-check-every", t.CheckEvery, "`moves` between later checks, 1 to 1000")
	f.Uint32Var(&t.MatchPoints, "turbo-match-points", t.MatchPoints, "`points` for a matched vote, up to 10")
	f.Uint32Var(&t.WinPoints, "turbo-win-points", t.WinPoints, "`points` for a game won, up to 50")
	f.Uint32Var(&t.DailyMatches, "turbo-daily-matches", t.DailyMatches, "matched `votes` that score in a day of the Marathon, 1 to 255")
	f.DurationVar(&t.Keep, "keep-rooms", t.Keep, "time for which a finished room is stored, an hour to a year")
}
