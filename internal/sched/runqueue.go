package sched

import "runtime"

// RunQueue holds work that starts in order, and only as fast as Go's scheduler
// gets round to it. Go has no priorities: among thousands of runnable
// goroutines Raft would wait long enough to lose its elections. The caller
// bounds what it queues, such as to one piece for each socket.
type RunQueue struct {
	// share is how many pieces it starts in a round.
	share   int
	waiting []func()
	push    func(*RunQueue, func())
}

// Queue runs the work when it reaches the front.
func (q *RunQueue) Queue(work func()) { q.push(q, work) }

func (s *Scheduler) push(q *RunQueue, work func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if q.waiting = append(q.waiting, work); !s.dispatching {
		s.dispatching = true
		s.Go(s.dispatch)
	}
}

func (s *Scheduler) dispatch() {
	// Gosched goes to the back of Go's global queue, so whatever waits there
	// after a system call or a preemption, as Raft does, runs first.
	for s.startRound() {
		runtime.Gosched()
	}
}

func (s *Scheduler) startRound() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.dispatching = s.start(s.Actors)+s.start(s.Clients) > 0
	return s.dispatching
}

func (s *Scheduler) start(q *RunQueue) (count int) {
	count = min(q.share, len(q.waiting))
	for _, work := range q.waiting[:count] {
		s.Go(work)
	}
	clear(q.waiting[:count])
	if count == len(q.waiting) {
		q.waiting = q.waiting[:0]
	} else {
		q.waiting = q.waiting[count:]
	}
	return count
}
