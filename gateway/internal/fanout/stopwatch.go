package fanout

import (
	"sync"
	"time"

	"example.com/rookery/internal/actor"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
)

// stopwatch runs an actor's on from when its reading is sent to one client, and
// so leaves out the time that the reading took to get here.
type stopwatch struct {
	mu    sync.Mutex
	ply   uint32
	began time.Time // zero while it is stopped
}

// show is told the reading of each update just before the client is sent it.
// Only a ply's first counts, as the client has the position from then on.
func (s *stopwatch) show(reading *nodev1.Stopwatch) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case reading == nil:
		s.began = time.Time{}
	case s.began.IsZero() || reading.Ply != s.ply:
		s.ply, s.began = reading.Ply, time.Now().Add(-time.Duration(reading.SpentNs))
	}
}

// promptly is how soon after a hello a watch must come, to have been waiting for it.
const promptly = time.Second

// greeting is when a client's hello ended, and how long the cluster took over it.
type greeting struct {
	ended time.Time
	took  time.Duration
}

// Greeted notes the end of a hello, or of one more try at it, which kept the client from watching.
func (wr *Watcher) Greeted(began time.Time) {
	wr.mu.Lock()
	defer wr.mu.Unlock()
	wr.greeting = greeting{time.Now(), wr.greeting.delayed(began) + time.Since(began)}
}

// delayed is how long the hello held up a request that was made at some time.
func (g greeting) delayed(asked time.Time) time.Duration {
	if asked.Sub(g.ended) > promptly {
		return 0
	}
	return g.took
}

// waited is how long the cluster has kept a client from a stream that it asked for at some time.
func (wr *Watcher) waited(asked time.Time) time.Duration {
	wr.mu.Lock()
	defer wr.mu.Unlock()
	return wr.greeting.delayed(asked) + time.Since(asked)
}

// lessWait takes from a reading the time that a new watch waited for it. The
// actor counts the player as back from the start of that wait.
func lessWait(reading *nodev1.Stopwatch, waited time.Duration) *nodev1.Stopwatch {
	if reading == nil {
		return nil
	}
	return &nodev1.Stopwatch{Ply: reading.Ply, SpentNs: max(reading.SpentNs-int64(waited), 0)}
}

func (s *stopwatch) read(at time.Time) *nodev1.Stopwatch {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.began.IsZero() {
		return nil
	}
	return &nodev1.Stopwatch{Ply: s.ply, SpentNs: int64(max(at.Sub(s.began), 0))}
}

// Stopwatch returns the time that the client had spent on a stream's move in
// hand at a moment, or nil if it has been shown none.
func (wr *Watcher) Stopwatch(stream actor.ID, at time.Time) *nodev1.Stopwatch {
	wr.mu.Lock()
	w := wr.find(stream)
	wr.mu.Unlock()
	if w == nil {
		return nil
	}
	return w.stopwatch.read(at)
}
