package overload

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"example.com/rookery/loadtest"
)

// rest lets the sockets last long enough for clients to redial with no pause.
const rest = 1500 * time.Millisecond

type reconnect struct {
	crowd
	size   int
	pairs  []pair
	backIn []time.Duration // for each storm
}

// Reconnect returns the scenario in which this many clients, all in games, lose
// their connections in the same instant.
func Reconnect(clients int) (loadtest.Scenario, error) {
	if clients < 2 || clients%2 != 0 {
		return nil, fmt.Errorf("--clients must be even and at least 2, not %d", clients)
	}
	return &reconnect{size: clients}, nil
}

func (r *reconnect) Prepare(ctx context.Context, run *loadtest.Run) (err error) {
	if err := r.connect(ctx, run, r.size); err != nil {
		return err
	}
	run.Logf("seating them at %d tables", r.size/2)
	if r.pairs, err = seat(ctx, r.clients); err != nil {
		return err
	}
	r.before, err = r.count(ctx)
	return err
}

func (r *reconnect) Play(ctx context.Context) {
	end := time.Now().Add(r.run.Duration)
	for range len(script) / 2 {
		if !loadtest.Sleep(ctx, time.Now().Add(rest)) {
			return
		}
		if err := r.storm(ctx); err != nil {
			r.run.Error(err)
			return
		}
		if time.Now().After(end) {
			return
		}
	}
}

// storm breaks every connection, and waits until each player has made a move and seen one.
func (r *reconnect) storm(ctx context.Context) error {
	began := time.Now()
	// Each close waits for its reader, so in turn they would take many seconds.
	var all sync.WaitGroup
	for _, line := range r.lines {
		all.Go(func() { line.Drop(0) })
	}
	all.Wait()
	failures := make([]error, len(r.pairs))
	for n, p := range r.pairs {
		all.Go(func() {
			if failures[n] = p.step(ctx, r.run, began); failures[n] == nil {
				failures[n] = p.step(ctx, r.run, began)
			}
		})
	}
	all.Wait()
	if failures = slices.DeleteFunc(failures, func(err error) bool { return err == nil }); len(failures) > 0 {
		return fmt.Errorf("at %d tables the players did not get back, such as: %w", len(failures), failures[0])
	}
	r.backIn = append(r.backIn, time.Since(began))
	return nil
}

func (r *reconnect) Verify(ctx context.Context) loadtest.Findings {
	found, _ := r.verify(ctx, rise(r.pairs))
	found.Figures = append(found.Figures,
		loadtest.Figure{Name: "clients", Value: r.size}, loadtest.Figure{Name: "storms", Value: len(r.backIn)},
		loadtest.Figure{Name: "all_back_ms", Value: slices.Max(append(r.backIn, 0)).Milliseconds()})
	return found
}
