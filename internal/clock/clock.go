// Package clock gives a node its time of day, and lines up its periodic work.
// Waking is most of what an idle node costs, so work that is due at about the
// same time shares one wake-up.
//
// Elapsed time comes from package time, which testing/synctest can fake.
package clock

import (
	"context"
	"sync/atomic"
	"time"
)

// Clock belongs to one node.
type Clock struct {
	// origin differs from node to node, so that two do not call an election together.
	origin time.Time
	offset atomic.Int64
}

// New returns a clock whose periods count from now.
func New() *Clock { return &Clock{origin: time.Now()} }

// Wall is the time of day. It may jump either way, so it is no measure of elapsed time.
func (c *Clock) Wall() time.Time { return time.Now().Round(0).Add(time.Duration(c.offset.Load())) }

// SetOffset makes Wall wrong by so much, as an operator or NTP might. It is for fault tests.
func (c *Clock) SetOffset(by time.Duration) { c.offset.Store(int64(by)) }

// Epoch is when the clock was made, going by Wall now. It moves only when the time of day is set.
func (c *Clock) Epoch() time.Time { return c.Wall().Add(-time.Since(c.origin)) }

// Until is the time to the next multiple of a period, which should itself be a
// multiple of 200 ms, or divide it.
func (c *Clock) Until(period time.Duration) time.Duration {
	return period - time.Since(c.origin)%period
}

// Wait sleeps until the next multiple of a period, and reports whether ctx lasted.
func (c *Clock) Wait(ctx context.Context, period time.Duration) bool {
	return Sleep(ctx, c.Until(period))
}

// Sleep reports whether the time passed before ctx ended.
func Sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
