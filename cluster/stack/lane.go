package stack

import (
	"runtime"
	"sync"
)

// Lane is a queue of work that starts in order, and only as fast as the
// scheduler gets round to it. Go has no priorities: among thousands of runnable
// goroutines Raft would wait long enough to lose its elections. The caller
// bounds what it queues, such as to one piece for each socket.
type Lane struct {
	// share is how many pieces it starts in a round.
	share   int
	waiting []func()
}

// The lanes. Work that a node has taken on goes faster than new work comes in.
var (
	Actors  = &Lane{share: 16}
	Clients = &Lane{share: 8}
)

var (
	lanes       sync.Mutex
	dispatching bool
)

// Queue has Go called with the work when its turn comes.
func (l *Lane) Queue(work func()) {
	lanes.Lock()
	defer lanes.Unlock()
	if l.waiting = append(l.waiting, work); !dispatching {
		dispatching = true
		Go(dispatch)
	}
}

func dispatch() {
	// Yielding goes to the back of the queue in which a goroutine waits after
	// a system call or a preemption, and which is served last.
	for startRound() {
		runtime.Gosched()
	}
}

func startRound() bool {
	lanes.Lock()
	defer lanes.Unlock()
	dispatching = Actors.start()+Clients.start() > 0
	return dispatching
}

func (l *Lane) start() (count int) {
	count = min(l.share, len(l.waiting))
	for _, work := range l.waiting[:count] {
		Go(work)
	}
	clear(l.waiting[:count])
	if count == len(l.waiting) {
		l.waiting = l.waiting[:0]
	} else {
		l.waiting = l.waiting[count:]
	}
	return count
}
