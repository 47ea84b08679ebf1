package main

import (
	"github.com/spf13/pflag"

	"example.com/rookery/actors/player"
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
	f.DurationVar(&p.KeepGuests, "keep-guests", p.KeepGuests, "time for which a guest's progress outlasts its last use")
}
