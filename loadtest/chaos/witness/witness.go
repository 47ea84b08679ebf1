// Package witness is the part of a chaos run whose every request is recorded.
// Several sessions, on different nodes, race for each of a few tables and
// wallets, and the checkers then judge what they were told.
package witness

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"sync"
	"time"

	"example.com/rookery/loadtest"
	"example.com/rookery/loadtest/chaos/check"
	"example.com/rookery/loadtest/internal/testbed"
)

const (
	tablesAtOnce, walletsAtOnce = 3, 3
	// UsualPace keeps the histories busy.
	UsualPace = 200 * time.Millisecond
	// checkTime is how long the search for an order of one history may take.
	checkTime = 20 * time.Second
)

// Scenario implements loadtest.Scenario.
type Scenario struct {
	Cluster testbed.Cluster
	// Pace is the mean time between one session's requests.
	Pace time.Duration
	// Outages returns the times at which no node could run, from Began.
	Outages func() []check.Span
	// Began is the time from which histories count.
	Began time.Time
	// Patient sessions wait for each answer, so that a long stall shows in full.
	Patient bool

	run *loadtest.Run

	mu      sync.Mutex
	tables  []*table
	wallets []*wallet
}

// Prepare has nothing to do: each table and wallet brings its own clients.
func (s *Scenario) Prepare(_ context.Context, run *loadtest.Run) error {
	s.run = run
	return nil
}

// Play goes from one table or wallet to the next, as short histories are quick to check.
func (s *Scenario) Play(ctx context.Context) {
	until := time.Now().Add(s.run.Duration)
	var all sync.WaitGroup
	for i := range tablesAtOnce + walletsAtOnce {
		play, random := s.playTable, s.run.Random(-100-i)
		if i >= tablesAtOnce {
			play = s.playWallet
		}
		all.Go(func() {
			for time.Now().Before(until) && ctx.Err() == nil {
				if err := play(ctx, random, until); err != nil {
					s.run.Error(fmt.Errorf("witness %d: %w", i, err))
					return
				}
			}
		})
	}
	all.Wait()
}

// Target is any node.
func (*Scenario) Target() string { return "" }

// MidPlay is always true.
func (*Scenario) MidPlay() bool { return true }

// Verify ends each history with a read, and has the checkers judge it.
func (s *Scenario) Verify(ctx context.Context) loadtest.Findings {
	var moves, changes tally
	var acrossOutages, timedMoves int
	var found []check.Violation
	for _, t := range s.tables {
		held, err := t.readAgain(ctx, s)
		if err != nil {
			s.run.Error(err)
			break
		}
		charges, tested := check.Clock(t.Name, t.History, t.Watchers, s.Outages())
		found = append(found, check.Table(t.Name, t.History, checkTime)...)
		found = append(found, check.Stream(t.Name, t.Watchers, held)...)
		found, acrossOutages = append(found, charges...), acrossOutages+tested
		charges, tested = check.Thinking(t.Name, t.History, t.Watchers, s.run.OwnLag())
		found, timedMoves = append(found, charges...), timedMoves+tested
		for _, op := range t.History {
			moves.add(op.Call, op.Action != "")
		}
	}
	for _, w := range s.wallets {
		if err := w.readAgain(ctx, s); err != nil {
			s.run.Error(err)
			break
		}
		found = append(found, check.Wallet(w.Name, w.History, checkTime)...)
		for _, op := range w.History {
			changes.add(op.Call, op.Deed != check.Read)
		}
	}
	for _, v := range found {
		s.run.Error(v)
	}
	return loadtest.Findings{Figures: []loadtest.Figure{
		{Name: "requests", Value: moves.requests + changes.requests},
		{Name: "moves", Value: moves.done},
		{Name: "wallet_changes", Value: changes.done},
		{Name: "timed_out", Value: moves.unknown + changes.unknown},
		{Name: "turns_in_outages", Value: acrossOutages},
		{Name: "moves_timed", Value: timedMoves},
	}}
}

// tally counts requests, and what became of those that write.
type tally struct{ requests, done, unknown int }

func (t *tally) add(c check.Call, writes bool) {
	t.requests++
	switch {
	case writes && c.Outcome == check.Done:
		t.done++
	case writes && c.Outcome == check.Unknown:
		t.unknown++
	}
}

// Save writes every history to a file, as JSON.
func (s *Scenario) Save(path string) error {
	text, err := json.Marshal(map[string]any{"Began": s.Began, "Outages": s.Outages(), "Tables": s.tables, "Wallets": s.wallets})
	if err != nil {
		return err
	}
	return os.WriteFile(path, text, 0o600)
}

// race has each session take turns, at its own pace, while they return true.
func race(ctx context.Context, sessions []*session, until time.Time, turn func(*session) bool) {
	var all sync.WaitGroup
	for _, c := range sessions {
		all.Go(func() {
			for loadtest.Sleep(ctx, time.Now().Add(c.think())) && time.Now().Before(until) {
				if !turn(c) {
					return
				}
			}
		})
	}
	all.Wait()
}

func (c *session) think() time.Duration {
	return time.Duration(c.random.Int64N(int64(2 * c.scenario.Pace)))
}
