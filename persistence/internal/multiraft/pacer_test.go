package multiraft

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestABusyLeaderSyncsWithAnotherNodesBatchOrSoonAfter(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPacer()
		takeBatch := func() {
			for p.queued <- struct{}{}; !p.due(); {
				<-p.timer.C
			}
		}
		if takeBatch(); !p.syncDue(false) {
			t.Error("a quiet node waits to sync")
		}

		p.Count(0)
		time.Sleep(time.Second)
		p.Count(10_000)
		if takeBatch(); !p.syncDue(false) {
			t.Error("it waits for other nodes' batches, though they send none")
		}
		time.Sleep(time.Millisecond)
		p.syncDue(true)
		takeBatch()
		if time.Sleep(time.Millisecond); p.syncDue(false) || !p.syncDue(true) {
			t.Error("among busy nodes it must sync when another waits for it, and not before")
		}
		takeBatch()
		taken := time.Now()
		if <-p.syncTimer.C; !p.syncDue(false) || time.Since(taken) >= p.Period() {
			t.Errorf("with no other batch, it has not synced in time after %v", time.Since(taken))
		}
	})
}
