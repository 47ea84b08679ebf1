package sched

import (
	"runtime"
	"sync/atomic"
	"testing"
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
