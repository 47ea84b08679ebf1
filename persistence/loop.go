package persistence

import (
	"fmt"
	"time"

	"github.com/cockroachdb/pebble/v2"
	"go.etcd.io/raft/v3"
	"go.etcd.io/raft/v3/raftpb"
)

// workLimit bounds the loop's queue, and so the work that one turn takes on.
const workLimit = 4096

// turn is one pass over all groups.
type turn struct {
	writer
	sync     bool
	outcomes []outcome
}

type ready struct {
	*replica
	raft.Ready
}

func (s *Store) run() {
	defer close(s.stopped)
	defer func() {
		for _, r := range s.replicas {
			if r.reign != nil {
				r.abdicate()
			}
		}
		s.announce()
	}()
	defer s.pace.timer.Stop()
	for began := time.Now(); s.failure == nil; {
		worked, err := s.turn()
		if err != nil {
			s.failure = fmt.Errorf("storage failed: %w", err)
			return
		}
		// A turn often makes the next one ready, so only an empty one takes on more.
		var again, wake <-chan struct{} = always, nil
		if !worked {
			s.pace.Rest(began)
			again, wake = nil, s.wake
		}
		select {
		case <-s.closing:
			return
		case <-again:
			continue
		case <-wake:
			s.takeWork()
		case <-s.pace.timer.C:
			// Messages first, or a leader would seem silent for having waited here.
			s.takeWork()
			for range s.pace.stride {
				s.tick()
			}
			s.pace.wind(s.calm())
		}
		began = time.Now()
	}
}

var always = func() chan struct{} {
	c := make(chan struct{})
	close(c)
	return c
}()

func (s *Store) takeWork() {
	for range len(s.work) {
		(<-s.work)()
	}
}

func (s *Store) tick() {
	s.ticks++
	s.outbound.beat = s.outbound.beat || s.ticks%heartbeatTicks == 0
	for _, r := range s.replicas {
		r.raft.Tick()
		r.expireCheckpoints()
		if r.reign != nil {
			r.reign.clock.advance()
			r.watchHandover()
		}
		r.forgetSilentLeader()
	}
}

// turn writes what every group has ready as one batch, and then sends their
// messages and answers their callers.
func (s *Store) turn() (worked bool, _ error) {
	all := s.readies[:0]
	defer func() {
		clear(all)
		s.readies = all
	}()
	for _, r := range s.replicas {
		if r.submit(); r.raft.HasReady() {
			all = append(all, ready{r, r.raft.Ready()})
		}
	}
	if len(all) == 0 {
		if s.outbound.beat {
			s.outbound.flush()
		}
		return false, nil
	}

	t := turn{writer: writer{batch: s.db.NewIndexedBatch()}}
	defer func() {
		t.batch.Close() // a cut replaces the batch
		for _, o := range t.outcomes {
			o.to(ErrNotLeader)
		}
	}()
	for i := range all {
		all[i].stage(&t, &all[i].Ready)
	}
	if t.err != nil {
		return true, t.err
	}
	if err := s.write(&t); err != nil {
		return true, err
	}

	changed := false
	for _, r := range all {
		for i, m := range r.Messages {
			if m.GetType() == raftpb.MsgSnap {
				s.sendSnapshot(r.replica, m)
			} else if !outdated(m, r.Messages[i+1:]) {
				s.outbound.add(r.group, m)
			}
		}
		r.raft.Advance(r.Ready)
	}
	s.outbound.flush()
	for _, o := range t.outcomes {
		o.to(o.err)
	}
	t.outcomes = nil
	for _, r := range all {
		changed = r.review() || changed
	}
	if changed {
		s.announce()
	}
	return true, nil
}

// write syncs only for Raft's log and votes. Applied state that a crash takes
// is applied again from the log.
func (s *Store) write(t *turn) error {
	if !t.sync {
		return t.batch.Commit(pebble.NoSync)
	}
	defer observe(s.metrics.sync, time.Now())
	return t.batch.Commit(pebble.Sync)
}
