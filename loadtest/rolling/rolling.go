// Package rolling is the load test of maintenance. Under games and votes it
// restarts every node in turn, adds two, and takes the two oldest away.
package rolling

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"time"

	"example.com/rookery/loadtest"
	"example.com/rookery/loadtest/local"
	"example.com/rookery/loadtest/tables"
	"example.com/rookery/loadtest/turbo"
)

const (
	// fewestNodes keep a quorum while one restarts.
	fewestNodes = 3
	// growth is how many nodes come and go.
	growth = 2

	movePace   = 250 * time.Millisecond
	voteWindow = time.Second
)

// Config holds the scenario's settings.
type Config struct {
	Tables, Voters int
	// From is the program on which the cluster starts, if not this one.
	From string
}

// Scenario is the tables and turbo scenarios, with an operator at work beside them.
type Scenario struct {
	loadtest.Scenario
	from     string
	operator operator
}

// New returns the scenario, which must Configure its run.
func New(config Config) (*Scenario, error) {
	games, err := tables.New(tables.Config{Tables: config.Tables, Variant: "standard", Pace: movePace})
	if err != nil {
		return nil, err
	}
	votes, err := turbo.New(turbo.Config{Voters: config.Voters, Window: voteWindow})
	if err != nil {
		return nil, err
	}
	s := &Scenario{Scenario: loadtest.Together(loadtest.Part{Name: "tables", Scenario: games}, loadtest.Part{Name: "turbo", Scenario: votes})}
	if config.From != "" {
		if s.from, err = exec.LookPath(config.From); err != nil {
			return nil, fmt.Errorf("--from: %w", err)
		}
	}
	return s, nil
}

// Configure checks a run's settings, and has its cluster start on the other program.
func (s *Scenario) Configure(c *loadtest.Config) error {
	switch {
	case len(c.URLs) > 0:
		return errors.New("rolling takes no --url: a load test restarts only nodes that it started")
	case c.Kill > 0:
		return errors.New("rolling takes no --kill: a death beside a restart would leave no quorum")
	case c.Nodes < fewestNodes || c.Nodes > local.MaxNodes-growth:
		return fmt.Errorf("--nodes must be %d to %d, not %d", fewestNodes, local.MaxNodes-growth, c.Nodes)
	}
	s.operator.binary = c.Binary
	if s.from != "" {
		c.Rig = func(own *local.Config) { own.Binary = s.from }
	}
	return nil
}

// Prepare implements loadtest.Scenario.
func (s *Scenario) Prepare(ctx context.Context, run *loadtest.Run) error {
	s.operator.run = run
	return s.Scenario.Prepare(ctx, run)
}

// Play spreads the operator's steps over the first two thirds of the traffic.
func (s *Scenario) Play(ctx context.Context) {
	o, began, played := &s.operator, time.Now(), make(chan struct{})
	go func() {
		defer close(played)
		s.Scenario.Play(ctx)
	}()
	defer func() { <-played }()
	steps := o.steps()
	for i, step := range steps {
		if !loadtest.Sleep(ctx, began.Add(o.run.Duration*2/3*time.Duration(i+1)/time.Duration(len(steps)))) {
			return
		}
		patient, cancel := context.WithTimeout(ctx, 2*loadtest.Patience)
		err := step(patient)
		if cancel(); err != nil {
			o.run.Error(err)
			return
		}
	}
	// Tables and rounds that are under way go on for a little, which proves less.
	if took := time.Since(began); took > o.run.Duration {
		o.run.Error(fmt.Errorf("the steps took %v, so the last had no traffic; raise --duration", took.Round(time.Second)))
	}
}

// Verify implements loadtest.Scenario.
func (s *Scenario) Verify(ctx context.Context) loadtest.Findings {
	found := s.Scenario.Verify(ctx)
	found.Figures = append(s.operator.figures(), found.Figures...)
	return found
}
