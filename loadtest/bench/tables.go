package main

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"example.com/rookery/games"
)

const (
	// resendDelay is how long a player waits after a server has said that it is busy.
	resendDelay = 100 * time.Millisecond
	// drainLimit is how long after the last was due that every move must have arrived.
	drainLimit = 10 * time.Second
)

var errOverrun = errors.New("the server fell more than ten seconds behind")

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

	latencies       waits
	pending, resent atomic.Int64
}

func openHall(ctx context.Context, start starter, count int) (*hall, error) {
	server, err := start(ctx, 0)
	if err != nil {
		return nil, err
	}
	h := &hall{audience: newAudience(ctx), server: server, tables: make([]*table, count)}
	err = h.arrive(count, func(n int) (err error) {
		t := &table{hall: h, script: scripts()[n%len(scripts())]}
		if t.players, err = server.table(ctx, n); err != nil {
			return err
		}
		for _, player := range t.players {
			h.listen(player, t.hear)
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
	before, err1 := usageOf(h.server.pids()...)
	ownBefore, err2 := usageOf(os.Getpid())
	began, moves := time.Now(), 0.0
	for due := time.Duration(0); due < duration && h.ctx.Err() == nil; moves++ {
		time.Sleep(due - time.Since(began))
		h.pending.Add(1)
		h.tables[h.next].add(began.Add(due))
		h.next = (h.next + 1) % len(h.tables)
		due += time.Duration(chance.ExpFloat64() * float64(time.Second) / float64(rate))
	}
	for h.pending.Load() > 0 && h.ctx.Err() == nil {
		if time.Sleep(5 * time.Millisecond); time.Since(began) > duration+drainLimit {
			return nil, errOverrun
		}
	}
	after, err3 := usageOf(h.server.pids()...)
	ownAfter, err4 := usageOf(os.Getpid())
	all := h.latencies.take()
	return figures{
		cpuPerMove: microseconds(after.cpu-before.cpu) / moves, clientCPU: microseconds(ownAfter.cpu-ownBefore.cpu) / moves,
		p50: median(all), p99: quantile(all, 0.99), resentMoves: float64(h.resent.Swap(0)),
	}, errors.Join(context.Cause(h.ctx), err1, err2, err3, err4)
}

// table has one move on its way at a time. It needs no goroutine of its own.
type table struct {
	hall    *hall
	players [2]client
	script  []string

	mu        sync.Mutex
	ply       int
	due       []time.Time // of the move on its way, and of those that wait for it
	delivered int
}

func (t *table) add(due time.Time) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.due = append(t.due, due); len(t.due) == 1 {
		t.send()
	}
}

// send needs t.mu.
func (t *table) send() {
	if t.ply == len(t.script) {
		t.hall.check(errors.New("a game ran out of moves; use more tables, or less time"))
	} else {
		t.hall.check(t.players[t.ply%2].move(t.ply, t.script[t.ply]))
	}
}

func (t *table) hear(heard news) {
	t.mu.Lock()
	defer t.mu.Unlock()
	switch heard.what {
	case refused:
		t.hall.check(errors.New("a move was refused: " + heard.why))
	case busy:
		t.resendSoon(t.ply)
	case moved:
		if t.delivered++; t.delivered < len(t.players) {
			return
		}
		t.hall.latencies.add(time.Since(t.due[0]))
		t.hall.pending.Add(-1)
		if t.ply, t.delivered, t.due = t.ply+1, 0, t.due[1:]; len(t.due) > 0 {
			t.send()
		}
	}
}

// resendSoon does as a real client would, and the wait counts in the move's latency.
func (t *table) resendSoon(ply int) {
	time.AfterFunc(resendDelay, func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		if t.ply == ply && len(t.due) > 0 && t.delivered == 0 {
			t.hall.resent.Add(1)
			t.send()
		}
	})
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
