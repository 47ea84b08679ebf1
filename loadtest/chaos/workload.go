package chaos

import (
	"fmt"
	"slices"
	"time"

	"example.com/rookery/loadtest"
	"example.com/rookery/loadtest/players"
	"example.com/rookery/loadtest/tables"
	"example.com/rookery/loadtest/tournaments"
	"example.com/rookery/loadtest/turbo"
)

// Scenarios are the load tests that can play beside the witnesses, in the order
// in which they are prepared. Tournaments start soonest after that.
var Scenarios = []string{"tables", "players", "turbo", "tournaments"}

// Workload makes the named scenarios. It is light: on a few cores, more would test only the time-outs.
func Workload(names []string, duration time.Duration) (parts []loadtest.Part, err error) {
	for _, name := range names {
		if !slices.Contains(Scenarios, name) {
			return nil, fmt.Errorf("--with: there is no scenario %q: name some of %v", name, Scenarios)
		}
	}
	for _, name := range Scenarios {
		part := loadtest.Part{Name: name}
		switch {
		case !slices.Contains(names, name):
			continue
		case name == "tables":
			part.Scenario, err = tables.New(tables.Config{Tables: 15, Variant: "all", Pace: 600 * time.Millisecond})
		case name == "players":
			part.Scenario, err = players.New(players.Config{Players: 12, Pace: 200 * time.Millisecond})
		case name == "turbo":
			// Outages lengthen the event by about the rest.
			part.Scenario, err = turbo.New(turbo.Config{
				Voters: 30, Window: 800 * time.Millisecond, Length: min(duration*2/3, turbo.MaxLength), Paid: true, Troubled: true,
			})
		case name == "tournaments":
			part.Scenario, err = tournaments.New(tournaments.Config{Players: 48, Pace: 400 * time.Millisecond})
		}
		if err != nil {
			return nil, err
		}
		parts = append(parts, part)
	}
	return parts, nil
}

// least is the traffic that a run needs for each ten seconds, by figure, for
// its verdict to mean something. A sound run has several times as much.
var least = map[string]int{
	"witness_moves": 10, "witness_wallet_changes": 10,
	"tables_plies": 20, "players_rated_games": 1, "turbo_counted": 10, "tournaments_arena_games": 1,
}
