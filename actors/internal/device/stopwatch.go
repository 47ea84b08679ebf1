package device

import "time"

// stopwatch is an actor's shard time. Each actor has its own, which runs only
// while it is in memory, so a game waits while the app is closed, and also
// after it is opened, until the player goes back to that game.
type stopwatch struct {
	banked time.Duration
	since  time.Time // zero while it is stopped
}

func (s *stopwatch) read() time.Duration {
	if s.since.IsZero() {
		return s.banked
	}
	return s.banked + time.Since(s.since)
}

func (s *stopwatch) run(running bool) {
	s.banked, s.since = s.read(), time.Time{}
	if running {
		s.since = time.Now()
	}
}
