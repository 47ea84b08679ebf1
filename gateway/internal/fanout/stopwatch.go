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
