// Package soak is the load test of a long life. Short games finish and are
// replaced at a steady rate, while it watches for anything that grows with them.
package soak

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"example.com/rookery/loadtest"
	"example.com/rookery/loadtest/local"
)

const (
	// fewestNodes keep a quorum while one restarts.
	fewestNodes = 3
	// A run has so many samples and restarts, evenly spaced, unless it is too
	// short to leave the pauses between them.
	samples, samplePause   = 180, time.Second
	restarts, restartPause = 12, 3 * time.Second
	// logEntries is short, so that the Raft logs are full within minutes.
	logEntries = "256"
)

// Config holds the scenario's settings.
type Config struct {
	// Each of the Tables starts a game once in Every, which lasts about a third of it.
	Tables int
	Every  time.Duration
}

// Scenario plays, measures the nodes, and restarts the last of them. A restart
// would hide a leak, so it is the others that are measured.
type Scenario struct {
	config Config
	run    *loadtest.Run
	began  time.Time

	live, finished atomic.Int64
	record         record
}

// New returns the scenario, which must Configure its run.
func New(config Config) (*Scenario, error) {
	if config.Tables < 1 || config.Every <= 0 {
		return nil, fmt.Errorf("--tables (%d) and --every (%v) must be positive", config.Tables, config.Every)
	}
	return &Scenario{config: config}, nil
}

// Configure checks a run's settings, and shortens its nodes' logs.
func (s *Scenario) Configure(c *loadtest.Config) error {
	switch {
	case len(c.URLs) > 0:
		return errors.New("soak takes no --url: a load test restarts only nodes that it started")
	case c.Kill > 0:
		return errors.New("soak takes no --kill: a death beside a restart would leave no quorum")
	case c.Nodes < fewestNodes:
		return fmt.Errorf("--nodes must be at least %d, not %d", fewestNodes, c.Nodes)
	}
	c.Rig = func(own *local.Config) { own.Flags = append(own.Flags, "--log-entries", logEntries) }
	return nil
}

// Prepare implements loadtest.Scenario.
func (s *Scenario) Prepare(_ context.Context, run *loadtest.Run) error {
	s.run = run
	return nil
}

// Play implements loadtest.Scenario.
func (s *Scenario) Play(ctx context.Context) {
	s.began = time.Now()
	var all sync.WaitGroup
	for i := range s.config.Tables {
		all.Go(func() { s.keepTable(ctx, i) })
	}
	nodes := s.run.Cluster().Nodes()
	steady, restarted := nodes[:len(nodes)-1], nodes[len(nodes)-1]
	all.Go(func() {
		s.repeat(ctx, samples, samplePause, func(ctx context.Context) error { return s.sample(ctx, steady) })
	})
	all.Go(func() {
		s.repeat(ctx, restarts, restartPause, func(ctx context.Context) error { return s.restart(ctx, restarted) })
	})
	all.Wait()
}

// repeat takes a step in the middle of each of so many equal parts of the run.
func (s *Scenario) repeat(ctx context.Context, parts int, shortest time.Duration, step func(context.Context) error) {
	part := max(s.run.Duration/time.Duration(parts), shortest)
	for at := part / 2; at < s.run.Duration && loadtest.Sleep(ctx, s.began.Add(at)); at += part {
		patient, cancel := context.WithTimeout(ctx, 2*loadtest.Patience)
		err := step(patient)
		if cancel(); err != nil {
			s.run.Error(err)
		}
	}
}

func (s *Scenario) now() moment {
	return moment{Seconds: time.Since(s.began).Round(time.Second).Seconds(), Live: s.live.Load(), Finished: s.finished.Load()}
}

// Target implements loadtest.Scenario. There is no kill to aim.
func (s *Scenario) Target() string { return "" }

// MidPlay implements loadtest.Scenario.
func (s *Scenario) MidPlay() bool { return false }

// Verify implements loadtest.Scenario.
func (s *Scenario) Verify(context.Context) loadtest.Findings {
	s.record.seconds = s.run.Duration.Seconds()
	for _, err := range s.record.judge() {
		s.run.Error(err)
	}
	return loadtest.Findings{Figures: append([]loadtest.Figure{{Name: "finished", Value: s.finished.Load()}}, s.record.figures()...)}
}
