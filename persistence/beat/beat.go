// Package beat makes a process wake less often, which is most of what an idle
// node costs and much of a busy one. Periodic work that is due at about the same
// time shares one wake, and so do a busy loop's events.
package beat

import (
	"context"
	"time"
)

// origin differs from node to node, so that two do not call an election together.
var origin = time.Now()

// Until is the time to the next multiple of a period, which should itself be a
// multiple of 200 ms, or divide it.
func Until(period time.Duration) time.Duration {
	// Under a test's fake clock the origin may lie ahead.
	return period - (time.Since(origin)%period+period)%period
}

// Wait sleeps until then, and reports whether ctx lasted.
func Wait(ctx context.Context, period time.Duration) bool {
	select {
	case <-time.After(Until(period)):
		return true
	case <-ctx.Done():
		return false
	}
}
