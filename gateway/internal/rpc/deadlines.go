package rpc

import (
	"context"
	"sync"
	"time"
)

// shareWindow is how close together requests begin that share a deadline.
const shareWindow = 50 * time.Millisecond

// Deadlines gives out contexts that end after about Timeout. Requests that begin
// together share one, which spares each of them a timer.
type Deadlines struct {
	parent context.Context

	mu      sync.Mutex
	current context.Context
	since   time.Time
}

// NewDeadlines returns Deadlines whose contexts also end with the parent.
func NewDeadlines(parent context.Context) *Deadlines { return &Deadlines{parent: parent} }

// Next returns the context of a request that begins now.
func (d *Deadlines) Next(now time.Time) context.Context {
	d.mu.Lock()
	defer d.mu.Unlock()
	if now.Sub(d.since) > shareWindow {
		ctx, cancel := context.WithTimeout(d.parent, Timeout)
		_ = cancel // No one request may end it. The timeout or the parent frees it.
		d.current, d.since = ctx, now
	}
	return d.current
}
