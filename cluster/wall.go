//go:build !faults

package cluster

import "time"

// wall is the time of day, as actors see it.
func wall() time.Time { return time.Now() }
