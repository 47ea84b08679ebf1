package table

import (
	"time"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/table/internal/stored"
	"example.com/rookery/games"
	"example.com/rookery/internal/actor"
)

// attentive reports whether the table keeps track of who is there.
func (tb *table) attentive() bool {
	return tb.Phase == waiting || tb.Phase == playing && !tb.correspondence()
}

// Attend notes who has come and gone. A player who is cut off stays as they
// were, and their clock is held, as it is while they are slow to find another node.
func (tb *table) Attend(t *machine.Turn) {
	if !tb.attentive() {
		return
	}
	for _, s := range tb.players {
		switch presence, away := t.Presence(s.Player), s.AwaySinceNs != 0; {
		case presence == actor.Absent && !away:
			// A failure from before the table was made took nobody from it.
			silence := t.Silence(s.Player)
			stranded := silence > 0 && silence <= t.Now.Shard-time.Duration(tb.OpenedNs)
			t.Emit(&stored.Attended{Player: s.Player, AwaySinceNs: max(int64(t.Now.Shard), 1), Stranded: stranded})
		case presence == actor.Present && away:
			t.Emit(&stored.Attended{Player: s.Player})
		}
	}
	if _, limited := tb.limit(); tb.Phase == playing {
		s := tb.onTurn()
		if held := limited && keptAway(t, s); held != tb.Watch.Held {
			e := &stored.Held{Held: held}
			if spent, credited := tb.read(t.Now); held {
				e.RefundNs = int64(max(0, min(t.Silence(s.Player), spent, time.Duration(tb.Terms.OutageCreditNs)-credited)))
			}
			t.Emit(e)
		}
	}
}

// keptAway reports whether a failure is why a seat's player is not at the table.
func keptAway(t *machine.Turn, s *stored.Seat) bool {
	return s.Player != "" && (t.Presence(s.Player) == actor.CutOff || s.Stranded && t.Silence(s.Player) > 0)
}

// noteLife starts the absence afresh for a player who is not watching, but has
// just made a request.
func (tb *table) noteLife(t *machine.Turn) {
	if seat, ok := tb.firstSeat(t.Player()); ok && tb.attentive() && tb.Seats[seat].AwaySinceNs != 0 {
		t.Emit(&stored.Attended{Player: t.Player(), AwaySinceNs: int64(t.Now.Shard)})
	}
}

// overdue is when the table stops waiting for a seat's absent player, or 0.
func (tb *table) overdue(seat games.Seat) time.Duration {
	s := tb.Seats[seat]
	if s.AwaySinceNs == 0 || s.StandIn || !tb.attentive() || tb.isOut(seat) {
		return 0
	}
	switch {
	case tb.Phase == waiting && tb.quick(), tb.Phase == playing && tb.family.standsIn && tb.online():
		return time.Duration(s.AwaySinceNs + tb.Terms.GraceNs)
	case tb.Phase == playing && tb.headcount() > 1:
		return time.Duration(s.AwaySinceNs + tb.Terms.AbsenceNs)
	}
	return 0
}

// nextOverdue returns the seat that is overdue first. Of several that left
// together it is the next to play.
func (tb *table) nextOverdue() (first games.Seat, at time.Duration) {
	for i := range tb.Seats {
		seat := games.Seat((int(tb.game.Turn()) + i) % len(tb.Seats))
		if due := tb.overdue(seat); earlier(at, due) != at {
			first, at = seat, due
		}
	}
	return first, at
}

// giveUpOn acts on a player who has been away too long.
func (tb *table) giveUpOn(t *machine.Turn, seat games.Seat) {
	switch s := tb.Seats[seat]; {
	case tb.Phase == waiting:
		tb.vacate(t, seat)
	case tb.family.standsIn:
		t.Emit(&stored.Attended{Player: s.Player, AwaySinceNs: s.AwaySinceNs, StandIn: true})
	case tb.opening():
		tb.noShow(t, seat)
	default:
		tb.lose(t, seat, abandoned)
	}
}
