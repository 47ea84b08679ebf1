package overload

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"example.com/rookery/gateway/client"
	"example.com/rookery/loadtest"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

// rest lets the sockets last long enough for clients to redial with no pause.
const rest = 1500 * time.Millisecond

type reconnect struct {
	crowd
	size    int
	games   []*game          // the nth is between clients 2n and 2n+1
	streams []*client.Stream // by client
	backIn  []time.Duration  // for each storm
}

// Reconnect returns the scenario in which this many clients, all in games, lose
// their connections in the same instant.
func Reconnect(clients int) (loadtest.Scenario, error) {
	if clients < 2 || clients%2 != 0 {
		return nil, fmt.Errorf("--clients must be even and at least 2, not %d", clients)
	}
	return &reconnect{size: clients, games: make([]*game, clients/2), streams: make([]*client.Stream, clients)}, nil
}

func (r *reconnect) Prepare(ctx context.Context, run *loadtest.Run) (err error) {
	if err := r.connect(ctx, run, r.size); err != nil {
		return err
	}
	run.Logf("seating them at %d tables", len(r.games))
	if err := loadtest.Each(ctx, len(r.games), r.seat); err != nil {
		return err
	}
	r.before, err = r.count(ctx)
	return err
}

func (r *reconnect) seat(ctx context.Context, n int) (err error) {
	if r.games[n], err = open(ctx, r.clients[2*n], false); err != nil {
		return err
	}
	table := r.games[n].table
	err = r.clients[2*n+1].Call(ctx, &rookeryv1.JoinTable{Table: table}, nil)
	for i := 2 * n; i < 2*n+2 && err == nil; i++ {
		r.streams[i], err = r.clients[i].Watch(ctx, "table/"+table)
	}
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

// storm breaks every connection, and waits until all are back in their games.
func (r *reconnect) storm(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, loadtest.Patience)
	defer cancel()
	began := time.Now()
	for _, line := range r.lines {
		line.Drop(0)
	}
	var all sync.WaitGroup
	failures := make([]error, len(r.games))
	for n := range r.games {
		all.Go(func() { failures[n] = r.exchange(ctx, n, began) })
	}
	all.Wait()
	if failures = slices.DeleteFunc(failures, func(err error) bool { return err == nil }); len(failures) > 0 {
		return fmt.Errorf("at %d tables the players did not get back, such as: %w", len(failures), failures[0])
	}
	r.backIn = append(r.backIn, time.Since(began))
	return nil
}

// exchange has each player of a game make a move, and the other see it.
func (r *reconnect) exchange(ctx context.Context, n int, due time.Time) error {
	g := r.games[n]
	for side := range 2 {
		if err := g.move(ctx, r.clients[2*n+side]); err != nil {
			return err
		}
		r.run.Acked(due)
		for ply := 0; ply < g.acked; {
			event, err := r.streams[2*n+1-side].Next(ctx)
			if err != nil {
				return fmt.Errorf("table %s, waiting for ply %d: %w", g.table, g.acked, err)
			}
			if update, ok := event.Body.(interface{ GetState() *rookeryv1.TableState }); ok {
				ply = int(update.GetState().GetPly())
			}
		}
	}
	r.run.Waited(due)
	return nil
}

func (r *reconnect) Verify(ctx context.Context) loadtest.Findings {
	for _, stream := range r.streams {
		stream.Close()
	}
	found, _ := r.verify(ctx, r.games)
	found.Figures = append(found.Figures,
		loadtest.Figure{Name: "clients", Value: r.size}, loadtest.Figure{Name: "storms", Value: len(r.backIn)},
		loadtest.Figure{Name: "all_back_ms", Value: slices.Max(append(r.backIn, 0)).Milliseconds()})
	return found
}
