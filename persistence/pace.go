package persistence

import "time"

// gatherTime is how long proposals wait for company on a busy node. Waking up,
// syncing and sending cost far more than one more entry does.
const gatherTime = 10 * time.Millisecond

// pace decides when proposals go to Raft. One that comes alone goes at once, and
// only a batch of several makes the next one wait.
type pace struct {
	timer   *time.Timer
	holding bool
}

func newPace() *pace {
	p := &pace{timer: time.NewTimer(gatherTime)}
	p.timer.Stop()
	return p
}

// proposed notes the size of a batch.
func (p *pace) proposed(count int) {
	if count > 1 {
		p.holding = true
		p.timer.Reset(gatherTime)
	}
}
