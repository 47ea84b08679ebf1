package clock

import (
	"context"
	"testing"
	"testing/synctest"
	"time"
)

func TestWaitsThatBeginApartEndTogether(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := New()
		time.Sleep(time.Millisecond)
		c.Wait(t.Context(), time.Second)
		began, ended := time.Now(), make(chan time.Duration)
		for late, period := range map[time.Duration]time.Duration{0: time.Second, 333 * time.Millisecond: time.Second, 801 * time.Millisecond: 200 * time.Millisecond} {
			time.AfterFunc(late, func() {
				c.Wait(t.Context(), period)
				ended <- time.Since(began)
			})
		}
		for range 3 {
			if after := <-ended; after != time.Second {
				t.Errorf("one ended after %v", after)
			}
		}
		over, end := context.WithCancel(t.Context())
		if end(); c.Wait(over, time.Second) {
			t.Error("a wait outlasted its context")
		}
	})
}
