package sched

import (
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestWorkThatBlocksHoldsUpNoOther(t *testing.T) {
	s := New()
	defer s.Close()
	const pieces = 8 * maxIdle
	started, release := make(chan struct{}, pieces), make(chan struct{})
	defer close(release)
	for i := range pieces {
		[]*RunQueue{s.Actors, s.Clients}[i%2].Queue(func() {
			started <- struct{}{}
			<-release
		})
	}
	stuck := time.After(time.Minute)
	for i := range pieces {
		select {
		case <-started:
		case <-stuck:
			t.Fatalf("only %d of %d pieces of work began", i, pieces)
		}
	}
}

func TestACrowdDoesNotGoAheadOfAGoroutineThatYields(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	s := New()
	defer s.Close()
	const crowd = 20_000
	var done atomic.Int64
	for range crowd {
		s.Clients.Queue(func() { done.Add(1) })
	}
	for before := done.Load(); before < crowd; {
		runtime.Gosched()
		now := done.Load()
		if now-before > crowd/20 {
			t.Fatalf("%d pieces of work ran during one yield", now-before)
		}
		before = now
	}
}

func TestLightWorkRunsInOrderOnOneGoroutine(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := New()
		defer s.Close()
		var order []int // The race detector would see a second runner.
		s.Clients.Queue(func() {
			for n := range 3 {
				s.Actors.Queue(func() {
					order = append(order, n)
					s.Actors.Queue(func() { order = append(order, 10+n) })
				})
			}
		})
		if synctest.Wait(); !slices.Equal(order, []int{0, 1, 2, 10, 11, 12}) {
			t.Fatal(order)
		}
	})
}

func TestABlockedRunnerIsReplaced(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := New()
		defer s.Close()
		ran := make(chan time.Time)
		s.Actors.Queue(func() { time.Sleep(time.Second) })
		for _, want := range []time.Duration{stallTime, 0} {
			queued := time.Now()
			s.Actors.Queue(func() { ran <- time.Now() })
			if waited := (<-ran).Sub(queued); waited != want {
				t.Fatalf("work waited %v, want %v", waited, want)
			}
		}
		time.Sleep(time.Second)
	})
}
