package rating

import (
	"cmp"
	"time"

	"example.com/rookery/actors/internal/bounds"
	"example.com/rookery/actors/internal/glicko"
)

// Config holds the constants of Glicko-2 that an operator may change. Start
// from [DefaultConfig], for which the zero Config stands.
type Config struct {
	// Start, Deviation and Volatility are those of a player who has never played.
	Start, Deviation, Volatility float64
	// Tau limits how fast volatility changes.
	Tau float64
	// Provisional is the deviation above which a rating is provisional.
	Provisional float64
	// IdlePeriod without a game widens a deviation by one period's worth.
	IdlePeriod time.Duration
}

// DefaultConfig returns the settings of a public server, under which a settled
// rating is provisional again after about a year without a game.
func DefaultConfig() Config {
	return Config{Start: 1500, Deviation: 350, Volatility: 0.06, Tau: 0.5, Provisional: 110, IdlePeriod: 5 * 24 * time.Hour}
}

func (c Config) filled() Config { return cmp.Or(c, DefaultConfig()) }

// Check reports a setting that cannot work.
func (c Config) Check() error {
	c = c.filled()
	return cmp.Or(
		bounds.Check("--rating-start", c.Start, lowest, 3000),
		bounds.Check("--rating-deviation", c.Deviation, 50, 500),
		bounds.Check("--rating-volatility", c.Volatility, 0.01, 0.2),
		bounds.Check("--rating-tau", c.Tau, 0.2, 1.2),
		// Or a player who has never played would have a settled rating.
		bounds.Check("--provisional-deviation", c.Provisional, 30, c.Deviation-1),
		bounds.Check("--rating-period", c.IdlePeriod, time.Hour, 365*24*time.Hour),
	)
}

func (c Config) system() glicko.System {
	return glicko.System{Unknown: glicko.Rating{Value: c.Start, Deviation: c.Deviation, Volatility: c.Volatility}, Tau: c.Tau, Established: c.Provisional}
}
