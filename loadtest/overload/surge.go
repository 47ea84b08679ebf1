package overload

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"example.com/rookery/gateway/client"
	"example.com/rookery/loadtest"
	"example.com/rookery/loadtest/tables"
)

// lanes is how many requests each client of a surge keeps in flight: all that it may.
const lanes = 15

// SurgeConfig holds the settings of a surge.
type SurgeConfig struct {
	// Clients make tables and moves as fast as they are answered.
	Clients int
	// Tables are played meanwhile by people, who are the ones measured.
	Tables int
}

type surge struct {
	crowd
	config SurgeConfig
	people loadtest.Scenario
	games  [][]*game // by lane
}

// Surge returns the scenario that offers a cluster more than it can take.
func Surge(config SurgeConfig) (loadtest.Scenario, error) {
	if config.Clients < 1 || config.Tables < 1 {
		return nil, fmt.Errorf("--clients (%d) and --tables (%d) must be positive", config.Clients, config.Tables)
	}
	people, err := tables.New(tables.Config{Tables: config.Tables, Variant: "standard", Pace: 500 * time.Millisecond})
	return &surge{config: config, people: people}, err
}

func (s *surge) Prepare(ctx context.Context, run *loadtest.Run) (err error) {
	if err := s.people.Prepare(ctx, run); err != nil {
		return err
	}
	if err := s.connect(ctx, run, s.config.Clients); err != nil {
		return err
	}
	s.before, err = s.count(ctx)
	return err
}

func (s *surge) Play(ctx context.Context) {
	surging, cancel := context.WithTimeout(ctx, s.run.Duration)
	defer cancel()
	var all sync.WaitGroup
	s.games = make([][]*game, lanes*len(s.clients))
	for lane := range s.games {
		all.Go(func() {
			if err := s.press(surging, lane, s.clients[lane%len(s.clients)]); surging.Err() == nil {
				s.run.Error(err)
			}
		})
	}
	s.people.Play(ctx)
	all.Wait()
}

// press plays one game after another with no pause, until something fails.
func (s *surge) press(ctx context.Context, lane int, player *client.Client) error {
	for {
		g, err := open(ctx, player, true)
		if err != nil {
			return err
		}
		s.games[lane] = append(s.games[lane], g)
		for range script {
			if err := g.move(ctx, player); err != nil {
				return err
			}
		}
	}
}

func (s *surge) Verify(ctx context.Context) loadtest.Findings {
	games, moves := slices.Concat(s.games...), 0
	for _, g := range games {
		moves += g.acked
	}
	found, after := s.verify(ctx, games)
	if after != nil && after[busyMetric] == s.before[busyMetric] {
		s.run.Error(errors.New("no node answered BUSY, so the cluster was not overloaded: raise --clients"))
	}
	people := s.people.Verify(ctx)
	found.Lost, found.Doubled = found.Lost+people.Lost, found.Doubled+people.Doubled
	found.Figures = append(found.Figures, loadtest.Figure{Name: "surge_tables", Value: len(games)}, loadtest.Figure{Name: "surge_moves", Value: moves})
	return found
}
