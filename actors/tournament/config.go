package tournament

import (
	"cmp"
	"time"

	"example.com/rookery/actors/internal/bounds"
	"example.com/rookery/actors/tournament/internal/stored"
)

// Config holds what an operator may change. Start from [DefaultConfig], for
// which the zero Config stands. An event keeps to all but the last two as they
// were when it was made.
type Config struct {
	// WinPoints and DrawPoints are what a game scores in an Arena.
	WinPoints, DrawPoints uint32
	// Wave is how long an Arena gathers free players, so that two who have just
	// met find others.
	Wave time.Duration
	// ShortDrawMoves is the length up to which an agreed draw does not count there.
	ShortDrawMoves uint32
	// ShortArena is the longest in which a prize needs two games, not three.
	ShortArena time.Duration
	// DeciderPercent is Black's share of White's time in a knockout's decider.
	DeciderPercent uint32
	// NoShowLimit games missed in a row withdraw a player from a Swiss. 0 is never.
	NoShowLimit uint32
	// QueueWait is how long a player stays in a queue that does not fill.
	QueueWait time.Duration
	// Keep is how long an event is stored after its end.
	Keep time.Duration
}

// DefaultConfig returns the settings of a public server.
func DefaultConfig() Config {
	return Config{
		WinPoints: 2, DrawPoints: 1, Wave: 2 * time.Second, ShortDrawMoves: 10, ShortArena: 15 * time.Minute,
		DeciderPercent: 80, NoShowLimit: 2, QueueWait: 30 * time.Minute, Keep: 90 * day,
	}
}

func (c Config) filled() Config { return cmp.Or(c, DefaultConfig()) }

// Check reports a setting that cannot work.
func (c Config) Check() error {
	c = c.filled()
	return cmp.Or(
		bounds.Check("--arena-win-points", c.WinPoints, 1, 100),
		bounds.Check("--arena-draw-points", c.DrawPoints, 0, c.WinPoints),
		bounds.Check("--arena-wave", c.Wave, 100*time.Millisecond, time.Minute),
		bounds.Check("--arena-short-draw", c.ShortDrawMoves, 0, 100),
		bounds.Check("--short-arena", c.ShortArena, 0, longestArena),
		bounds.Check("--decider-time", c.DeciderPercent, 10, 100),
		bounds.Check("--swiss-no-shows", c.NoShowLimit, 0, mostRounds),
		bounds.Check("--queue-time", c.QueueWait, time.Second, longestNotice),
		bounds.Check("--keep-tournaments", c.Keep, time.Hour, 3650*day),
	)
}

// usualRules serve an event that has stored none.
var usualRules = DefaultConfig().rules()

func (c Config) rules() *stored.Rules {
	return &stored.Rules{
		WinPoints: c.WinPoints, DrawPoints: c.DrawPoints, WaveMs: millis(c.Wave), ShortArenaMs: millis(c.ShortArena),
		DeciderPercent: c.DeciderPercent, NoShowLimit: c.NoShowLimit, ShortDrawMoves: c.ShortDrawMoves,
	}
}
