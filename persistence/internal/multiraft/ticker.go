package multiraft

import (
	"time"

	"example.com/rookery/internal/clock"
	"example.com/rookery/persistence/internal/replica"
)

// ticker times Raft's ticks. Only an election or a transfer needs each on time;
// otherwise those up to the next heartbeat share one wake-up.
type ticker struct {
	clock *clock.Clock
	timer *time.Timer
	// stride is how many ticks the timer stands for.
	stride int
	ticks  int
}

func newTicker(c *clock.Clock) *ticker {
	return &ticker{clock: c, timer: time.NewTimer(c.Until(replica.Tick)), stride: 1}
}

// advance counts a tick, and reports whether heartbeats are due.
func (t *ticker) advance() bool {
	t.ticks++
	return t.ticks%replica.HeartbeatTicks == 0
}

func (t *ticker) schedule(steady bool) {
	period := replica.Tick
	if steady {
		period *= replica.HeartbeatTicks
	}
	wait := t.clock.Until(period)
	t.stride = int((wait + replica.Tick - 1) / replica.Tick)
	t.timer.Reset(wait)
}
