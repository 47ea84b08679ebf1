package turbo

import (
	"time"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/turbo/internal/stored"
)

const (
	// longestExtension is the most that one outage adds to a window, and
	// extensionLimit how many outages may.
	longestExtension = 5 * time.Second
	extensionLimit   = 3
	// oneOutage outlasts a lost gateway's spell, so that each is made up for once.
	oneOutage = 8 * time.Second
	// Voters have shortestExcuse to get back in after an outage. A strained gateway
	// admits a thousand sockets a second, so each voter adds returnTime, up to longestExcuse.
	shortestExcuse = 8 * time.Second
	returnTime     = time.Millisecond
	longestExcuse  = time.Minute
)

func (r *room) Recover(t *machine.Turn) {
	if r.inRound() {
		r.extend(t)
	}
}

func (r *room) Attend(t *machine.Turn) {
	if r.gatewayJustLost(t) {
		r.extend(t)
	}
}

func (r *room) gatewayJustLost(t *machine.Turn) bool {
	return r.inRound() && int64(t.Now.Shard) >= r.MadeUpUntil && t.GatewayLost()
}

// extend makes up for an outage. Some may not be back even so, and so for a
// while no vote is no miss.
func (r *room) extend(t *machine.Turn) {
	excuse := min(shortestExcuse+time.Duration(len(r.crowd.voters))*returnTime, longestExcuse)
	extended := &stored.Extended{MadeUpUntil: int64(t.Now.Shard + oneOutage), ExcusedUntil: int64(t.Now.Shard + excuse)}
	if r.Extensions < extensionLimit {
		extended.By = int64(min(r.window(), longestExtension))
	}
	t.Emit(extended)
}
