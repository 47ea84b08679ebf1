package admission

import (
	"sync/atomic"
	"time"
)

// Gate bounds one class of work in flight. Work that is bounded makes a bounded
// queue, so Raft's messages wait behind no more than that.
type Gate struct {
	Gauge *Gauge
	// Widest is the bound on an idle node. It halves with each Halving of delay,
	// down to Narrowest. So a node that is slow through no work of its own, as on
	// a busy machine, still serves a light load in full.
	Widest, Narrowest int32
	Halving           time.Duration

	inFlight atomic.Int32
}

// Share counts what one caller has in flight through one gate.
type Share struct{ inFlight atomic.Int32 }

// Limit is the bound just now.
func (g *Gate) Limit() int32 { return max(g.Narrowest, g.Widest>>(g.Gauge.Delay()/g.Halving)) }

// Enter admits a piece of work, which must then Leave, or reports false. A
// caller with a Share gets no more than it leaves free: half if it is alone, a
// third each for two. So there is room for whoever comes next.
func (g *Gate) Enter(caller *Share) bool {
	taken := g.inFlight.Add(1)
	if caller != nil {
		taken += caller.inFlight.Add(1) - 1
	}
	if taken <= g.Narrowest || taken <= g.Limit() {
		return true
	}
	g.Leave(caller)
	return false
}

// Leave ends work that was admitted.
func (g *Gate) Leave(caller *Share) {
	g.inFlight.Add(-1)
	if caller != nil {
		caller.inFlight.Add(-1)
	}
}
