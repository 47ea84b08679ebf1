package replica

import (
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"example.com/rookery/internal/actor"
	"example.com/rookery/persistence/internal/actorkv"
	"example.com/rookery/persistence/internal/stored"
	"example.com/rookery/persistence/internal/topology"
)

// ErrNotLeader means that this node no longer leads the group, or is
// transferring it. A commit that fails so may still have taken effect.
var ErrNotLeader = errors.New("this node does not lead the shard")

// ErrStillMember means that a group still counts on a replica, or does again.
var ErrStillMember = errors.New("the node is a member of the group")

// Leadership is one term of this node's leadership of a group, and the only way
// to write to it. It begins once all that earlier leaders committed is applied here.
type Leadership struct {
	group       topology.Group
	shards      int
	term        uint64
	checkpoints *actorkv.Checkpoints
	clock       shardClock
	queue       queue
	proposals   atomic.Uint64
	cut         atomic.Uint64
	done        chan struct{}
}

func newLeadership(g topology.Group, shards int, applied *stored.Applied, checkpoints *actorkv.Checkpoints, queued chan<- struct{}) *Leadership {
	l := &Leadership{
		group: g, shards: shards, term: applied.Term, checkpoints: checkpoints, done: make(chan struct{}),
		clock: shardClock{time: time.Duration(applied.ShardTimeNs), at: time.Now()},
		queue: queue{signal: queued},
	}
	l.cut.Store(applied.Cut)
	return l
}

// Term is the Raft term.
func (l *Leadership) Term() uint64 { return l.term }

// Done is closed when the leadership ends.
func (l *Leadership) Done() <-chan struct{} { return l.done }

// Now is the shard time: how long the group has had a working leader. Each
// leadership starts from the last reading that was committed.
func (l *Leadership) Now() time.Duration { return l.clock.now() }

// Propose calls done once a quorum has the change on disk and it is applied
// here, or with the reason why not. It never blocks, and does not keep c.
// Changes are applied in the order of the calls. done runs exactly once, perhaps
// before Propose returns or on the store's loop, so it must not block.
func (l *Leadership) Propose(id actor.ID, c actor.Change, done func(error)) {
	if id.Check() != nil || topology.GroupOf(id, l.shards) != l.group {
		done(fmt.Errorf("%q is not an actor of group %d", id, l.group))
		return
	}
	l.propose(actorkv.Command(id, c), request{began: time.Now(), done: done})
}

func (l *Leadership) propose(c *stored.Command, r request) {
	c.Proposal, c.ShardTimeNs = l.proposals.Add(1), int64(l.Now())
	if r.id, r.command = c.Proposal, stored.Encode(c); len(r.command) > stored.MaxCommand {
		r.done(fmt.Errorf("a change of %d bytes is over the limit of %d", len(r.command), stored.MaxCommand))
		return
	}
	l.queue.add(r)
}

// ReadIndex calls done once a quorum has agreed, after the call, that this node
// still leads, and all that was committed by then is applied here. It treats
// done as Propose does.
func (l *Leadership) ReadIndex(done func(error)) {
	l.queue.add(request{done: done})
}

// Commit is Propose, and waits for the outcome.
func (l *Leadership) Commit(id actor.ID, c actor.Change) error {
	return wait(func(done func(error)) { l.Propose(id, c, done) })
}

// Confirm is ReadIndex, and waits for the outcome.
func (l *Leadership) Confirm() error { return wait(l.ReadIndex) }

// CommitTime commits the shard time, as every Commit does.
func (l *Leadership) CommitTime() error { return l.commit(&stored.Command{}) }

// Cut is the number of the group's last cut.
func (l *Leadership) Cut() uint64 { return l.cut.Load() }

// MakeCut has every replica keep a checkpoint of the group as it now stands,
// unless the group has taken this cut or a later one.
func (l *Leadership) MakeCut(cut uint64) error {
	if cut <= l.Cut() {
		return nil
	}
	return l.commit(&stored.Command{Cut: cut})
}

// HoldCut has every replica keep a cut for another CutTTL, however many are
// taken meanwhile, so that a long read outlasts audits and changes of leader.
func (l *Leadership) HoldCut(cut uint64) error { return l.commit(&stored.Command{HoldCut: cut}) }

// ReadCut calls read with the group as it stood at a cut.
func (l *Leadership) ReadCut(cut uint64, read func(actorkv.Reader) error) error {
	return l.checkpoints.Read(cut, read)
}

// Members describes the group.
func (l *Leadership) Members() (m Members, _ error) {
	err := l.onLoop(func(l *leader) error { m = l.members(); return nil })
	return m, err
}

// Reconfigure takes one safe step towards having these voters, and these others
// as learners. It is meant to be called over and over. It never removes the
// leader, which must TransferLeader first.
func (l *Leadership) Reconfigure(voters []topology.NodeID, learners ...topology.NodeID) error {
	return l.onLoop(func(l *leader) error { return l.reconfigure(voters, learners) })
}

// TransferLeader starts to pass the lead to the first of these nodes that is a
// voter and in sync, and reports whether there is one. The leadership then ends
// within a round trip or two, or else goes on as before.
func (l *Leadership) TransferLeader(targets ...topology.NodeID) (begun bool, _ error) {
	err := l.onLoop(func(l *leader) error { begun = l.transferTo(targets); return nil })
	return begun, err
}

// ApproveDrop agrees that a node which is no member may drop its replica, and
// returns the index for Drop.
func (l *Leadership) ApproveDrop(node topology.NodeID) (index uint64, _ error) {
	check := func(l *leader) error {
		m := l.members()
		if index = m.Applied; m.has(node) {
			return ErrStillMember
		}
		return nil
	}
	// The commit between the two checks shows that this node still leads. It also
	// tells a quorum that the removal is committed, so none needs the node's vote.
	err := l.onLoop(check)
	if err == nil {
		err = l.CommitTime()
	}
	if err == nil {
		err = l.onLoop(check)
	}
	if err != nil {
		return 0, err
	}
	return index, nil
}

func (l *Leadership) commit(c *stored.Command) error {
	return wait(func(done func(error)) { l.propose(c, request{done: done}) })
}

func (l *Leadership) onLoop(call func(*leader) error) error {
	return wait(func(done func(error)) { l.queue.add(request{call: call, done: done}) })
}

func wait(start func(done func(error))) error {
	outcome := make(chan error, 1)
	start(func(err error) { outcome <- err })
	return <-outcome
}
