// Package sched runs a node's short pieces of work, such as requests and
// actors' turns, so that they neither starve Raft nor pay for growing a stack.
package sched

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// maxIdle is how many workers keep their stacks between pieces of work.
const maxIdle = 128

// Scheduler is one node's workers and run queues.
type Scheduler struct {
	// Actors has the work that the node has taken on, and drains faster than
	// Clients, which brings new work in.
	Actors, Clients *RunQueue

	jobs   chan func()
	idle   atomic.Int32
	closed chan struct{}

	mu               sync.Mutex // guards the run queues too
	serving, resting *RunQueue
	shareLeft        int
	// runners counts those of this generation. Older ones stop when their work does.
	runners, maxRunners, generation int
	progress                        int // pieces started since the watchdog was set
	watchdog                        *time.Timer
}

// New returns a scheduler, which starts workers as it needs them.
func New() *Scheduler {
	s := &Scheduler{jobs: make(chan func()), closed: make(chan struct{}), maxRunners: runtime.GOMAXPROCS(0)}
	// A move is one piece of work in Clients, and four in Actors.
	s.Actors, s.Clients = &RunQueue{share: 64, push: s.push}, &RunQueue{share: 8, push: s.push}
	s.serving, s.resting = s.Actors, s.Clients
	return s
}

// Close ends the idle workers. Work that comes later still runs.
func (s *Scheduler) Close() { close(s.closed) }

// Go runs work at once, on a goroutine whose stack has already grown. Copying
// a new goroutine's stack at each doubling was 7% of the cost of a move.
func (s *Scheduler) Go(work func()) {
	select {
	case s.jobs <- work:
	default:
		go s.work(work)
	}
}

func (s *Scheduler) work(first func()) {
	growStack()
	for job := first; job != nil; job = s.nextJob() {
		job()
	}
}

// nextJob returns nil if the worker is not needed.
func (s *Scheduler) nextJob() func() {
	defer s.idle.Add(-1)
	if s.idle.Add(1) > maxIdle {
		return nil
	}
	select {
	case job := <-s.jobs:
		return job
	case <-s.closed:
		return nil
	}
}

// growStack makes the caller's stack 8 KiB, in one step that is cheap while it is nearly empty.
//
//go:noinline
func growStack() {
	var frame [5 << 10]byte
	keep(&frame)
}

//go:noinline
func keep(*[5 << 10]byte) {}
