package check

import (
	"slices"
	"time"

	pb "example.com/rookery/protos/rookery/v1"
)

// clockSlack is the quarter of a second that a leader may count before it
// finds that it was paused, and some for rounding.
const clockSlack = 300 * time.Millisecond

// Span is a stretch of play.
type Span struct{ From, To time.Duration }

func (s Span) overlap(other Span) time.Duration {
	return max(0, min(s.To, other.To)-max(s.From, other.From))
}

// Clock checks the charge for each move of a chess game with no increment. A
// turn lies between the sending of the ply before and the first sight of its
// own, and may cost that long, less any outage. So a slow machine only widens
// the bound. It also counts the turns that an outage fell in.
func Clock(name string, history []TableOp, watchers [][]Update, outages []Span) (found []Violation, tested int) {
	sent := map[int]time.Duration{}
	for _, op := range history {
		if first, ok := sent[op.Ply]; op.Action != "" && (!ok || op.Began < first) {
			sent[op.Ply] = op.Began
		}
	}
	seen, plies := map[int]Update{}, 0
	for _, updates := range watchers {
		for _, u := range updates {
			if moved, ok := u.Body.(*pb.Moved); ok && len(moved.State.GetClock().GetLeftMs()) == 2 {
				ply := int(moved.State.Ply) - 1
				if first, ok := seen[ply]; !ok || u.At < first.At {
					seen[ply], plies = u, max(plies, ply+1)
				}
			}
		}
	}
	for ply := 2; ply < plies; ply++ { // First moves are free.
		before, after := seen[ply-1], seen[ply]
		if before.Body == nil || after.Body == nil {
			continue // A snapshot took its place.
		}
		turn, out := Span{sent[ply-1], after.At}, time.Duration(0)
		for _, outage := range outages {
			out += turn.overlap(outage)
		}
		if out > clockSlack {
			tested++
		}
		if charged := left(before, ply%2) - left(after, ply%2); charged > turn.To-turn.From-out+clockSlack {
			found = append(found, Clocks.Violation("ply %d of %s cost %v, in a turn of at most %v of which %v was an outage", ply, name, charged, turn.To-turn.From, out))
		}
	}
	return found, tested
}

func left(u Update, seat int) time.Duration {
	return time.Duration(u.Body.(*pb.Moved).State.Clock.LeftMs[seat]) * time.Millisecond
}

// thinkingSlack is how much more than its player's thinking time a move may cost.
const thinkingSlack = 100 * time.Millisecond

// Thinking checks that a move cost no more than the time from when its player's
// stream showed the position until they sent it. Seat i has watcher i, whose
// session is client i. The harness itself may have been late by up to lag, at
// either end. It also counts the moves that it could judge: those that only the
// watching session can have made, that it saw answered, and whose socket was
// open before the opponent moved. A new gateway cannot know what the last one showed.
func Thinking(name string, history []TableOp, watchers [][]Update, lag time.Duration) (found []Violation, tested int) {
	candidates := map[int][]TableOp{}
	for _, op := range history {
		if op.Action != "" && op.Outcome != Refused {
			candidates[op.Ply] = append(candidates[op.Ply], op)
		}
	}
	for seat, updates := range watchers {
		shown, plies := map[int]Update{}, 0
		for _, u := range updates {
			if moved, ok := u.Body.(*pb.Moved); ok && len(moved.State.GetClock().GetLeftMs()) == 2 {
				plies = int(moved.State.Ply)
				shown[plies] = u
			}
		}
		for ply := 2 + seat; ply < plies; ply += 2 { // First moves are free.
			before, after, ops := shown[ply], shown[ply+1], candidates[ply]
			if before.Body == nil || after.Body == nil || len(ops) != 1 {
				continue
			}
			op := ops[0]
			dialledLater := slices.ContainsFunc(candidates[ply-1], func(opponents TableOp) bool { return op.Dialled > opponents.Began })
			if op.Client != seat || op.Outcome != Done || op.Began < before.At || dialledLater {
				continue
			}
			tested++
			if thought, charged := op.Began-before.At, left(before, seat)-left(after, seat); charged > thought+thinkingSlack+2*lag {
				found = append(found, Clocks.Violation("ply %d of %s, sent at %v, cost %v after %v of thinking", ply, name, op.Began, charged, thought))
			}
		}
	}
	return found, tested
}
