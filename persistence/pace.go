package persistence

import (
	"time"

	"example.com/rookery/internal/clock"
)

// busyEntries is how many log entries in a second make the loop gather them.
const busyEntries = 800

// pace decides when the loop runs. Waking, syncing and sending cost far more than
// one more entry does. So a busy loop lets work gather between its turns, and
// an idle one sleeps through ticks.
type pace struct {
	clock.Gatherer
	clock *clock.Clock
	timer *time.Timer
	// stride is how many ticks the timer stands for.
	stride int
	active bool // something has been logged since it was set
}

func newPace(c *clock.Clock) *pace {
	return &pace{Gatherer: clock.Gatherer{Busy: busyEntries}, timer: time.NewTimer(c.Until(tick)), clock: c, stride: 1}
}

func (p *pace) logged(entries int) {
	p.Count(entries)
	p.active = p.active || entries > 0
}

// wind sets the timer again. Only an election or a handover needs each tick on
// time; while all is calm, those up to the next heartbeat can come together.
func (p *pace) wind(calm bool) {
	if p.stride = 1; calm && !p.active {
		p.stride = int((p.clock.Until(heartbeatTicks*tick) + tick - 1) / tick)
	}
	p.active = false
	p.timer.Reset(p.clock.Until(tick) + time.Duration(p.stride-1)*tick)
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
