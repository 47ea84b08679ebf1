package runtime

import (
	"errors"
	"time"

	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/grain"
	"example.com/rookery/persistence"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

const (
	// idleLimit is how long an actor with nothing to wait for stays in memory.
	idleLimit = time.Minute
	// idleCheck is the longest that an actor in memory goes without a turn.
	idleCheck = 30 * time.Second
	// deferLimit bounds the calls that an actor has put off, and deferTime how long.
	deferLimit = 64
	deferTime  = 2 * time.Second
)

// activation is an actor's stay in one shard's memory. All but its inbox belongs
// to step, which its mailbox never runs twice at once.
type activation struct {
	*term
	id    actor.ID
	inbox inbox

	grain    grain.Grain
	env      *env
	turn     turn
	deferred []delivery // asked again at the end of each turn
	timer    *time.Timer
	timerAt  time.Time
	lastCall time.Time
	stays    bool
	broken   bool // a turn has failed
}

// turn is one that has decided, and waits for a quorum. No goroutine waits with it.
type turn struct {
	grain.Outcome
	open, changed bool
	batch         []delivery
	err           error
}

// step begins a turn, or takes one further now that a quorum has answered. It
// reports whether the turn has ended with the grain dropped.
func (a *activation) step() (dropped bool) {
	t := &a.turn
	if !t.open {
		a.decide()
	} else if t.err != nil {
		t.Answers = nil // The outcome is unknown, so every caller asks again.
	}
	switch {
	case t.err != nil:
	case len(t.Changes) > 0:
		change := t.Changes[0]
		t.Changes, t.Confirm, t.changed = t.Changes[1:], false, true
		a.lastCommit.Store(int64(a.Leader.Now()))
		// It goes behind the turns that are waiting, so that their proposals reach the store together.
		a.Queue.Queue(func() { a.Leader.Propose(a.id, change, a.resume) })
		return false
	case t.Confirm:
		t.Confirm = false
		a.Leader.ReadIndex(a.resume)
		return false
	}
	next := a.finish()
	a.turn = turn{}
	a.inbox.endTurn(next.Patient)
	return next.Stop
}

// resume runs on the store's loop.
func (a *activation) resume(err error) {
	a.turn.err = err
	a.inbox.mailbox.Signal()
}

func (a *activation) decide() {
	t := &a.turn
	if t.open, t.batch = true, a.inbox.beginTurn(); len(t.batch) > 0 {
		a.lastCall = time.Now()
	}
	t.batch, a.deferred = append(t.batch, a.deferred...), nil
	if a.Leader.Context.Err() != nil {
		t.err = persistence.ErrNotLeader
		return
	}
	calls := make([]*nodev1.Call, len(t.batch))
	for i, d := range t.batch {
		if t.err = a.Leader.MakeCut(d.cut); t.err != nil {
			return
		}
		calls[i] = d.call
	}
	if a.grain == nil {
		a.env = &env{term: a.term, archive: archive{a.id, a.Store.Reader}, inbox: &a.inbox}
		if a.grain, t.err = a.Activator.Activate(a.env); t.err != nil {
			why := rookeryv1.Code_CODE_UNAVAILABLE.Errorf("%s could not be loaded; the node's log says why", a.id)
			for range calls {
				t.Answers = append(t.Answers, &nodev1.Answer{Error: why})
			}
			return
		}
	}
	t.Outcome, t.err = a.grain.Turn(calls)
}

// finish lets the turn's effects and answers out, and plans the next.
func (a *activation) finish() grain.Next {
	t, next := &a.turn, grain.Next{Stop: true}
	if t.err == nil {
		next = a.grain.Finish()
	} else {
		a.failed(t.err)
	}
	for i, d := range t.batch {
		switch {
		case i >= len(t.Answers):
			a.answer(d, nil)
		case !t.Answers[i].GetLater() || !a.putOff(d):
			a.answer(d, t.Answers[i])
		}
	}
	if next.Stop || !next.Stay && time.Since(a.lastCall) >= idleLimit && (!next.Timed || next.After > idleCheck) {
		a.drop()
		return grain.Next{Stop: true}
	}
	a.stay(next.Stay)
	wait := idleCheck
	if next.Timed {
		wait = min(wait, next.After)
	}
	if len(a.deferred) > 0 {
		wait = min(wait, deferTime)
		if t.changed { // What a call waits for may have come later in this very turn.
			a.inbox.wake()
		}
	}
	a.wakeWithin(wait)
	return next
}

// wakeWithin leaves a timer that is set for sooner. An early turn does nothing,
// and costs less than having Go sort its timers again at every move.
func (a *activation) wakeWithin(wait time.Duration) {
	switch now := time.Now(); {
	case a.timer == nil:
		a.timer, a.timerAt = time.AfterFunc(wait, a.inbox.wake), now.Add(wait)
	case !a.timerAt.After(now) || a.timerAt.After(now.Add(wait)):
		a.timer.Reset(wait)
		a.timerAt = now.Add(wait)
	}
}

func (a *activation) failed(err error) {
	a.broken = true
	if a.Leader.Context.Err() == nil && !errors.Is(err, persistence.ErrNotLeader) && !errors.Is(err, persistence.ErrBusy) {
		a.failures.Inc()
		a.failureLog.Do(func() { a.Log.Error("an actor failed", "actor", a.id.String(), "err", err) })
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

func (a *activation) stay(stays bool) {
	if stays && !a.stays {
		a.staying.Add(1)
	} else if a.stays && !stays {
		a.staying.Add(-1)
	}
	a.stays = stays
}

// drop throws the grain away.
func (a *activation) drop() {
	if a.env != nil {
		a.env.cancelWork()
	}
	if a.timer != nil {
		a.timer.Stop()
		a.timer = nil
	}
	for _, d := range a.deferred {
		a.answer(d, nil)
	}
	a.grain, a.env, a.deferred = nil, nil, nil
	a.stay(false)
}
