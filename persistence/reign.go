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

// ErrNotLeader means that this node no longer leads the group, or is handing it
// over. A commit that fails so may still have taken effect.
var ErrNotLeader = errors.New("this node does not lead the shard")

// ErrBusy means that too many requests are waiting for the group. Nothing was written.
var ErrBusy = errors.New("the shard has too many commits waiting")

const queueLimit = 1 << 16

// Leadership is one term of this node's leadership of a group. It begins once all
// that earlier leaders committed is applied here.
type Leadership struct {
	replica   *replica
	term      uint64
	clock     shardClock
	proposals atomic.Uint64
	done      chan struct{}
	handover  handover // owned by the loop

	mu    sync.Mutex
	queue []proposal
	ended bool
}

func newLeadership(r *replica) *Leadership {
	reign := &Leadership{replica: r, term: r.log.applied.Term, done: make(chan struct{})}
	reign.clock.time, reign.clock.at = time.Duration(r.log.applied.ShardTimeNs), time.Now()
	return reign
}

// Term rises with each reign over the group.
func (r *Leadership) Term() uint64 { return r.term }

// Done is closed when the reign ends.
func (r *Leadership) Done() <-chan struct{} { return r.done }

// Now is the shard time: how long the group has had a working leader. Each
// reign starts from the last reading that was committed.
func (r *Leadership) Now() time.Duration { return r.clock.now() }

// Propose calls done once a quorum has the change on disk and it is applied
// here, or with the reason why not. It never blocks, and does not keep c.
// Changes are applied in the order of the calls. done runs exactly once, perhaps
// before Propose returns or on the store's loop, so it must not block.
func (r *Leadership) Propose(a Actor, c Change, done func(error)) {
	s := r.replica.store
	if _, shards := s.Cluster(); a.Check() != nil || GroupOf(a, shards) != r.replica.group {
		done(fmt.Errorf("%q is not an actor of group %d", a, r.replica.group))
		return
	}
	began := time.Now()
	r.submit(commandOf(a, c), func(err error) {
		observe(s.metrics.commit, began)
		done(err)
	})
}

// ReadIndex calls done once a quorum has agreed, after the call, that this node
// still leads. It treats done as Propose does.
func (r *Leadership) ReadIndex(done func(error)) { r.enqueue(proposal{done: done}) }

// Commit is Propose, and waits for the outcome.
func (r *Leadership) Commit(a Actor, c Change) error {
	return wait(func(done func(error)) { r.Propose(a, c, done) })
}

// Confirm is ReadIndex, and waits for the outcome.
func (r *Leadership) Confirm() error {
	return wait(r.ReadIndex)
}

// CommitTime commits the shard time, as every Commit does.
func (r *Leadership) CommitTime() error { return r.propose(&stored.Command{}) }

func wait(start func(done func(error))) error {
	outcome := make(chan error, 1)
	start(func(err error) { outcome <- err })
	return <-outcome
}

func (r *Leadership) propose(c *stored.Command) error {
	return wait(func(done func(error)) { r.submit(c, done) })
}

func (r *Leadership) submit(c *stored.Command, done func(error)) {
	c.Proposal, c.ShardTimeNs = r.proposals.Add(1), int64(r.Now())
	data := encode(c)
	if len(data) > MaxChange {
		done(fmt.Errorf("a change of %d bytes is over the limit of %d", len(data), MaxChange))
		return
	}
	r.enqueue(proposal{c.Proposal, data, done})
}

func (r *Leadership) enqueue(p proposal) {
	var err error
	r.mu.Lock()
	switch {
	case r.ended:
		err = ErrNotLeader
	case len(r.queue) >= queueLimit:
		err = ErrBusy
	default:
		r.queue = append(r.queue, p)
	}
	r.mu.Unlock()
	if err != nil {
		p.done(err)
		return
	}
	select {
	case r.replica.store.wake <- struct{}{}:
	default:
	}
}

// take empties the queue, and with end closes it.
func (r *Leadership) take(end bool) (queue []proposal) {
	r.mu.Lock()
	defer r.mu.Unlock()
	queue, r.queue, r.ended = r.queue, nil, end
	return queue
}

// await runs ask on the loop, if the reign lasts, and waits for its answer.
func (r *Leadership) await(ask func(done chan error)) error {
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
		return ErrNotLeader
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
