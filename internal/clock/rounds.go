package clock

import "time"

// Waking a thread, syncing a file and sending a packet each cost more than one
// more request does. So a busy node works in rounds, and does together all that
// has arrived since the last. Rounds begin at multiples of their period on the
// time of day, so that all stages of all nodes wake together, and a request that
// passes through several waits only once. Clocks that disagree cost it a period.
const (
	// LongestRound is the most that a request waits for others to join it.
	LongestRound = 4 * time.Millisecond
	// busyRate is the requests a second from which rounds are the longest. From
	// half of it they are half as long, and below that there are none.
	busyRate = 500
	// rateSpan is how long the rate is averaged over, so that a burst is not held up.
	rateSpan = 500 * time.Millisecond
)

// Rounds chooses a period for one stage of a node, from its load.
type Rounds struct {
	since  time.Time
	count  int
	period time.Duration
}

// Count notes so many requests.
func (r *Rounds) Count(requests int) {
	r.count += requests
	span := time.Since(r.since)
	if span < rateSpan {
		return
	}
	switch rate := float64(r.count) / span.Seconds(); {
	case rate >= busyRate:
		r.period = LongestRound
	case rate >= busyRate/2:
		r.period = LongestRound / 2
	default:
		r.period = 0
	}
	r.since, r.count = time.Now(), 0
}

// Period is 0 while each request should go at once.
func (r *Rounds) Period() time.Duration { return r.period }

// UntilRound is the time to the next round, for a stage that runs so long after each begins.
func UntilRound(period, after time.Duration) time.Duration {
	return period - time.Duration(time.Now().Add(-after).UnixNano())%period
}
