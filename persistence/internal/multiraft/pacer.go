package multiraft

import (
	"time"

	"example.com/rookery/persistence/internal/replica"
)

// A batch of proposals costs an fsync on every replica and a packet each way,
// which is far more than one more proposal does. So as a node's requests a second
// rise from idleRate to busyRate, its batches move apart from 0 to MaxBatchGap.
// Only proposals wait, and only here: followers answer at once. A lone node's
// requests do not count: its batches are cheap, and the gateway has gathered them.
const (
	idleRate = 200
	busyRate = 700
	// MaxBatchGap is the longest that a request waits for others to join it.
	MaxBatchGap = 3 * time.Millisecond
	// rateTicks is how many ticks the rate is averaged over, so that a burst is not held up.
	rateTicks = 10
)

// pacer decides when the loop takes the requests that leaders have queued.
type pacer struct {
	queued chan struct{}
	// waiting is set from a signal on queued until the requests are taken.
	waiting bool
	timer   *time.Timer
	last    time.Time // when requests were last taken
	count   int       // of requests in this tick
	rate    float64
}

func newPacer() *pacer {
	timer := time.NewTimer(time.Hour)
	timer.Stop()
	return &pacer{queued: make(chan struct{}, 1), timer: timer}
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
	load := min(max((p.rate-idleRate)/(busyRate-idleRate), 0), 1)
	if wait := time.Duration(load*float64(MaxBatchGap)) - time.Since(p.last); wait > 0 {
		p.waiting = true
		p.timer.Reset(wait)
		return false
	}
	// The signal is cleared before the queues are read, so that none is missed.
	select {
	case <-p.queued:
	default:
	}
	p.timer.Stop()
	p.waiting, p.last = false, time.Now()
	return true
}

func (p *pacer) took(requests int) { p.count += requests }

func (p *pacer) tick() {
	p.rate += (float64(p.count)/replica.Tick.Seconds() - p.rate) / rateTicks
	p.count = 0
}
