package host

import (
	"time"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/grain"
)

const linger = time.Minute

// plan is what Finish will do once the turn is durable. Finish cannot fail, so
// whatever may panic, such as a call into the machine, is done beforehand.
type plan struct {
	stop      bool
	mail      []mailing
	job       string
	work      work // nil unless the job is to start
	alarm     machine.Alarm
	lingering bool
}

// conclude turns the draft into changes to commit, and a plan for afterwards.
func (a *activation) conclude(now actor.Moment) {
	d, dead := a.draft, a.dead(now)
	wake := a.nextWake()
	switch {
	case dead:
		a.journal.write(a.draft, actor.Change{Erase: true})
		d.items = append(d.items, a.stream.end())
	case !d.empty() || wake != a.journal.wake && a.journal.seq != 0 || a.journal.snapshotWanted && !a.outbox.large():
		a.commit(now, wake)
	}
	// A call to an actor that does not exist leaves nothing behind, in memory either.
	if dead || a.journal.seq == 0 && wake == actor.WakeNever {
		d.plan.stop = true
		return
	}
	d.plan = plan{mail: a.outbox.dispatch(), alarm: alarmOf(a.machine), lingering: a.lingering()}
	d.plan.job, d.plan.work = a.job.prepare(a.machine, now)
}

// Finish implements grain.Grain.
func (a *activation) Finish() grain.Next {
	d := a.draft
	a.draft = nil
	if len(d.items) > 0 {
		a.env.Publish(d.items)
	}
	for _, parked := range d.parked {
		a.host.alert(a.stream.name, parked)
	}
	for _, event := range d.events {
		a.kind.Committed(event)
	}
	if d.plan.stop {
		return grain.Next{Stop: true}
	}
	for _, m := range d.plan.mail {
		m.post(a.env, a.stream.name)
	}
	a.job.run(a.env, a.host.log, d.plan.job, d.plan.work)
	next := a.next(&d.plan)
	next.Patient = !d.awaitsDelivery && !a.outbox.backedUp()
	return next
}

// dead reports whether the actor can be erased, with nothing lost.
func (a *activation) dead(now actor.Moment) bool {
	if mortal, ok := a.machine.(machine.Mortal); !ok || !mortal.Dead() || a.ledger.account.GetParkedLetters() > 0 {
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
	return ok && a.ledger.account != nil && a.env.Tenure() < linger && mortal.Dead()
}

// nextWake is when a leader must load the actor even if nobody calls it.
func (a *activation) nextWake() actor.Wake {
	switch alarm := alarmOf(a.machine); {
	case alarm.Shard != 0 || len(a.outbox.letters) > 0 || jobOf(a.machine) != "" || a.lingering():
		return actor.WakeAlways
	case !alarm.Wall.IsZero():
		return max(actor.WakeAlways, actor.Wake(alarm.Wall.UnixMilli()))
	}
	return actor.WakeNever
}

func (a *activation) next(p *plan) grain.Next {
	now, next := a.env.Now(), grain.Next{Stay: a.journal.wake == actor.WakeAlways}
	within := func(d time.Duration) {
		if !next.Timed || d < next.After {
			next.Timed, next.After = true, max(d, 0)
		}
	}
	// With a full outbox the alarm cannot ring. The next delivery gives the actor a turn.
	if alarm := p.alarm; !a.outbox.full() {
		if alarm.Shard != 0 {
			within(alarm.Shard - now.Shard)
		}
		if !alarm.Wall.IsZero() {
			// Rounded up, since a turn reads the wall clock rounded down.
			within(alarm.Wall.Add(time.Millisecond - 1).Truncate(time.Millisecond).Sub(now.Wall))
		}
	}
	if p.lingering {
		within(linger - a.env.Tenure())
	}
	if a.job.retryAt != 0 {
		within(a.job.retryAt - now.Shard)
	}
	return next
}
