package persistence

import (
	"time"

	"example.com/rookery/persistence/beat"
)

// Waking, syncing and sending cost far more than one more entry does. So a busy
// loop lets work gather between its turns, and an idle one sleeps through ticks.
const (
	// gatherTime is how far apart a busy loop's turns begin.
	gatherTime = 10 * time.Millisecond
	// busyEntries is how many log entries in one tick make it busy.
	busyEntries = 16
)

// pace decides when the loop runs.
type pace struct {
	timer *time.Timer
	// stride is how many ticks the timer stands for.
	stride int
	// logged counts the entries of this tick, and before those of the last.
	logged, before int
}

func newPace() *pace { return &pace{timer: time.NewTimer(beat.Until(tick)), stride: 1} }

// gather rests a busy loop until it is time for its next turn.
func (p *pace) gather(lastBegan time.Time) {
	if max(p.logged, p.before) >= busyEntries {
		time.Sleep(gatherTime - time.Since(lastBegan))
	}
}

// wind sets the timer again. Only an election or a handover needs each tick on
// time; while all is calm, those up to the next heartbeat can come together.
func (p *pace) wind(calm bool) {
	p.logged, p.before = 0, p.logged/p.stride
	if p.stride = 1; calm && p.before == 0 {
		p.stride = int((beat.Until(heartbeatTicks*tick) + tick - 1) / tick)
	}
	p.timer.Reset(beat.Until(tick) + time.Duration(p.stride-1)*tick)
}

// calm reports whether every group that this node holds is led, and to stay so.
func (s *Store) calm() bool {
	for _, r := range s.replicas {
		leader := s.Leader(r.group)
		switch {
		case r.empty():
		case r.reign != nil:
			if r.reign.handover.heir != 0 && s.ticks-r.reign.handover.began <= handoverTicks {
				return false
			}
		case leader == 0 || s.ticks-r.heard[leader] > 2*heartbeatTicks:
			return false
		}
	}
	return true
}
