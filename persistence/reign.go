package persistence

import (
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"example.com/rookery/persistence/internal/stored"
)

// MaxChange is the size of the largest Change.
const MaxChange = 4 << 20

// ErrDeposed means that this node no longer leads the group, or is handing it
// over. A commit that fails so may still have taken effect.
var ErrDeposed = errors.New("this node does not lead the shard")

// Reign is one term of this node's leadership of a group. It begins once all
// that earlier leaders committed is applied here.
type Reign struct {
	replica   *replica
	term      uint64
	clock     shardClock
	proposals atomic.Uint64
	done      chan struct{}
	handover  handover // owned by the loop
}

func newReign(r *replica) *Reign {
	reign := &Reign{replica: r, term: r.log.applied.Term, done: make(chan struct{})}
	reign.clock.time, reign.clock.at = time.Duration(r.log.applied.ShardTimeNs), time.Now()
	return reign
}

// Term rises with each reign over the group.
func (r *Reign) Term() uint64 { return r.term }

// Done is closed when the reign ends.
func (r *Reign) Done() <-chan struct{} { return r.done }

// Now is the shard time: how long the group has had a working leader. Each
// reign starts from the last reading that was committed.
func (r *Reign) Now() time.Duration { return r.clock.now() }

// Commit returns once a quorum has the change on disk and it is applied here.
// It waits until then or until the reign ends, so within a reign no outcome
// is ever unknown.
func (r *Reign) Commit(a Actor, c Change) error {
	s := r.replica.store
	if _, shards := s.Cluster(); a.Check() != nil || a.Group(shards) != r.replica.group {
		return fmt.Errorf("%q is not an actor of group %d", a, r.replica.group)
	}
	defer observe(s.metrics.commit, time.Now())
	return r.propose(commandOf(a, c))
}

// KeepTime commits the shard time, as every Commit does.
func (r *Reign) KeepTime() error { return r.propose(&stored.Command{}) }

func (r *Reign) propose(c *stored.Command) error {
	c.Proposal, c.ShardTimeNs = r.proposals.Add(1), int64(r.Now())
	data := encode(c)
	if len(data) > MaxChange {
		return fmt.Errorf("a change of %d bytes is over the limit of %d", len(data), MaxChange)
	}
	return r.await(func(done chan error) {
		r.replica.proposals = append(r.replica.proposals, proposal{c.Proposal, data, done})
	})
}

// Confirm returns once a quorum has agreed, after the call, that the reign
// still stands.
func (r *Reign) Confirm() error {
	return r.await(func(done chan error) { r.replica.confirms = append(r.replica.confirms, done) })
}

// await runs ask on the loop, if the reign lasts, and waits for its answer.
func (r *Reign) await(ask func(done chan error)) error {
	done := make(chan error, 1)
	err := r.replica.store.post(func() {
		if r.replica.reign == r {
			ask(done)
		}
	})
	if err != nil {
		return err
	}
	select {
	case err := <-done:
		return err
	case <-r.done:
		return ErrDeposed
	}
}

// longestStep is the most that shard time advances between two ticks of the
// loop. A longer gap is a paused process or a stuck disk: an outage.
const longestStep = 5 * tick

type shardClock struct {
	mu   sync.Mutex
	time time.Duration
	at   time.Time
}

func (c *shardClock) now() time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.time + min(time.Since(c.at), longestStep)
}

func (c *shardClock) advance() {
	c.mu.Lock()
	defer c.mu.Unlock()
	now := time.Now()
	c.time, c.at = c.time+min(now.Sub(c.at), longestStep), now
}
