package main

import (
	"github.com/spf13/pflag"

	"example.com/rookery/actors/eventfeed"
	"example.com/rookery/actors/player"
	"example.com/rookery/actors/rating"
)

func (s *settings) bindPlayers(f *pflag.FlagSet) {
	a := &s.actors
	a.Players = player.DefaultConfig()
	p := &a.Players
	f.Var((*tier)(&p.DefaultTier), "default-tier", "membership of guests, and of accounts that were granted none: free, pro or max")
	f.Int64Var(&p.WinningsCap, "winnings-cap", p.WinningsCap, "tokens that the computer rooms pay a player above entries in a UTC day")
	f.IntVar(&p.LeaveLimit, "leave-limit", p.LeaveLimit, "games left within --leave-window that pause a player's rated pairing")
	f.DurationVar(&p.LeaveWindow, "leave-window", p.LeaveWindow, "time for which a game that was left counts")
	f.DurationVar(&p.LeavePause, "leave-pause", p.LeavePause, "length of that pause")
	f.DurationVar(&p.KeepGuests, "keep-guests", p.KeepGuests, "time for which a guest's progress outlasts its last use, at least 48h")
	f.DurationVar(&a.Events.Keep, "keep-events", eventfeed.DefaultConfig().Keep, "time for which the event feed keeps finished games and changes to wallets")
	f.Var(list[uint32]{p.RoomXP[:], parseCount}, "room-xp", "XP for beating the computer: six `numbers`, from School to Beast")
	f.Uint32Var(&p.DrawXPPercent, "room-draw-xp", p.DrawXPPercent, "`percent` of that for a draw")
	f.Uint32Var(&p.LossXPPercent, "room-loss-xp", p.LossXPPercent, "`percent` of that for a loss")
	refuseZero(f)
}

func (s *settings) bindRatings(f *pflag.FlagSet) {
	s.actors.Ratings = rating.DefaultConfig()
	r := &s.actors.Ratings
	f.Float64Var(&r.Start, "rating-start", r.Start, "rating of a new player, 100 to 3000")
	f.Float64Var(&r.Deviation, "rating-deviation", r.Deviation, "its deviation, 50 to 500, which is also the widest")
	f.Float64Var(&r.Volatility, "rating-volatility", r.Volatility, "its volatility, 0.01 to 0.2")
	f.Float64Var(&r.Tau, "rating-tau", r.Tau, "Glicko-2's limit on how fast volatility changes, 0.2 to 1.2")
	f.Float64Var(&r.Provisional, "provisional-deviation", r.Provisional, "deviation above which a rating is provisional, from 30 to below --rating-deviation")
	f.DurationVar(&r.IdlePeriod, "rating-period", r.IdlePeriod, "idle time that widens a deviation by one period's worth, an hour to a year")
}
