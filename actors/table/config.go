package table

import (
	"cmp"
	"errors"
	"time"

	"example.com/rookery/actors/internal/bounds"
)

// Config holds what an operator may change. A zero field takes its default. A
// table keeps to the first seven as they were when it was made.
type Config struct {
	// DrawOffers is how many draws a seat may offer in a game. The default is 3.
	DrawOffers uint32
	// FirstMove is the time for each side's first move in live chess between
	// people, after which the game is cancelled. The default is 30 s.
	FirstMove time.Duration
	// Absence is how long a player may be away from live chess or Chesstalt
	// before their side loses. The default is 60 s.
	Absence time.Duration
	// Grace is how long a player may be away before the computer stands in at a
	// Stressed table, or their seat at a waiting quick table is freed. The
	// default is 5 s.
	Grace time.Duration
	// OutageCredit is the most time, on one move, for which the clock is held
	// while a failed node keeps the player away. The default is 30 s, since a
	// client may take two heartbeats to leave a silent node.
	OutageCredit time.Duration
	// QuickFill is the wait at a quick table of three or four, after which the
	// computer takes the empty seats. The default is 15 s.
	QuickFill time.Duration
	// QuickWait is the wait at a quick table for two, after which it is
	// cancelled. The default is 10 min.
	QuickWait time.Duration
	// LagQuota is the most lag that a chess player can have in hand to be
	// credited. Each move earns a tenth of it back. The default is 1 s.
	LagQuota time.Duration
	// Invitation is how long a private table waits for its game to start. The
	// default is 2 h; correspondence waits for one move's allowance if longer.
	Invitation time.Duration
	// Idle is how long a game may go without a move, when no clock would end it,
	// before it is cancelled. The default is 7 days.
	Idle time.Duration
	// Rematch is how long after a game a rematch can be agreed. The default is
	// 10 min.
	Rematch time.Duration
	// Keep is how long a finished game with no account in it is stored. The
	// default is 30 days.
	Keep time.Duration
	// KeepCancelled is how long a table with no result is stored. The default is 1 h.
	KeepCancelled time.Duration
	// HastyMoves is the length up to which a resigned game gives no XP. The
	// default is 5.
	HastyMoves int
	// RoomClock is the shortest clock in a computer room that pays, where a
	// shorter one would leave the engine no time to think. The default is 1 min.
	RoomClock time.Duration
	// Site is the Site tag of PGN. The default is "Rookery".
	Site string
	// OnDevice is for tables that run on a player's own device. There a guest has
	// a practice rating too, and a rematch is named with [DevicePrefix].
	OnDevice bool
}

// DevicePrefix begins the name of each table and room on a device, and of none in a cluster.
const DevicePrefix = "device-"

// DefaultConfig returns the defaults.
func DefaultConfig() Config { return Config{}.filled() }

func (c Config) filled() Config {
	return Config{
		Site:          cmp.Or(c.Site, "Rookery"),
		FirstMove:     cmp.Or(c.FirstMove, 30*time.Second),
		Absence:       cmp.Or(c.Absence, time.Minute),
		Grace:         cmp.Or(c.Grace, 5*time.Second),
		OutageCredit:  cmp.Or(c.OutageCredit, 30*time.Second),
		QuickFill:     cmp.Or(c.QuickFill, 15*time.Second),
		QuickWait:     cmp.Or(c.QuickWait, 10*time.Minute),
		LagQuota:      cmp.Or(c.LagQuota, time.Second),
		Invitation:    cmp.Or(c.Invitation, 2*time.Hour),
		Idle:          cmp.Or(c.Idle, 7*day),
		Rematch:       cmp.Or(c.Rematch, 10*time.Minute),
		Keep:          cmp.Or(c.Keep, 30*day),
		KeepCancelled: cmp.Or(c.KeepCancelled, time.Hour),
		DrawOffers:    cmp.Or(c.DrawOffers, 3),
		HastyMoves:    cmp.Or(c.HastyMoves, 5),
		RoomClock:     cmp.Or(c.RoomClock, time.Minute),
		OnDevice:      c.OnDevice,
	}
}

// Check refuses settings that no table could keep to.
func (c Config) Check() error {
	if min(c.FirstMove, c.Absence, c.Grace, c.OutageCredit, c.QuickFill, c.QuickWait,
		c.LagQuota, c.Invitation, c.Idle, c.Rematch, c.Keep, c.KeepCancelled) < 0 {
		return errors.New("a table's timers cannot be negative")
	}
	c = c.filled()
	return cmp.Or(
		bounds.Check("--draw-offers", c.DrawOffers, 1, 100),
		bounds.Check("--hasty-moves", c.HastyMoves, 1, 100),
		bounds.Check("--room-clock", c.RoomClock, time.Second, longestBase),
	)
}

const (
	day = 24 * time.Hour
	// actionLimit is the length at which a game is drawn.
	actionLimit = 2000
)
