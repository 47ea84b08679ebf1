package stack

import (
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
)

func TestWorkThatBlocksHoldsUpNoOther(t *testing.T) {
	Hire()
	var started sync.WaitGroup
	release := make(chan struct{})
	defer close(release)
	for _, lane := range []*Lane{Actors, Clients} {
		for range 4 * crew {
			started.Add(1)
			lane.Queue(func() {
				started.Done()
				<-release
			})
		}
	}
	started.Wait()
}

func TestACrowdDoesNotGoAheadOfAGoroutineThatYields(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	const crowd = 20_000
	var done atomic.Int64
	for range crowd {
		Clients.Queue(func() { done.Add(1) })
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
