package turbo

import (
	"cmp"
	"time"

	"example.com/rookery/actors/internal/bounds"
	pb "example.com/rookery/protos/rookery/v1"
)

// marathon is its place in Config.VoteTimes.
const marathon = 4

// Config holds what an operator may change. Start from [DefaultConfig], for
// which the zero Config stands. A room keeps to all but Keep as they were when
// it was made.
type Config struct {
	// VoteTimes are those of the usual events of 5, 10, 15 and 30 minutes, and
	// of the Marathon. The first serves any other room that names none.
	VoteTimes [marathon + 1]time.Duration
	// TopUpTime and FewestPlayers serve the events whose terms leave them out.
	TopUpTime     time.Duration
	FewestPlayers uint32
	// These are as in [pb.TurboRules].
	Margin, FirstCheck, CheckEvery       uint32
	MatchPoints, WinPoints, DailyMatches uint32
	LateEntryPercent                     uint32
	// Keep is how long a finished room can still be looked at.
	Keep time.Duration
}

// DefaultConfig returns the settings of a public server.
func DefaultConfig() Config {
	return Config{
		VoteTimes: [...]time.Duration{5 * time.Second, 8 * time.Second, 10 * time.Second, 15 * time.Second, time.Minute},
		TopUpTime: 30 * time.Second, FewestPlayers: 4, LateEntryPercent: 20,
		Margin: 5, FirstCheck: 10, CheckEvery: 5,
		MatchPoints: 1, WinPoints: 5, DailyMatches: 100,
		Keep: day,
	}
}

func (c Config) filled() Config { return cmp.Or(c, DefaultConfig()) }

// Check reports a setting that cannot work.
func (c Config) Check() error {
	c = c.filled()
	for _, window := range c.VoteTimes {
		if err := bounds.Check("each of --turbo-vote-times", window, shortestWindow, longestWindow); err != nil {
			return err
		}
	}
	return cmp.Or(
		bounds.Check("the last of --turbo-vote-times", c.VoteTimes[marathon], shortestMarathonWindow, longestWindow),
		bounds.Check("--turbo-top-up-time", c.TopUpTime, time.Second, 30*time.Minute),
		bounds.Check("--turbo-fewest-players", c.FewestPlayers, 2, highestFewest),
		bounds.Check("--turbo-late-entry", c.LateEntryPercent, 1, 100),
		bounds.Check("--turbo-margin", c.Margin, 0, 100),
		bounds.Check("--turbo-first-check", c.FirstCheck, pb.MovesToBeChecked, 1000),
		bounds.Check("--turbo-check-every", c.CheckEvery, 1, 1000),
		// Standings are sorted by counting, so points must stay small.
		bounds.Check("--turbo-match-points", c.MatchPoints, 0, 10),
		bounds.Check("--turbo-win-points", c.WinPoints, 0, 50),
		bounds.Check("--turbo-daily-matches", c.DailyMatches, 1, 255),
		bounds.Check("--keep-rooms", c.Keep, time.Hour, 365*day),
	)
}

// usualRules serve a room that has stored none.
var usualRules = DefaultConfig().rules()

func (c Config) rules() *pb.TurboRules {
	return &pb.TurboRules{
		Margin: c.Margin, FirstCheck: c.FirstCheck, CheckEvery: c.CheckEvery, LateEntryPercent: c.LateEntryPercent,
		MatchPoints: c.MatchPoints, WinPoints: c.WinPoints, DailyMatches: c.DailyMatches,
	}
}
