package engine

import (
	"context"
	"errors"

	"example.com/rookery/games"
	"example.com/rookery/games/internal/preempt"
)

// ErrBusy is a Pool's answer when its queue is full. Try again later, or play Safe.
var ErrBusy = errors.New("too many searches are waiting for the computer")

// A Pool bounds how many searches run at once, and how many wait. It has no
// goroutines of its own, and so needs no closing.
type Pool struct {
	admitted, running chan struct{}
	gate              *preempt.Gate
}

// NewPool returns a pool that runs up to workers searches (at least 1) and lets
// queue more wait their turn.
func NewPool(workers, queue int) *Pool {
	workers = max(workers, 1)
	return &Pool{make(chan struct{}, workers+max(queue, 0)), make(chan struct{}, workers), preempt.NewGate(workers)}
}

// Search waits for a worker, first come first served, and then is as the package's
// Search. It fails at once with ErrBusy if the queue is full, and leaves the queue
// when ctx ends. The game must not change meanwhile: pass a clone.
func (p *Pool) Search(ctx context.Context, g *games.Game, level Level, seed uint64) (Choice, error) {
	defer p.gate.Urgent()()
	return p.search(ctx, g, level, seed)
}

// Background is Search at low priority. It waits for a worker that no Search wants,
// gives it up as soon as one does, and then starts again. Its callers bound their
// own number.
func (p *Pool) Background(ctx context.Context, g *games.Game, level Level, seed uint64) (choice Choice, err error) {
	err = p.gate.Background(ctx, func(ctx context.Context) (err error) {
		choice, err = p.search(ctx, g, level, seed)
		return err
	})
	return choice, err
}

func (p *Pool) search(ctx context.Context, g *games.Game, level Level, seed uint64) (Choice, error) {
	select {
	case p.admitted <- struct{}{}:
		defer func() { <-p.admitted }()
	default:
		return Choice{}, ErrBusy
	}
	select {
	case p.running <- struct{}{}:
		defer func() { <-p.running }()
	case <-ctx.Done():
		return Choice{}, ctx.Err()
	}
	return Search(ctx, g, level, seed)
}

// Load counts the searches that are running or waiting.
func (p *Pool) Load() int { return len(p.admitted) }
