package gateway

import (
	"context"
	"sync"
	"time"
)

const (
	// patience is how long a request is tried before the client hears UNAVAILABLE.
	patience = 5 * time.Second
	// Requests that begin within shareTime of each other share a context, and so a timer.
	shareTime = 50 * time.Millisecond
)

// deadlines gives out the contexts that bound requests.
type deadlines struct {
	parent context.Context

	mu      sync.Mutex
	current context.Context
	since   time.Time
}

func (d *deadlines) next(now time.Time) context.Context {
	d.mu.Lock()
	defer d.mu.Unlock()
	if now.Sub(d.since) > shareTime {
		ctx, cancel := context.WithCancelCause(d.parent)
		time.AfterFunc(patience, func() { cancel(context.DeadlineExceeded) })
		d.current, d.since = ctx, now
	}
	return d.current
}
