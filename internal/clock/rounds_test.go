package clock

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestRoundsFollowTheLoad(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var r Rounds
		for _, step := range []struct {
			rate int
			want time.Duration
		}{{100, 0}, {300, 2 * time.Millisecond}, {5000, 4 * time.Millisecond}, {10, 0}} {
			for range step.rate {
				time.Sleep(time.Second / time.Duration(step.rate))
				r.Count(1)
			}
			if r.Period() != step.want {
				t.Errorf("at %d a second the period is %v, want %v", step.rate, r.Period(), step.want)
			}
		}
		if r.Count(100); r.Period() != 0 {
			t.Error("one burst began rounds")
		}
	})
}

func TestStagesMeetWheneverTheyAsk(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		began := time.Now()
		time.Sleep(1300 * time.Microsecond)
		read := time.Since(began) + UntilRound(LongestRound, 0)
		time.Sleep(2500 * time.Microsecond)
		commit := time.Since(began) + UntilRound(LongestRound, time.Millisecond)
		if read != 4*time.Millisecond || commit != 5*time.Millisecond {
			t.Errorf("one stage runs at %v, and the next at %v", read, commit)
		}
	})
}
