package clock

import "time"

// GatherTime is how far apart a busy loop's rounds begin.
const GatherTime = 10 * time.Millisecond

// Gatherer has a busy loop wake once for many events, which then run together
// on warm caches. It judges by whole seconds, so that a burst is not held up.
type Gatherer struct {
	// Busy is the number of events in a second from which they wait.
	Busy int

	since time.Time
	count int
	busy  bool
}

// Count notes events.
func (g *Gatherer) Count(events int) { g.count += events }

// Rest sleeps, if the loop is busy, until it is time for the next round.
func (g *Gatherer) Rest(lastBegan time.Time) {
	if span := lastBegan.Sub(g.since); span >= time.Second {
		g.since, g.count, g.busy = lastBegan, 0, float64(g.count) >= float64(g.Busy)*span.Seconds()
	}
	if g.busy {
		time.Sleep(GatherTime - time.Since(lastBegan))
	}
}
