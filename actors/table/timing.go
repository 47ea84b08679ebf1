package table

import (
	"time"

	"example.com/rookery/actors/internal/machine"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
)

// The table's stopwatch counts the time that a position and its answer spend
// inside the cluster. A gateway's does not, so a move costs the lesser reading.

// longestTransitWait bounds how long a flag waits for a slow cluster.
const longestTransitWait = 3 * time.Second

// timing is how long a move took.
type timing struct {
	spent time.Duration
	// transitNs is the time that is not charged. It is nil unless a gateway timed the move.
	transitNs *int64
}

// Stopwatch implements machine.Clocked.
func (tb *table) Stopwatch(at machine.Moment) *nodev1.Stopwatch {
	if tb.Phase != playing || tb.correspondence() {
		return nil
	}
	spent, _ := tb.read(at)
	return &nodev1.Stopwatch{Ply: uint32(tb.game.Len()), SpentNs: int64(spent)}
}

// elapsed times a move by the table's stopwatch alone.
func (tb *table) elapsed(t *machine.Turn) timing {
	spent, _ := tb.read(t.Now)
	return timing{spent: spent}
}

// thinkingTime times the move that the caller has sent.
func (tb *table) thinkingTime(t *machine.Turn) timing {
	took, gateway := tb.elapsed(t), t.Caller.GetStopwatch()
	if gateway == nil || int(gateway.Ply) != tb.game.Len() {
		return took
	}
	own := min(time.Duration(gateway.SpentNs), took.spent)
	return timing{own, new(int64(took.spent - own))}
}

// premoveTime times a premove that finds its player on turn. It is free if it
// crossed with the opponent's move inside the cluster.
func (tb *table) premoveTime(t *machine.Turn) timing {
	if gateway := t.Caller.GetStopwatch(); gateway != nil && int(gateway.Ply)+1 == tb.game.Len() {
		return timing{}
	}
	return tb.thinkingTime(t)
}

// transitWait is how long a flag waits for a move that may be inside the cluster.
func (tb *table) transitWait() time.Duration {
	return min(2*time.Duration(tb.TransitNs), longestTransitWait)
}
