// Package preempt gives background work the workers of a pool that nothing else
// wants, and takes them back the moment that something does.
package preempt

import (
	"context"
	"slices"
	"sync"
)

// A Gate stands before a pool. It is safe for concurrent use.
type Gate struct {
	mu      sync.Mutex
	spare   int     // the workers, less the urgent calls; negative when those queue
	running []*task // the oldest first
	waiting []*task
}

type task struct {
	begin     chan struct{}
	interrupt context.CancelFunc
}

// NewGate returns the gate of a pool that has so many workers.
func NewGate(workers int) *Gate { return &Gate{spare: workers} }

// Urgent claims a worker until done is called, and interrupts the background work
// that had it. It never waits.
func (g *Gate) Urgent() (done func()) {
	g.change(func() { g.spare-- })
	return func() { g.change(func() { g.spare++ }) }
}

// Background runs work when a worker is spare, first come first served. Work that
// is interrupted, by the end of its context, queues to run again.
func (g *Gate) Background(ctx context.Context, work func(context.Context) error) error {
	for {
		if interrupted, err := g.try(ctx, work); !interrupted {
			return err
		}
	}
}

func (g *Gate) try(parent context.Context, work func(context.Context) error) (interrupted bool, err error) {
	ctx, cancel := context.WithCancel(parent)
	defer cancel()
	t := &task{begin: make(chan struct{}), interrupt: cancel}
	g.change(func() { g.waiting = append(g.waiting, t) })
	defer g.change(func() {
		is := func(other *task) bool { return other == t }
		g.waiting, g.running = slices.DeleteFunc(g.waiting, is), slices.DeleteFunc(g.running, is)
	})
	select {
	case <-t.begin:
		err = work(ctx)
	case <-ctx.Done():
		err = context.Cause(ctx)
	}
	return err != nil && ctx.Err() != nil && parent.Err() == nil, err
}

// change makes an edit, and then fits the background work to the spare workers.
func (g *Gate) change(edit func()) {
	g.mu.Lock()
	defer g.mu.Unlock()
	edit()
	// The newest has the least to lose.
	for len(g.running) > max(g.spare, 0) {
		last := len(g.running) - 1
		g.running[last].interrupt()
		g.running = g.running[:last]
	}
	for len(g.running) < g.spare && len(g.waiting) > 0 {
		close(g.waiting[0].begin)
		g.running, g.waiting = append(g.running, g.waiting[0]), g.waiting[1:]
	}
}
