package cluster

import (
	"errors"
	"time"

	"github.com/asynkron/protoactor-go/actor"
	protocluster "github.com/asynkron/protoactor-go/cluster"

	"example.com/rookery/internal/grain"
	"example.com/rookery/persistence"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

const (
	// queueLimit bounds the calls that wait for one actor.
	queueLimit = 4096
	// turnLimit bounds the calls in one turn, and turnBytes their commands,
	// and so the size of its commit.
	turnLimit = 256
	turnBytes = 512 << 10
	// idleLimit is how long an actor with nothing to wait for stays in memory.
	idleLimit = time.Minute
	// idleCheck is the longest that an actor in memory goes without a turn.
	idleCheck = 30 * time.Second
	// deferLimit bounds the calls that an actor has put off, and deferTime how long.
	deferLimit = 64
	deferTime  = 2 * time.Second
)

// activation is an actor's stay in one shard's memory. Its calls wait in its
// own bounded queue; Proto.Actor's mailbox, which has no bound, only ever holds
// the one message that starts the next turn.
type activation struct {
	shard *shard
	id    ID
	kind  *protocluster.ActivatedKind
	pid   *actor.PID

	// Guarded by shard.mu.
	queue  []delivery
	nudged bool

	// Owned by the turn.
	grain    grain.Grain
	deferred []delivery // asked again at the end of each turn
	dismiss  func()     // ends the grain's work outside its turns
	timer    *time.Timer
	lastCall time.Time
	staying  bool
	stopped  bool
}

func spawn(s *shard, id ID, kind *protocluster.ActivatedKind) *activation {
	a := &activation{shard: s, id: id, kind: kind, lastCall: time.Now()}
	props := protocluster.WithClusterIdentity(kind.Props, protocluster.NewClusterIdentity(id.Name, id.Kind))
	a.pid = s.node.remoting.system.Root.Spawn(props)
	kind.Inc()
	s.node.actors.Add(1)
	return a
}

func receive(ctx actor.Context) {
	if a, ok := ctx.Message().(*activation); ok && !a.stopped {
		if a.turn(); a.stopped {
			ctx.Stop(ctx.Self())
		}
	}
}

// enqueue needs shard.mu. The actor's own work is bounded where it starts, and
// is never turned away.
func (a *activation) enqueue(d delivery) *rookeryv1.Error {
	if d.request != nil && len(a.queue) >= queueLimit {
		return rookeryv1.Code_CODE_BUSY.Errorf("%s has too many requests waiting", a.id)
	}
	if d.call != nil {
		a.queue = append(a.queue, d)
	}
	a.nudge()
	return nil
}

// nudge needs shard.mu.
func (a *activation) nudge() {
	if !a.nudged {
		a.nudged = true
		a.shard.node.remoting.system.Root.Send(a.pid, a)
	}
}

func (a *activation) take() (batch []delivery) {
	a.shard.mu.Lock()
	defer a.shard.mu.Unlock()
	count := 0
	for size := 0; count < min(len(a.queue), turnLimit) && size < turnBytes; count++ {
		call := a.queue[count].call
		size += len(call.GetCommand().GetValue())
		for _, letter := range call.GetMail().GetLetters() {
			size += len(letter.Body.GetValue())
		}
	}
	batch, a.queue, a.nudged = a.queue[:count:count], a.queue[count:], false
	if len(a.queue) == 0 {
		a.queue = nil
	} else {
		a.nudge()
	}
	return batch
}

func (a *activation) turn() {
	batch := a.take()
	if len(batch) > 0 {
		a.lastCall = time.Now()
	}
	batch, a.deferred = append(batch, a.deferred...), nil
	answers, next, err := a.run(batch)
	for i, d := range batch {
		switch {
		case i >= len(answers):
			a.shard.answer(d, nil)
		case !answers[i].GetLater() || !a.putOff(d):
			a.shard.answer(d, answers[i])
		}
	}
	if err != nil && a.shard.ctx.Err() == nil && !errors.Is(err, persistence.ErrNotLeader) {
		a.shard.node.metrics.failures.Inc()
		a.shard.node.complain.Do(func() { a.shard.node.log.Error("an actor failed", "actor", a.id.String(), "err", err) })
	}
	idle := time.Since(a.lastCall)
	if err != nil || next.Stop || !next.Stay && idle >= idleLimit && (!next.Timed || next.After > idleCheck) {
		a.drop()
		if err != nil {
			a.shard.strays.Store(true)
		}
		return
	}
	a.stay(next.Stay)
	wait := idleCheck
	if next.Timed {
		wait = min(wait, next.After)
	}
	if len(a.deferred) > 0 {
		wait = min(wait, deferTime)
	}
	if a.timer == nil {
		a.timer = time.AfterFunc(wait, a.ring)
	} else {
		a.timer.Reset(wait)
	}
}

// putOff keeps a call for the next turn, if it can wait.
func (a *activation) putOff(d delivery) bool {
	if d.deferred.IsZero() {
		d.deferred = time.Now()
	}
	if len(a.deferred) == deferLimit || time.Since(d.deferred) >= deferTime {
		return false
	}
	a.deferred = append(a.deferred, d)
	return true
}

func (a *activation) run(batch []delivery) (answers []*nodev1.Answer, _ grain.Next, err error) {
	if a.shard.ctx.Err() != nil {
		return nil, grain.Next{}, persistence.ErrNotLeader
	}
	calls := make([]*nodev1.Call, len(batch))
	for i, d := range batch {
		if err := a.shard.reign.MakeCut(d.cut); err != nil {
			return nil, grain.Next{}, err
		}
		calls[i] = d.call
	}
	if a.grain == nil {
		h := &home{shard: a.shard, archive: archive{a.id, a.shard.node.store.Reader}}
		a.dismiss = h.dismiss
		if a.grain, err = a.shard.node.config.Actors.Activate(h); err != nil {
			why := rookeryv1.Code_CODE_UNAVAILABLE.Errorf("%s could not be loaded; the node's log says why", a.id)
			for range calls {
				answers = append(answers, &nodev1.Answer{Error: why})
			}
			return answers, grain.Next{}, err
		}
	}
	outcome, err := a.grain.Turn(calls)
	if err != nil {
		return outcome.Answers, grain.Next{}, err
	}
	if err := a.commit(outcome); err != nil {
		return nil, grain.Next{}, err
	}
	return outcome.Answers, a.grain.Finish(), nil
}

func (a *activation) commit(outcome grain.Outcome) error {
	for _, change := range outcome.Changes {
		a.shard.committed.Store(int64(a.shard.reign.Now()))
		if err := a.shard.reign.Commit(a.id, change); err != nil {
			return err
		}
	}
	if outcome.Confirm {
		return a.shard.reign.Confirm()
	}
	return nil
}

func (a *activation) ring() {
	a.shard.mu.Lock()
	defer a.shard.mu.Unlock()
	if a.shard.actors[a.id] == a {
		a.nudge()
	}
}

func (a *activation) stay(staying bool) {
	if staying && !a.staying {
		a.shard.staying.Add(1)
	} else if a.staying && !staying {
		a.shard.staying.Add(-1)
	}
	a.staying = staying
}

// drop throws the grain away, and the activation with it unless a turn is
// waiting, which then loads a new grain. So two never overlap.
func (a *activation) drop() {
	if a.dismiss != nil {
		a.dismiss()
	}
	if a.timer != nil {
		a.timer.Stop()
	}
	for _, d := range a.deferred {
		a.shard.answer(d, nil)
	}
	a.grain, a.dismiss, a.deferred = nil, nil, nil
	a.stay(false)
	a.shard.mu.Lock()
	defer a.shard.mu.Unlock()
	if !a.nudged {
		delete(a.shard.actors, a.id)
		a.stopped = true
		a.kind.Dec()
		a.shard.node.actors.Add(-1)
	}
}
