package runtime

import (
	"time"

	"example.com/rookery/internal/actor"
	"example.com/rookery/persistence"
)

const (
	// tickEvery paces a leader's periodic work. It bounds the shard time that a
	// failover can hand back to the players.
	tickEvery = time.Second
	// sweepTicks is how many ticks apart it looks for actors that are due.
	sweepTicks = 2
)

// run does the shard's periodic work until the term ends.
func (s *Shard) run() {
	if s.Leader.Group != persistence.DirectoryGroup {
		s.wakeSingletons()
	}
	for tick, epoch := 0, s.Clock.Epoch(); ; tick++ {
		if tick%sweepTicks == 0 && s.Leader.Group != persistence.DirectoryGroup {
			s.sweep()
		}
		// A timer counts elapsed time, so it would ring late for a date after the wall clock has leapt ahead.
		before := epoch
		epoch = s.Clock.Epoch()
		changed, settled := s.feeds.Expire()
		if s.tell(changed); settled || epoch.Sub(before) > tickEvery {
			s.wakeAll()
		}
		if s.staying.Load() > 0 && s.Leader.Now()-time.Duration(s.lastCommit.Load()) > tickEvery/10 {
			_ = s.Leader.CommitTime() // The next tick tries again, if the term lasts.
		}
		select {
		case <-time.After(s.Clock.Until(tickEvery)):
		case <-s.Leader.Done():
			return
		case <-s.Leader.Context.Done():
			return
		}
	}
}

func (s *Shard) wakeSingletons() {
	for _, id := range s.Activator.Singletons() {
		if g, err := s.Endpoint.GroupOf(id); err == nil && g == s.Leader.Group {
			s.deliver(id, delivery{})
		}
	}
}

// sweep loads the actors that have a timer or a letter and are not running, so
// that a flag falls with no client there to ask.
func (s *Shard) sweep() {
	from := actor.WakeAlways + 1
	if s.needsSweep.Swap(false) {
		from = actor.WakeAlways
	}
	err := s.Store.Due(s.Leader.Group, from, s.Clock.Wall().Add(2*sweepTicks*tickEvery), func(id actor.ID) bool {
		if !s.Running(id) {
			s.deliver(id, delivery{})
		}
		return s.Leader.Context.Err() == nil
	})
	if err != nil {
		s.needsSweep.Store(true)
		s.Log.Error("could not read a shard's timers", "shard", s.Leader.Group, "err", err)
	}
}
