package main

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync"
	"time"

	"example.com/rookery/games"
)

// tables is the workload of games between two. Moves come at a steady rate over
// all of them, and each is delivered to both players.
type tables struct {
	count int
	// rate is in moves a second.
	rate             int
	warmUp, duration time.Duration
}

func (t tables) measure(ctx context.Context, start starter) (figures, error) {
	h, err := openHall(ctx, start, t.count)
	if err != nil {
		return nil, err
	}
	defer h.close()
	if _, err := h.play(t.rate, t.warmUp); err != nil {
		return nil, err
	}
	return h.play(t.rate, t.duration)
}

// hall is a server with its tables seated.
type hall struct {
	*audience
	server contender
	tables []*table
	next   int
}

type table struct {
	players [2]client
	script  []string
	ply     int
	// heard has an entry for each delivery of the move in hand, or its refusal.
	heard chan topic
}

var errRefused = errors.New("a move was refused")

func openHall(ctx context.Context, start starter, count int) (*hall, error) {
	server, err := start(ctx, 0)
	if err != nil {
		return nil, err
	}
	h := &hall{audience: newAudience(ctx), server: server, tables: make([]*table, count)}
	err = h.arrive(count, func(n int) (err error) {
		t := &table{script: scripts()[n%len(scripts())], heard: make(chan topic, 2)}
		if t.players, err = server.table(ctx, n); err != nil {
			return err
		}
		for _, player := range t.players {
			h.listen(player, func(heard news) {
				if heard.what == moved || heard.what == refused {
					t.heard <- heard.what
				}
			})
		}
		h.tables[n] = t
		return nil
	})
	if err != nil {
		h.close()
		return nil, err
	}
	return h, nil
}

func (h *hall) close() {
	h.leave()
	h.server.stop()
}

// play makes moves at a rate, at each table in turn, and waits for the last.
// Their times are a Poisson process, as those of many people would be.
func (h *hall) play(rate int, duration time.Duration) (figures, error) {
	chance := rand.New(rand.NewPCG(2, uint64(rate)))
	schedule := make([][]time.Duration, len(h.tables))
	moves := 0
	for due := time.Duration(0); due < duration; due += time.Duration(chance.ExpFloat64() * float64(time.Second) / float64(rate)) {
		schedule[h.next] = append(schedule[h.next], due)
		h.next = (h.next + 1) % len(h.tables)
		moves++
	}
	before, err := usageOf(h.server)
	if err != nil {
		return nil, err
	}
	var (
		playing   sync.WaitGroup
		latencies waits
	)
	began := time.Now().Add(50 * time.Millisecond)
	for n, t := range h.tables {
		playing.Go(func() {
			for _, due := range schedule[n] {
				time.Sleep(time.Until(began.Add(due)))
				if h.check(t.move(h.ctx)); h.ctx.Err() != nil {
					return
				}
				latencies.add(time.Since(began.Add(due)))
			}
		})
	}
	playing.Wait()
	after, err := usageOf(h.server)
	all := latencies.take()
	return figures{
		cpuPerMove: microseconds(after.cpu-before.cpu) / float64(moves), p50: median(all), p99: quantile(all, 0.99),
	}, errors.Join(context.Cause(h.ctx), err)
}

// move plays the next move, and waits until both players have it.
func (t *table) move(ctx context.Context) error {
	if t.ply == len(t.script) {
		return errors.New("a game ran out of moves; use more tables, or less time")
	}
	if err := t.players[t.ply%2].move(t.ply, t.script[t.ply]); err != nil {
		return err
	}
	for range t.players {
		select {
		case what := <-t.heard:
			if what == refused {
				return errRefused
			}
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	t.ply++
	return nil
}

// scripts are random legal games that are still going after 300 plies.
var scripts = sync.OnceValue(func() (all [][]string) {
	chance := rand.New(rand.NewPCG(3, 0))
	for len(all) < 64 {
		game, _ := games.New(games.Setup{})
		var script []string
		for len(script) < 300 && !game.Over() {
			legal := game.Legal()
			move := legal[chance.IntN(len(legal))]
			_ = game.Play(move)
			script = append(script, move.String())
		}
		if !game.Over() {
			all = append(all, script)
		}
	}
	return all
})
