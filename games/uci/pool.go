// Package uci runs Stockfish, or another engine that speaks UCI, as a bounded pool of child
// processes. It trusts none of them: an answer is checked against the rules, and a process that
// hangs, dies or talks nonsense is replaced.
package uci

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"example.com/rookery/games/internal/preempt"
)

// The ways in which a call to a [Pool] fails, apart from a bad query or an ended context.
var (
	ErrQueueFull   = errors.New("too many searches are waiting for an engine")
	ErrEngine      = errors.New("the engine failed twice")
	ErrUnsupported = errors.New("the engine cannot do this")
	ErrClosed      = errors.New("the engine pool is closed")
)

// Config describes a [Pool]. A number that is not positive takes its default.
type Config struct {
	// Path names the engine's program. See [Find].
	Path string
	// Size is the most processes that run at once. The default is 1.
	Size int
	// Queue is the most searches that wait for a process. The default is 64.
	Queue int
	// Patience is how long an engine may take to start, or overrun a search, before it counts as
	// hung. The default is 5 s.
	Patience time.Duration
	// Options are set in each process, over the defaults of one thread and 16 MB of hash. A search
	// fails with ErrUnsupported if the engine does not offer one of them.
	Options map[string]string
	// OnFailure, if set, is told why each failed process was given up, even when its replacement
	// then answers. Searches call it concurrently.
	OnFailure func(error)
}

// A Pool shares engine processes among searches. It is safe for concurrent use.
type Pool struct {
	config   Config
	admitted chan struct{} // a token for each call, running or waiting
	running  chan struct{} // a token for each call that may hold a process
	gate     *preempt.Gate
	open     context.Context
	shut     context.CancelCauseFunc
	calls    sync.WaitGroup

	mu   sync.Mutex
	idle []*engine
	name string
}

// NewPool returns a pool that starts processes as searches need them. The caller must close it.
func NewPool(config Config) *Pool {
	config.Size = max(config.Size, 1)
	config.Queue = cmp.Or(max(config.Queue, 0), 64)
	config.Patience = cmp.Or(max(config.Patience, 0), 5*time.Second)
	p := &Pool{
		config:   config,
		admitted: make(chan struct{}, config.Size+config.Queue),
		running:  make(chan struct{}, config.Size),
		gate:     preempt.NewGate(config.Size),
	}
	p.open, p.shut = context.WithCancelCause(context.Background())
	return p
}

// Search waits for a process and returns its move, which is legal. If the process fails, the
// search runs once more on a fresh one.
func (p *Pool) Search(ctx context.Context, q Query) (Answer, error) {
	answer, _, err := p.TimedSearch(ctx, q)
	return answer, err
}

// TimedSearch is Search, and also tells how long that ran, without its wait for a process.
func (p *Pool) TimedSearch(ctx context.Context, q Query) (Answer, time.Duration, error) {
	defer p.gate.Urgent()()
	return p.search(ctx, q)
}

// Background is Search at low priority. It waits for a process that no Search wants, is stopped as
// soon as one does, and then starts again. Its callers bound their own number.
func (p *Pool) Background(ctx context.Context, q Query) (answer Answer, err error) {
	err = p.gate.Background(ctx, func(ctx context.Context) (err error) {
		answer, _, err = p.search(ctx, q)
		return err
	})
	return answer, err
}

func (p *Pool) search(ctx context.Context, q Query) (answer Answer, took time.Duration, err error) {
	if err := q.check(); err != nil {
		return Answer{}, 0, err
	}
	err = p.use(ctx, func(ctx context.Context, e *engine) (err error) {
		began := time.Now()
		answer, err = e.search(ctx, q)
		took = time.Since(began)
		return err
	})
	return answer, took, err
}

// Size is the most searches that run at once.
func (p *Pool) Size() int { return p.config.Size }

// Name returns what the engine calls itself, such as "Stockfish 17". It starts a process if none
// has run yet, so it also tells whether the path is a working engine.
func (p *Pool) Name(ctx context.Context) (string, error) {
	p.mu.Lock()
	name := p.name
	p.mu.Unlock()
	if name != "" {
		return name, nil
	}
	err := p.use(ctx, func(_ context.Context, e *engine) error {
		name = e.Name
		return nil
	})
	return name, err
}

// Close fails the searches in progress with [ErrClosed], and returns once every process is gone.
func (p *Pool) Close() {
	p.mu.Lock()
	p.shut(ErrClosed)
	p.mu.Unlock()
	p.calls.Wait()
	for e := p.take(); e != nil; e = p.take() {
		e.Kill()
	}
}

type job func(context.Context, *engine) error

// use queues for a turn, and then runs work.
func (p *Pool) use(ctx context.Context, work job) error {
	if err := p.admit(); err != nil {
		return err
	}
	defer func() { <-p.admitted; p.calls.Done() }()

	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer context.AfterFunc(p.open, func() { cancel(ErrClosed) })()

	select {
	case p.running <- struct{}{}:
		defer func() { <-p.running }()
	case <-ctx.Done():
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	failed, err := p.attempt(ctx, p.take(), work)
	if failed {
		failed, err = p.attempt(ctx, nil, work)
	}
	if failed {
		return fmt.Errorf("%w: %w", ErrEngine, err)
	}
	return err
}

func (p *Pool) admit() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.open.Err() != nil {
		return ErrClosed
	}
	select {
	case p.admitted <- struct{}{}:
		p.calls.Add(1)
		return nil
	default:
		return ErrQueueFull
	}
}

// attempt runs work on e, or on a new process if e is nil, and then keeps the process or kills
// it. It reports whether the error is the engine's fault.
func (p *Pool) attempt(ctx context.Context, e *engine, work job) (failed bool, err error) {
	if e == nil {
		e, err = startEngine(ctx, p.config)
	}
	if err == nil {
		err = work(ctx, e)
	}
	cancelled := err != nil && ctx.Err() != nil
	failed = err != nil && !cancelled && !errors.Is(err, ErrUnsupported)
	switch {
	case e == nil:
	case failed || e.Unsettled:
		e.Kill()
	default:
		p.keep(e)
	}
	if cancelled {
		return false, context.Cause(ctx)
	}
	if failed {
		err = fmt.Errorf("%s: %w", p.config.Path, err)
		if p.config.OnFailure != nil {
			p.config.OnFailure(err)
		}
	}
	return failed, err
}

// take returns an idle process, or nil.
func (p *Pool) take() *engine {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.idle) == 0 {
		return nil
	}
	e := p.idle[len(p.idle)-1]
	p.idle = p.idle[:len(p.idle)-1]
	return e
}

func (p *Pool) keep(e *engine) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle, p.name = append(p.idle, e), e.Name
}
