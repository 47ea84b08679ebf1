package main

import (
	"github.com/spf13/pflag"

	"example.com/rookery/actors/pool"
	"example.com/rookery/actors/seeker"
	"example.com/rookery/actors/table"
)

func (s *settings) bindTables(f *pflag.FlagSet) {
	a := &s.actors
	a.Tables = table.DefaultConfig()
	t := &a.Tables
	f.DurationVar(&t.FirstMove, "first-move-time", t.FirstMove, "time for each side's first move in live chess")
	f.DurationVar(&t.Absence, "absence-time", t.Absence, "time away from a live game that loses it")
	f.DurationVar(&t.Grace, "stand-in-time", t.Grace, "time away from a Stressed table before the computer stands in")
	f.DurationVar(&t.OutageCredit, "outage-credit", t.OutageCredit, "most time that a clock is held for a player whose gateway failed")
	f.DurationVar(&t.LagQuota, "lag-quota", t.LagQuota, "most network lag that a chess player can have in hand")
	f.DurationVar(&t.QuickFill, "quick-fill-time", t.QuickFill, "wait at a quick table of three or four before computers fill it")
	f.DurationVar(&t.QuickWait, "quick-wait-time", t.QuickWait, "wait at a quick table for two before it is cancelled")
	f.DurationVar(&t.Invitation, "invitation-time", t.Invitation, "wait at a private table before it is cancelled")
	f.DurationVar(&t.Idle, "idle-time", t.Idle, "time without a move that cancels a game with no clock")
	f.DurationVar(&t.Rematch, "rematch-time", t.Rematch, "time after a game in which a rematch can be agreed")
	f.DurationVar(&t.Keep, "keep-games", t.Keep, "time for which a finished game between guests is stored")
	f.DurationVar(&t.KeepCancelled, "keep-cancelled", t.KeepCancelled, "time for which a table with no result is stored")
	f.Uint32Var(&t.DrawOffers, "draw-offers", t.DrawOffers, "`number` of draws that a player may offer in a game, up to 100")
	f.IntVar(&t.HastyMoves, "hasty-moves", t.HastyMoves, "`moves` within which a resigned game gives no XP, up to 100")
	f.DurationVar(&t.RoomClock, "room-clock", t.RoomClock, "shortest clock in a computer room that pays")
	refuseZero(f)
}

func (s *settings) bindComputer(f *pflag.FlagSet) {
	a := &s.actors
	f.StringVar(&a.Stockfish, "stockfish", "", "Stockfish's `program`, or \"none\" (default: look for it)")
	f.IntVar(&a.Searches, "searches", 0, "computer moves that each engine works on at once (default half the processors)")
}

func (s *settings) bindPairing(f *pflag.FlagSet) {
	a := &s.actors
	a.Range, a.Seekers = pool.DefaultRange(), seeker.DefaultTimers()
	f.IntVar(&a.Range.Start, "seek-range", a.Range.Start, "rating `points` within which a new seek is paired")
	f.IntVar(&a.Range.Widening, "seek-widening", a.Range.Widening, "`points` that each second of waiting adds to that")
	f.DurationVar(&a.Seekers.Grace, "seek-grace", a.Seekers.Grace, "time for which a seek or challenge outlives its player's last watch")
	f.DurationVar(&a.Seekers.Challenge, "challenge-time", a.Seekers.Challenge, "time for which a challenge to a live game stands")
	f.DurationVar(&a.Seekers.Correspondence, "correspondence-seek-time", a.Seekers.Correspondence, "time for which a correspondence seek or challenge stands, with its player there or not")
	refuseZero(f)
}
