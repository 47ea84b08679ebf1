package table

import (
	"time"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/table/internal/stored"
)

// Alarm is always set for a table that exists, unless a letter is due to it or
// it is an account's finished game, so that no other is left for ever.
func (tb *table) Alarm() (alarm machine.Alarm) {
	switch {
	case tb.Phase == blank || tb.State.Dead:
	case tb.over() && len(tb.Offers) > 0:
		alarm.Wall = tb.rematchCloses()
	case tb.over() && tb.Ended.ExpiresMs == 0:
	case tb.over():
		alarm.Wall = time.UnixMilli(tb.Ended.ExpiresMs)
	case tb.Phase == waiting && !tb.quick():
		alarm.Wall = tb.invitationCloses()
	case tb.Phase == playing && tb.correspondence():
		alarm.Wall = time.Unix(0, int64(tb.deadline()))
	default:
		_, overdue := tb.nextOverdue()
		alarm.Shard = earlier(tb.deadline(), overdue)
		if alarm.Shard == 0 && tb.Phase == playing {
			alarm.Wall = time.UnixMilli(tb.ActiveMs).Add(tb.config.Idle)
		}
	}
	return alarm
}

func (tb *table) invitationCloses() time.Time {
	return time.UnixMilli(tb.ActiveMs).Add(max(tb.config.Invitation, time.Duration(tb.Setup.Time.Days)*day))
}

func (tb *table) Ring(t *machine.Turn) {
	before := tb.engagements()
	tb.ring(t)
	tb.reportEngagements(t, before)
}

func (tb *table) ring(t *machine.Turn) {
	deadline := tb.deadline()
	absent, overdue := tb.nextOverdue()
	switch first := earlier(deadline, overdue); {
	case tb.over() && len(tb.Offers) > 0:
		tb.record(t, &stored.Offered{})
	case tb.over():
		t.Emit(&stored.Expired{})
	case first == 0:
		tb.cancel(t, expired)
	case first != deadline:
		tb.giveUpOn(t, absent)
	case tb.Phase == waiting:
		tb.closeDoors(t)
	default:
		tb.timeOut(t)
	}
}

// earlier returns the first of two times, of which 0 is never.
func earlier(a, b time.Duration) time.Duration {
	if a == 0 || b == 0 {
		return a + b
	}
	return min(a, b)
}
