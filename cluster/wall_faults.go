//go:build faults

package cluster

import (
	"sync/atomic"
	"time"
)

var skew atomic.Int64

// SkewWall sets the wall clock wrong by so much, as an operator or NTP might.
func SkewWall(by time.Duration) { skew.Store(int64(by)) }

func init() {
	wall = func() time.Time { return time.Now().Round(0).Add(time.Duration(skew.Load())) }
}
