package engine

import "time"

// longestRun is how long a search may keep a browser's events waiting.
const longestRun = 50 * time.Millisecond

var runningSince time.Time

// yield sleeps now and then, since Go returns to the event loop only when every
// goroutine is blocked.
func yield() {
	if time.Since(runningSince) > longestRun {
		time.Sleep(time.Millisecond)
		runningSince = time.Now()
	}
}
