package table

import (
	"time"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/table/internal/stored"
	"example.com/rookery/games"
)

// One stopwatch times the move in hand, whatever limits it: a chess clock, the
// days of correspondence, the wait for a first move, or a move timer.

// lagRefill is how many moves earn back a whole lag quota.
const lagRefill = 10

func (tb *table) correspondence() bool { return tb.Setup.Time.Days != 0 }

// now reads the table's own clock.
func (tb *table) now(at machine.Moment) time.Duration {
	if tb.Phase == playing && tb.correspondence() {
		return time.Duration(at.Wall.UnixNano())
	}
	return at.Shard
}

// opening reports whether a side has yet to make its first move at chess.
func (tb *table) opening() bool { return tb.family.chess && tb.game.Len() < 2 }

// limit is the time for the move in hand, or for a quick table's wait.
func (tb *table) limit() (_ time.Duration, limited bool) {
	switch control := tb.Setup.Time; {
	case tb.Phase == waiting:
		return time.Duration(tb.Terms.QuickWaitNs), tb.quick() && !tb.Closing
	case tb.Phase != playing:
		return 0, false
	case tb.correspondence():
		return time.Duration(control.Days) * day, true
	case tb.opening():
		return time.Duration(tb.Terms.FirstMoveNs), tb.headcount() > 1
	case control.BaseMs != 0:
		return time.Duration(tb.onTurn().Allowance.LeftNs), true
	default:
		// A busy node must not cost the computer's side the game.
		return duration(control.MoveMs), control.MoveMs != 0 && !automatic(tb.onTurn())
	}
}

// paused reports whether the timer waits for a player who has left the table
// to the computers.
func (tb *table) paused() bool {
	return tb.Phase == playing && tb.family.pauses && tb.onTurn().AwaySinceNs != 0 && tb.headcount() == 1
}

// creditLeft is how much longer the stopwatch would be held.
func (tb *table) creditLeft() time.Duration {
	if !tb.Watch.Held {
		return 0
	}
	return time.Duration(tb.Terms.OutageCreditNs - tb.Watch.CreditedNs)
}

// read returns the time spent on the move in hand, and the time credited.
func (tb *table) read(at machine.Moment) (spent, credited time.Duration) {
	var passed time.Duration
	if !tb.paused() {
		passed = max(tb.now(at)-time.Duration(tb.Watch.MarkNs), 0)
	}
	free := min(passed, tb.creditLeft())
	return time.Duration(tb.Watch.SpentNs) + passed - free, time.Duration(tb.Watch.CreditedNs) + free
}

// mark brings the stopwatch up to date, before an event changes how it runs.
func (tb *table) mark(at machine.Moment) {
	spent, credited := tb.read(at)
	w := tb.Watch
	w.SpentNs, w.CreditedNs, w.MarkNs, w.MarkMs = int64(spent), int64(credited), int64(tb.now(at)), at.Wall.UnixMilli()
}

func (tb *table) restartWatch(at machine.Moment) {
	*tb.Watch = stored.Watch{MarkNs: int64(tb.now(at)), MarkMs: at.Wall.UnixMilli()}
}

// deadline is when the limit runs out on the table's clock, or 0 for never.
func (tb *table) deadline() time.Duration {
	limit, limited := tb.limit()
	// A computer's flag falls only when its search comes back, and has taken too long.
	if !limited || tb.paused() || tb.Phase == playing && automatic(tb.onTurn()) && !tb.correspondence() {
		return 0
	}
	// A move that was made in time may still be on its way.
	deadline := time.Duration(tb.Watch.MarkNs-tb.Watch.SpentNs) + limit + tb.creditLeft() + tb.transitWait()
	if a := tb.onTurn().Allowance; a != nil {
		deadline += time.Duration(min(a.LagNs, a.QuotaNs))
	}
	return deadline
}

// charge returns a seat's chess clock after a move that took so long, or nil if it
// has none. The time left is negative if the move is too late.
func (tb *table) charge(t *machine.Turn, seat games.Seat, spent time.Duration) *stored.Allowance {
	before := tb.Seats[seat].Allowance
	if before == nil {
		return nil
	}
	left, quota, lag := time.Duration(before.LeftNs), time.Duration(before.QuotaNs), time.Duration(before.LagNs)
	if t.Caller != nil && t.Player() == tb.Seats[seat].Player {
		lag = t.Lag()
	}
	if !tb.opening() {
		credit := min(lag, quota, spent)
		quota = min(quota-credit+tb.config.LagQuota/lagRefill, tb.config.LagQuota)
		if left -= spent - credit; left >= 0 {
			left += duration(tb.Setup.Time.IncrementMs)
		}
	}
	return &stored.Allowance{LeftNs: int64(left), QuotaNs: int64(quota), LagNs: int64(lag)}
}

// briefOutage is the length that an outage is taken to have where nothing
// measures it, and so how late an alarm may be before it tells of one.
func (tb *table) briefOutage() time.Duration {
	return min(time.Duration(tb.Terms.OutageCreditNs), 10*time.Second)
}

// Recover shows the players the time that an outage did not cost them.
func (tb *table) Recover(t *machine.Turn) {
	wall := t.Now.Wall.Sub(time.UnixMilli(tb.Watch.MarkMs))
	counted := t.Now.Shard - time.Duration(tb.Watch.MarkNs)
	t.Emit(&stored.Recovered{OutageNs: int64(max(wall-counted, 0).Truncate(time.Millisecond))})
}

// timeOut acts on the end of the time for a move.
func (tb *table) timeOut(t *machine.Turn) {
	seat := tb.game.Turn()
	switch late := tb.now(t.Now) - tb.deadline(); {
	case tb.correspondence() && tb.Watch.OutageNs == 0 && late > tb.briefOutage():
		// The wall clock runs through an outage, and only a late alarm tells of
		// one. The player gets as long again as it was late, once.
		limit, _ := tb.limit()
		given := min(late, limit)
		t.Emit(&stored.Recovered{OutageNs: int64(given), RefundNs: int64(late + given)})
	case tb.opening():
		tb.noShow(t, seat)
	case tb.family.chess && !tb.game.CouldMate(1-seat):
		tb.draw(t, timeout)
	case tb.Seats[seat].Timeouts < tb.family.safeMoves:
		tb.playSafely(t)
	default:
		tb.lose(t, seat, timeout)
	}
}
