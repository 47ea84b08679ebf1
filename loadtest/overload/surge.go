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
	people []pair
	games  [][]*game // by lane
}

// Surge returns the scenario that offers a cluster more than it can take.
func Surge(config SurgeConfig) (loadtest.Scenario, error) {
	if config.Clients < 1 || config.Tables < 1 {
		return nil, fmt.Errorf("--clients (%d) and --tables (%d) must be positive", config.Clients, config.Tables)
	}
	return &surge{config: config}, nil
}

func (s *surge) Prepare(ctx context.Context, run *loadtest.Run) error {
	people, err := run.Connect(ctx, 2*s.config.Tables)
	if err != nil {
		return err
	}
	if s.people, err = seat(ctx, people); err != nil {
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
	for _, p := range s.people {
		all.Go(func() { s.playOn(ctx, p) })
	}
	s.games = make([][]*game, lanes*len(s.clients))
	for lane := range s.games {
		all.Go(func() {
			if err := s.press(surging, lane, s.clients[lane%len(s.clients)]); surging.Err() == nil {
				s.run.Error(err)
			}
		})
	}
	all.Wait()
}

// playOn spreads the script over the run, and makes one move however late it is.
func (s *surge) playOn(ctx context.Context, p pair) {
	end, think := time.Now().Add(s.run.Duration), s.run.Duration/time.Duration(len(script))
	for range script {
		due := time.Now().Add(think)
		loadtest.Sleep(ctx, due)
		if err := p.step(ctx, s.run, due); err != nil {
			s.run.Error(err)
			return
		}
		if time.Now().After(end) {
			return
		}
	}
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
	found, after := s.verify(ctx, slices.Concat(games, rise(s.people)))
	if after != nil && after[busyMetric] == s.before[busyMetric] {
		s.run.Error(errors.New("no node answered BUSY, so the cluster was not overloaded: raise --clients"))
	}
	found.Figures = append(found.Figures, loadtest.Figure{Name: "surge_tables", Value: len(games)}, loadtest.Figure{Name: "surge_moves", Value: moves})
	return found
}
