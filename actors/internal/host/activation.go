package host

import (
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/grain"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

// ringsAtOnce bounds the alarms in one turn, so that calls do not wait behind many.
const ringsAtOnce = 4

// activation is an actor in memory: its machine, with all that the host keeps around it.
type activation struct {
	host    *Host
	kind    machine.Kind
	archive grain.Archive
	env     grain.Env // nil under inspection
	machine machine.Machine

	journal journal
	stream  stream
	senders senders
	refused []refused
	outbox  outbox
	job     job
	ledger  ledger

	draft   *draft   // from Turn until Finish
	reading letterID // the letter that is being decided, if any
}

func (a *activation) rows() rowView { return rowView{a.archive, a.draft} }

// Turn implements grain.Grain.
func (a *activation) Turn(calls []*nodev1.Call) (outcome grain.Outcome, err error) {
	culprit := -1
	defer func() {
		if cause := recover(); cause != nil {
			outcome = grain.Outcome{Answers: make([]*nodev1.Answer, len(calls))}
			err = a.panicked(cause, outcome.Answers, culprit)
		}
	}()
	now := a.env.Now()
	// Rounded to the precision that is stored, so that a replay sees the same.
	now.Wall = time.UnixMilli(now.Wall.UnixMilli()).UTC()
	a.draft = &draft{}

	gap := a.ledger.gap(a.machine)
	a.resume(now)
	answers := make([]*nodev1.Answer, len(calls))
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
	a.ledger.balance(a.machine, gap)
	a.conclude(now)
	answering := slices.ContainsFunc(answers, func(answer *nodev1.Answer) bool { return answer != nil && !answer.Later })
	// A turn that writes nothing must confirm the lead, or a deposed leader could answer from stale memory.
	return grain.Outcome{Answers: answers, Changes: a.draft.changes, Confirm: answering && len(a.draft.changes) == 0}, nil
}

// resume tells the machine of an outage that came between two of its turns.
func (a *activation) resume(now actor.Moment) {
	if m, ok := a.machine.(machine.Recovering); ok && a.journal.term != a.env.Term() && alarmOf(a.machine).Shard != 0 {
		m.Recover(&a.begin(now).Turn)
	}
	a.journal.term = a.env.Term()
}

// ring rings the alarm while it is due, up to a number of times, and returns
// how many are left.
func (a *activation) ring(now actor.Moment, left int) int {
	for ; left > 0 && !a.outbox.full() && !a.draft.full(); left-- {
		alarm := alarmOf(a.machine)
		if !alarm.Due(now) {
			break
		}
		t := a.begin(now)
		a.machine.(machine.Timed).Ring(&t.Turn)
		if !t.effects.acted && alarmOf(a.machine) == alarm {
			panic("the alarm rang and nothing changed")
		}
	}
	return left
}

// handle returns nil for a call that must be tried again.
func (a *activation) handle(call *nodev1.Call, now actor.Moment) *nodev1.Answer {
	t := a.begin(now)
	t.Caller = call.Caller
	switch body := call.Body.(type) {
	case *nodev1.Call_Command:
		if a.draft.full() {
			return nil
		}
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
