package host

import (
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	"example.com/rookery/actors/internal/host/internal/stored"
	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/cluster"
	"example.com/rookery/internal/actor"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

// ringsAtOnce bounds the alarms in one turn, and so the size of its commit.
const ringsAtOnce = 4

const linger = time.Minute

// activation is an actor in memory: its machine, with all that the host keeps around it.
type activation struct {
	host    *Host
	kind    machine.Kind
	archive cluster.Archive
	env     cluster.Home // nil under inspection
	machine machine.Machine

	seq          uint64
	term         uint64 // of the last commit, or of the last turn
	wake         actor.Wake
	records      int
	recordsSize  int
	snapshotSize int
	chunks       *stored.Chunks

	stream  stream
	senders senders
	refused []refused
	outbox  outbox
	job     job
	account *stored.Account // nil until it has had tokens or parked a letter

	draft   *draft
	reading letterID // the letter that is being decided, if any
}

// Turn implements cluster.Grain.
func (a *activation) Turn(calls []*nodev1.Call) (answers []*nodev1.Answer, next cluster.Next, err error) {
	culprit := -1
	defer func() {
		if cause := recover(); cause != nil {
			answers = make([]*nodev1.Answer, len(calls))
			err = a.panicked(cause, answers, culprit)
		}
	}()
	now := a.env.Now()
	// To the precision that is stored, so that a replay sees the same.
	now.Wall = time.UnixMilli(now.Wall.UnixMilli()).UTC()
	a.draft = &draft{}
	defer func() { a.draft = nil }()

	gap := a.gap()
	a.resume(now)
	answers = make([]*nodev1.Answer, len(calls))
	rings := a.ring(now, ringsAtOnce)
	for i, call := range calls {
		culprit = i
		answers[i] = a.handle(call, now)
		culprit = -1
		rings = a.ring(now, rings)
	}
	if m, ok := a.machine.(machine.Attentive); ok {
		m.Attend(&a.begin(now).Turn)
	}
	a.balance(gap)
	answering := slices.ContainsFunc(answers, func(answer *nodev1.Answer) bool { return !answer.Later })
	if next, err = a.finish(now, answering); err != nil {
		return nil, next, err
	}
	return answers, next, nil
}

// resume tells the machine of an outage that came between two of its turns.
func (a *activation) resume(now actor.Moment) {
	if m, ok := a.machine.(machine.Recovering); ok && a.term != a.env.Term() && a.alarm().Shard != 0 {
		m.Recover(&a.begin(now).Turn)
	}
	a.term = a.env.Term()
}

func (a *activation) alarm() machine.Alarm {
	if m, ok := a.machine.(machine.Timed); ok {
		return m.Alarm()
	}
	return machine.Alarm{}
}

// ring rings the alarm while it is due, up to a number of times, and returns
// how many are left.
func (a *activation) ring(now actor.Moment, left int) int {
	for ; left > 0 && !a.outbox.full(); left-- {
		alarm := a.alarm()
		if !alarm.Due(now) {
			break
		}
		t := a.begin(now)
		a.machine.(machine.Timed).Ring(&t.Turn)
		if !t.effects.acted && a.alarm() == alarm {
			panic("the alarm rang and nothing changed")
		}
	}
	return left
}

func (a *activation) handle(call *nodev1.Call, now actor.Moment) *nodev1.Answer {
	t := a.begin(now)
	t.Caller = call.Caller
	switch body := call.Body.(type) {
	case *nodev1.Call_Command:
		return a.request(t, body.Command)
	case *nodev1.Call_CatchUp:
		return a.catchUp(t, body.CatchUp.After)
	case *nodev1.Call_Mail:
		return a.receive(body.Mail, now)
	case *nodev1.Call_Delivered:
		a.outbox.remove(body.Delivered)
		a.draft.record.Delivered = append(a.draft.record.Delivered, body.Delivered)
	case *nodev1.Call_ErrandDone:
		a.finishJob(t, body.ErrandDone)
	default:
		return refusal(rookeryv1.Code_CODE_UNAVAILABLE.Errorf("this node's release is too old for the call"))
	}
	return &nodev1.Answer{}
}

// finish makes the turn durable, and only then lets its effects out.
func (a *activation) finish(now actor.Moment, answering bool) (cluster.Next, error) {
	dead := a.dead(now)
	wake := a.nextWake()
	var err error
	switch {
	case dead:
		err = a.env.Commit(actor.Change{Seq: a.seq, Erase: true})
	case !a.draft.empty() || wake != a.wake && a.seq != 0:
		err = a.commit(now, wake)
	case answering:
		// A deposed leader's memory is stale, and so would its answers be.
		err = a.env.Confirm()
	}
	if err != nil {
		return cluster.Next{}, err
	}
	if dead {
		a.draft.items = append(a.draft.items, a.stream.end())
	}
	if len(a.draft.items) > 0 {
		a.env.Publish(a.draft.items)
	}
	for _, parked := range a.draft.parked {
		a.host.alert(a.stream.name, parked)
	}
	// A call to an actor that does not exist leaves nothing behind, in memory either.
	if dead || a.seq == 0 && wake == actor.WakeNever {
		return cluster.Next{Stop: true}, nil
	}
	if len(a.outbox.letters) > 0 {
		a.post()
	}
	a.runJob(now)
	return a.next(), nil
}

// dead reports whether the actor can be erased, with nothing lost.
func (a *activation) dead(now actor.Moment) bool {
	if mortal, ok := a.machine.(machine.Mortal); !ok || !mortal.Dead() || a.account.GetParkedLetters() > 0 {
		return false
	}
	a.closeBooks(a.begin(now))
	return len(a.outbox.letters) == 0 && !a.lingering()
}

// lingering keeps a dead actor that has had tokens through a new leader's first
// minute. After a long outage a payment that it has taken may be sent again,
// and a blank actor would take it a second time.
func (a *activation) lingering() bool {
	mortal, ok := a.machine.(machine.Mortal)
	return ok && a.account != nil && a.env.Tenure() < linger && mortal.Dead()
}

// nextWake is when a leader must load the actor even if nobody calls it.
func (a *activation) nextWake() actor.Wake {
	switch alarm := a.alarm(); {
	case alarm.Shard != 0 || len(a.outbox.letters) > 0 || a.jobDue() != "" || a.lingering():
		return actor.WakeAlways
	case !alarm.Wall.IsZero():
		return max(actor.WakeAlways, actor.Wake(alarm.Wall.UnixMilli()))
	}
	return actor.WakeNever
}

func (a *activation) next() cluster.Next {
	now, next := a.env.Now(), cluster.Next{Stay: a.wake == actor.WakeAlways}
	within := func(d time.Duration) {
		if !next.Timed || d < next.After {
			next.Timed, next.After = true, max(d, 0)
		}
	}
	// With a full outbox it is a delivery that brings the next turn.
	if alarm := a.alarm(); !a.outbox.full() {
		if alarm.Shard != 0 {
			within(alarm.Shard - now.Shard)
		}
		if !alarm.Wall.IsZero() {
			// Rounded up, since a turn reads the wall clock rounded down.
			within(alarm.Wall.Add(time.Millisecond - 1).Truncate(time.Millisecond).Sub(now.Wall))
		}
	}
	if a.lingering() {
		within(linger - a.env.Tenure())
	}
	if a.job.retryAt != 0 {
		within(a.job.retryAt - now.Shard)
	}
	return next
}

// panicked ends an actor whose memory can no longer be trusted. The call that
// caused it fails; the others are tried again on a fresh copy.
func (a *activation) panicked(cause any, answers []*nodev1.Answer, culprit int) error {
	if failure, ok := cause.(readFailure); ok {
		return failure.error
	}
	if a.reading != (letterID{}) {
		a.host.poison(a.reading)
	} else if culprit >= 0 {
		answers[culprit] = refusal(rookeryv1.Code_CODE_INTERNAL.Errorf("%s failed on this request, which changed nothing", a.stream.name))
	}
	return fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
}
