package player

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"example.com/rookery/actors/internal/bounds"
	pb "example.com/rookery/protos/rookery/v1"
)

// Config holds what an operator may change. A zero field takes its default.
type Config struct {
	// DefaultTier is the membership of guests, and of accounts that were granted none.
	DefaultTier pb.Tier
	// WinningsCap is what the computer rooms pay above entries in a UTC day.
	WinningsCap int64
	// LeaveLimit games left within LeaveWindow pause rated pairing for LeavePause.
	LeaveLimit              int
	LeaveWindow, LeavePause time.Duration
	// KeepGuests is how long a guest's progress outlasts its last use.
	KeepGuests time.Duration
	// RoomXP is for beating the computer, from School to Beast. A draw and a loss
	// give these percentages of it.
	RoomXP                       [6]uint32
	DrawXPPercent, LossXPPercent uint32
	// CheckNickname, if set, may refuse the nickname of a sign-up. It is not asked
	// about the names that accounts have, or those that an operator gives.
	CheckNickname func(string) error
}

// DefaultConfig returns the settings of a public server.
func DefaultConfig() Config { return Config{}.filled() }

func (c Config) filled() Config {
	return Config{
		DefaultTier: cmp.Or(c.DefaultTier, pb.Tier_TIER_FREE),
		WinningsCap: cmp.Or(c.WinningsCap, 3000),
		LeaveLimit:  cmp.Or(c.LeaveLimit, 3),
		LeaveWindow: cmp.Or(c.LeaveWindow, time.Hour),
		LeavePause:  cmp.Or(c.LeavePause, 10*time.Minute),
		KeepGuests:  cmp.Or(c.KeepGuests, 180*day),

		RoomXP:        cmp.Or(c.RoomXP, [...]uint32{20, 35, 50, 65, 80, 95}),
		DrawXPPercent: cmp.Or(c.DrawXPPercent, 40),
		LossXPPercent: cmp.Or(c.LossXPPercent, 15),
		CheckNickname: c.CheckNickname,
	}
}

// Check reports a setting that cannot work.
func (c Config) Check() error {
	switch c = c.filled(); {
	case c.WinningsCap < 0 || c.LeaveLimit < 0 || c.LeaveWindow < 0 || c.LeavePause < 0:
		return errors.New("--winnings-cap, --leave-limit, --leave-window and --leave-pause cannot be negative")
	case c.KeepGuests < 2*day:
		return errors.New("--keep-guests must be at least 48h, since use is noted once a day")
	}
	return cmp.Or(
		bounds.Check("each of --room-xp", slices.Max(c.RoomXP[:]), 0, 10_000),
		bounds.Check("--room-draw-xp", c.DrawXPPercent, 1, 100),
		bounds.Check("--room-loss-xp", c.LossXPPercent, 1, 100),
	)
}
