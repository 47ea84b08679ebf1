package device

import (
	"context"
	"math"
	"math/rand/v2"
	"time"

	"example.com/rookery/actors/internal/device/internal/stored"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/grain"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
)

// place is one actor's storage and clock, and its grain.Env.
type place struct {
	*stored.Actor
	runtime *runtime
	id      actor.ID

	// These are set while the actor is in memory.
	grain  grain.Grain
	life   context.Context
	end    context.CancelFunc
	clock  stopwatch
	alarm  *time.Timer
	saving *time.Timer
}

func newPlace(r *runtime, id actor.ID) *place {
	// To a machine, a shard time of 0 means none.
	return &place{Actor: &stored.Actor{ShardNs: int64(time.Hour)}, runtime: r, id: id}
}

// turn gives the actor one call, or none. It returns nil if the actor fails.
func (p *place) turn(call *nodev1.Call) (answer *nodev1.Answer) {
	var calls []*nodev1.Call
	if call != nil {
		calls = append(calls, call)
	}
	var outcome grain.Outcome
	err := p.activate()
	if err == nil {
		outcome, err = p.grain.Turn(calls)
	}
	if len(outcome.Answers) > 0 {
		answer = outcome.Answers[0]
	}
	if err != nil {
		p.runtime.log.Error("an actor failed", "actor", p.id.String(), "err", err)
		p.stop()
		return answer
	}
	for _, change := range outcome.Changes {
		p.commit(change)
	}
	p.plan(p.grain.Finish())
	return answer
}

func (p *place) activate() (err error) {
	if p.grain != nil {
		return nil
	}
	p.life, p.end = context.WithCancel(context.Background())
	p.clock = stopwatch{banked: time.Duration(p.ShardNs)}
	p.clock.run(!p.runtime.paused)
	p.grain, err = p.runtime.host.Activate(p)
	return err
}

// plan sets the timers that follow a turn.
func (p *place) plan(next grain.Next) {
	p.stopTimers()
	if next.Stop {
		p.stop()
		return
	}
	if next.Timed {
		p.alarm = p.after(max(next.After, p.pausedWait()), func() { p.turn(nil) })
	}
	if actor.Wake(p.Wake) == actor.WakeAlways {
		p.saveClock()
	}
}

// pausedWait keeps an alarm that is nearly due, on a clock that has stopped,
// from being looked at in a tight loop.
func (p *place) pausedWait() time.Duration {
	if p.runtime.paused {
		return time.Second
	}
	return 0
}

// saveClock saves the actor once its clock is saveEvery ahead of what is saved,
// and so on for as long as it runs.
func (p *place) saveClock() {
	if p.runtime.paused {
		return
	}
	p.saving = p.after(saveEvery-(p.clock.read()-time.Duration(p.ShardNs)), func() {
		p.stamp()
		p.saving.Stop() // A turn may have set another while this one waited for the lock.
		p.saveClock()
	})
}

func (p *place) after(wait time.Duration, work func()) *time.Timer {
	life := p.life
	return time.AfterFunc(wait, func() { p.within(life, work) })
}

// within does work, unless the life that asked for it has ended.
func (p *place) within(life context.Context, work func()) {
	p.runtime.do(func() {
		if life.Err() == nil {
			work()
		}
	})
}

func (p *place) stopTimers() {
	for _, timer := range []*time.Timer{p.alarm, p.saving} {
		if timer != nil {
			timer.Stop()
		}
	}
}

// stop takes the actor out of memory.
func (p *place) stop() {
	if p.end != nil {
		p.end()
	}
	p.stopTimers()
	p.grain = nil
	if p.Seq == 0 {
		delete(p.runtime.places, p.id)
	}
}

// The rest of grain.Env. A device has one leader for good, the newest version,
// and a player who is always there.

func (p *place) ID() actor.ID                   { return p.id }
func (p *place) Term() uint64                   { return 1 }
func (p *place) Tenure() time.Duration          { return p.clock.read() }
func (p *place) Version() uint32                { return math.MaxUint32 }
func (p *place) Rand() *rand.Rand               { return p.runtime.rand }
func (p *place) Presence(string) actor.Presence { return actor.Present }
func (p *place) Silence(string) time.Duration   { return 0 }
func (p *place) GatewayLost() bool              { return false }
func (p *place) Publish(items []*nodev1.Item)   { p.runtime.publish(items) }

func (p *place) Now() actor.Moment {
	return actor.Moment{Shard: p.clock.read(), Wall: p.runtime.platform.Now()}
}

func (p *place) Post(to actor.ID, call, done *nodev1.Call) {
	r, life := p.runtime, p.life
	r.mail = append(r.mail, func() {
		// A letter that was not taken stays in the outbox, for the sender's next life.
		if r.place(to).turn(call) != nil && life.Err() == nil {
			p.turn(done)
		}
	})
}

func (p *place) Go(work func(context.Context) *nodev1.Call) (cancel func()) {
	ctx, cancel := context.WithCancel(p.life)
	go func() {
		outcome := work(ctx)
		p.within(ctx, func() { p.turn(outcome) })
	}()
	return cancel
}
