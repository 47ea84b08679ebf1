package sched

import (
	"runtime"
	"time"
)

const (
	// backlogPerRunner is how much must wait for each runner before another is worth waking.
	backlogPerRunner = 32
	// yieldEvery is how many pieces of work a runner does before others, such as Raft, get the processor.
	yieldEvery = 32
	// Runners that start fewer than stallProgress pieces in stallTime are taken to be blocked.
	stallTime     = 5 * time.Millisecond
	stallProgress = 16
)

// RunQueue holds work that starts in order. A few goroutines, the runners, do one
// piece after another, so a request passes from stage to stage with no thread woken.
// And Go has no priorities: among thousands of runnable goroutines Raft would wait
// long enough to lose its elections.
//
// Work may block, but holds up the rest for some milliseconds if it does; what is
// likely to belongs in [Scheduler.Go]. The caller bounds what it queues, such as
// to one piece for each socket.
type RunQueue struct {
	// share is how many pieces start before the other queue has its turn.
	share   int
	waiting []func()
	head    int
	push    func(*RunQueue, func())
}

// Queue runs the work when it reaches the front, and never on the caller's goroutine.
func (q *RunQueue) Queue(work func()) { q.push(q, work) }

func (q *RunQueue) len() int { return len(q.waiting) - q.head }

func (q *RunQueue) pop() func() {
	work := q.waiting[q.head]
	q.waiting[q.head] = nil
	if q.head++; q.head > q.len() {
		kept := copy(q.waiting, q.waiting[q.head:])
		clear(q.waiting[q.head:])
		q.waiting, q.head = q.waiting[:kept], 0
	}
	return work
}

func (s *Scheduler) backlog() int { return s.Actors.len() + s.Clients.len() }

func (s *Scheduler) push(q *RunQueue, work func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	q.waiting = append(q.waiting, work)
	if s.runners < s.maxRunners && s.backlog() > s.runners*backlogPerRunner {
		s.addRunner()
	}
}

// addRunner needs s.mu.
func (s *Scheduler) addRunner() {
	if s.runners++; s.runners == 1 {
		s.watch()
	}
	generation := s.generation
	s.Go(func() {
		for done := 0; ; done++ {
			work := s.next(generation, done > 0)
			if work == nil {
				return
			}
			if work(); done%yieldEvery == yieldEvery-1 {
				runtime.Gosched()
			}
		}
	})
}

// next returns nil if a runner is to stop.
func (s *Scheduler) next(generation int, hasWorked bool) func() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if generation != s.generation {
		return nil
	}
	if s.backlog() == 0 || hasWorked && s.runners > s.maxRunners {
		if s.runners--; s.runners == 0 {
			s.watchdog.Stop()
		}
		return nil
	}
	for s.shareLeft == 0 || s.serving.len() == 0 {
		s.serving, s.resting = s.resting, s.serving
		s.shareLeft = s.serving.share
	}
	s.shareLeft--
	s.progress++
	return s.serving.pop()
}

// checkProgress replaces runners that are blocked. It starts many, since what
// blocked one piece of work may block the next.
func (s *Scheduler) checkProgress() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.progress < stallProgress {
		s.generation, s.runners = s.generation+1, 0
		for range min(s.backlog(), stallProgress) {
			s.addRunner()
		}
	} else if s.runners > 0 {
		s.watch()
	}
}

// watch needs s.mu. It makes a new timer, because resetting a stopped one makes
// Go scan all the others, and every actor has one.
func (s *Scheduler) watch() {
	if s.watchdog != nil {
		s.watchdog.Stop()
	}
	s.progress, s.watchdog = 0, time.AfterFunc(stallTime, s.checkProgress)
}
