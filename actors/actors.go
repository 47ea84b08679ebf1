// Package actors wires every kind of actor to the host that they share.
package actors

import (
	"cmp"
	"log/slog"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"example.com/rookery/actors/backfill"
	"example.com/rookery/actors/code"
	"example.com/rookery/actors/eventfeed"
	"example.com/rookery/actors/internal/host"
	"example.com/rookery/actors/ladder"
	"example.com/rookery/actors/listing"
	"example.com/rookery/actors/names"
	"example.com/rookery/actors/player"
	"example.com/rookery/actors/pool"
	"example.com/rookery/actors/puzzles"
	"example.com/rookery/actors/quick"
	"example.com/rookery/actors/rating"
	"example.com/rookery/actors/reports"
	"example.com/rookery/actors/review"
	"example.com/rookery/actors/revocations"
	"example.com/rookery/actors/roster"
	"example.com/rookery/actors/rules"
	"example.com/rookery/actors/seeker"
	"example.com/rookery/actors/staff"
	"example.com/rookery/actors/table"
	"example.com/rookery/actors/tournament"
	"example.com/rookery/actors/turbo"
	"example.com/rookery/cluster"
)

// Config is what the kinds need from their node.
type Config struct {
	Log     *slog.Logger
	Metrics prometheus.Registerer
	// Tables has the settings of tables.
	Tables table.Config
	// Seekers has the time limits of seeks and challenges, and Range says whom a seek suits.
	Seekers seeker.Timers
	Range   pool.Range
	// Players has the settings of guests and accounts.
	Players player.Config
	// Ratings, Tournaments and Turbo have those of their kinds.
	Ratings     rating.Config
	Tournaments tournament.Config
	Turbo       turbo.Config
	// Reviews has the limits of game review.
	Reviews review.Config
	// Events has the settings of the event feed.
	Events eventfeed.Config
	// Searches is how many moves each engine works on at once. The default is
	// half the processors.
	Searches int
	// Stockfish is that engine's program, or NoStockfish. By default it is
	// looked for, and done without if it is not found.
	Stockfish string
}

// Check reports a setting that cannot work.
func (c Config) Check() error {
	return cmp.Or(c.Tables.Check(), c.Seekers.Check(), c.Range.Check(), c.Players.Check(), c.Ratings.Check(), c.Tournaments.Check(), c.Turbo.Check(), c.Events.Check())
}

// Start returns the activator of all kinds, and a function that ends the work
// which they run outside their turns.
func Start(c Config) (_ cluster.Activator, stop func(), err error) {
	if err := c.Check(); err != nil {
		return nil, nil, err
	}
	engines, stop, err := c.startEngines()
	if err != nil {
		return nil, nil, err
	}
	parked := promauto.With(c.Metrics).NewCounter(prometheus.CounterOpts{
		Name: "rookery_letters_parked_total",
		Help: "Messages between actors that could not be handled, and were kept.",
	})
	return host.New(c.Log, parked.Inc,
		table.Kind(c.Tables, engines),
		code.Kind(),
		quick.Kind(),
		listing.Kind(),
		puzzles.Kind(),
		rules.Kind(table.Rooms(c.Tables, engines, cmp.Or(c.Players.RoomXP, player.DefaultConfig().RoomXP))),
		player.Kind(c.Players),
		backfill.Kind(),
		eventfeed.Kind(c.Events, countEvents(c.Metrics)),
		names.Kind(),
		reports.Kind(),
		revocations.Kind(),
		staff.TokensKind(),
		staff.LogKind(),
		rating.Kind(c.Ratings),
		ladder.Kind(),
		seeker.Kind(c.Seekers),
		pool.Kind(c.Range),
		roster.Kind(),
		tournament.Kind(c.Tournaments),
		tournament.AgendaKind(c.Tournaments),
		tournament.TimetableKind(),
		turbo.Kind(c.Turbo, engines.BuiltIn),
		turbo.ScheduleKind(c.Turbo),
		review.Kind(c.Reviews, review.Engines(engines)),
		review.PgnKind(),
	), stop, nil
}
