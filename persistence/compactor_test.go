package persistence

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestCompactionsWaitAfterOpeningUnlessWritesWould(t *testing.T) {
	inLab(t, 1, func(t *testing.T, l *lab) {
		restart := func() *node {
			l.append(1)
			return l.start(l.stop(l.nodes[0]))
		}
		compactions := func(n *node) int64 {
			synctest.Wait()
			return n.db.Metrics().Compact.Count
		}
		// Each opening leaves a file that overlaps the others.
		var n *node
		for range 6 {
			n = restart()
		}
		if count := compactions(n); count != 0 {
			t.Errorf("%d compactions ran at the start", count)
		}
		if time.Sleep(compactionHold); compactions(n) == 0 {
			t.Error("no compaction ran after the hold")
		}
		for range 30 {
			began := time.Now()
			if restart(); time.Since(began) >= compactionHold/2 {
				t.Fatalf("a commit waited %v", time.Since(began))
			}
		}
	})
}
