package multiraft

import (
	"time"

	"example.com/rookery/internal/clock"
)

// pacer decides when the loop takes the requests that leaders have queued. A batch
// costs an fsync on every replica and a packet each way, so a busy node makes one
// in each round. Followers answer at once. A lone node's requests do not count:
// its batches are cheap, and the gateway has gathered them.
type pacer struct {
	clock.Rounds
	queued chan struct{}
	// waiting is set from a signal on queued until the requests are taken, at next.
	waiting bool
	next    time.Time
	timer   *time.Timer
	// If another node's batch came in the last round, at lastAwaited, the next is about
	// to. So this node's own waits to share that sync, until syncBy.
	lastAwaited, syncBy time.Time
	syncTimer           *time.Timer
}

func newPacer() *pacer {
	p := &pacer{queued: make(chan struct{}, 1), timer: time.NewTimer(time.Hour), syncTimer: time.NewTimer(time.Hour)}
	p.timer.Stop()
	p.syncTimer.Stop()
	return p
}

// signal is nil while requests are known to be waiting, so that more do not wake the loop.
func (p *pacer) signal() <-chan struct{} {
	if p.waiting {
		return nil
	}
	return p.queued
}

// due reports whether to take requests now. If they must wait, the timer says until when.
func (p *pacer) due() bool {
	if !p.waiting && len(p.queued) == 0 {
		return false
	}
	if period := p.Period(); period > 0 && p.next.IsZero() {
		// A third of the way in, what the gateways read in this round has been decided.
		wait := clock.UntilRound(period, period/3)
		p.waiting, p.next = true, time.Now().Add(wait)
		p.timer.Reset(wait)
	}
	if time.Now().Before(p.next) {
		return false
	}
	// The signal is cleared before the queues are read, so that none is missed.
	select {
	case <-p.queued:
	default:
	}
	p.timer.Stop()
	p.waiting, p.next = false, time.Time{}
	if wait := p.Period() / 2; time.Since(p.lastAwaited) < p.Period() && p.syncBy.IsZero() {
		p.syncBy = time.Now().Add(wait)
		p.syncTimer.Reset(wait)
	}
	return true
}

// syncDue reports whether to sync now. awaited says that another node waits for it.
func (p *pacer) syncDue(awaited bool) bool {
	if awaited {
		p.lastAwaited = time.Now()
	} else if time.Now().Before(p.syncBy) {
		return false
	}
	if !p.syncBy.IsZero() {
		p.syncTimer.Stop()
		p.syncBy = time.Time{}
	}
	return true
}
