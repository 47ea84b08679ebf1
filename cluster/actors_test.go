package cluster

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/grain"
	"example.com/rookery/internal/memnet"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
)

// scripted is a kind of actor whose turns a test writes. Each answers all its calls.
type scripted struct {
	noActors
	loads atomic.Int32
	turn  func(grain.Env) ([]actor.Change, grain.Next, error)
	// later puts calls off. It is read before the turn runs.
	later atomic.Bool
}

var one = actor.ID{Kind: "scripted", Name: "one"}

func (*scripted) Kinds() []string { return []string{one.Kind} }

func (s *scripted) Activate(env grain.Env) (grain.Grain, error) {
	s.loads.Add(1)
	return &scriptedGrain{kind: s, env: env}, nil
}

type scriptedGrain struct {
	kind *scripted
	env  grain.Env
	next grain.Next
}

func (g *scriptedGrain) Turn(calls []*nodev1.Call) (outcome grain.Outcome, err error) {
	for range calls {
		outcome.Answers = append(outcome.Answers, &nodev1.Answer{Later: g.kind.later.Load()})
	}
	outcome.Changes, g.next, err = g.kind.turn(g.env)
	return outcome, err
}

func (g *scriptedGrain) Finish() grain.Next { return g.next }

func (s *scripted) runOn(members ...*member) {
	for _, m := range members {
		m.Actors = s
	}
	restart(members...)
}

func (m *member) call(id actor.ID) error {
	_, err := m.node.Ask(m.t.Context(), id, &nodev1.Call{})
	return err
}

func TestAnActorWithATimerComesBackWithNobodyToAsk(t *testing.T) {
	withMembers(t, 1, func(t *testing.T, all []*member) {
		var failures atomic.Int32
		kind := &scripted{turn: func(env grain.Env) (changes []actor.Change, _ grain.Next, err error) {
			if history, _ := env.Load(); history.Seq == 0 {
				changes = []actor.Change{{Event: []byte("born"), Wake: actor.WakeAlways}}
			} else if failures.Add(-1) >= 0 {
				err = errors.New("it broke")
			}
			return changes, grain.Next{Stay: true}, err
		}}
		kind.runOn(all...)
		loaded := func(times int32) {
			t.Helper()
			eventually(t, func() error { return unless(kind.loads.Load() == times, "load ", times) })
		}
		failures.Store(2)
		must(t, all[0].call(one))
		loaded(3)
		restart(all...)
		loaded(4)
	})
}

func TestATimerFollowsTheWallClockWhenItLeaps(t *testing.T) {
	withMembers(t, 1, func(t *testing.T, all []*member) {
		var hours atomic.Int64
		since := time.Now()
		(&scripted{turn: func(env grain.Env) ([]actor.Change, grain.Next, error) {
			passed := env.Now().Wall.Sub(since)
			hours.Store(int64(passed / time.Hour))
			return nil, grain.Next{Timed: true, After: time.Hour - passed%time.Hour}, nil
		}}).runOn(all...)
		must(t, all[0].call(one))
		time.Sleep(10 * time.Second) // past the turn that every actor has early in a term
		all[0].node.Clock().SetOffset(time.Hour)
		if time.Sleep(2 * time.Second); hours.Load() != 1 {
			t.Error("it slept on")
		}
	})
}

func TestChangesAreCommittedInOrderBeforeTheAnswer(t *testing.T) {
	withMembers(t, 3, func(t *testing.T, all []*member) {
		(&scripted{turn: func(grain.Env) ([]actor.Change, grain.Next, error) {
			return []actor.Change{{Event: []byte("a")}, {Seq: 1, Event: []byte("b")}, {Seq: 2, Event: []byte("c")}}, grain.Next{Stop: true}, nil
		}}).runOn(all...)
		must(t, all[0].call(one))
		var longest actor.History
		for _, m := range all {
			if history, _ := m.node.parts.Store.Load(one); history.Seq > longest.Seq {
				longest = history
			}
		}
		if got := fmt.Sprintf("%s", longest.Events); got != "[a b c]" {
			t.Errorf("the leader holds %s", got)
		}
	})
}

func TestACallThatWasPutOffIsAskedAgainAfterTheRestOfItsTurn(t *testing.T) {
	withMembers(t, 1, func(t *testing.T, all []*member) {
		kind := &scripted{}
		kind.turn = func(grain.Env) (changes []actor.Change, _ grain.Next, _ error) {
			if kind.later.Swap(false) {
				changes = []actor.Change{{Event: []byte("the outcome")}}
			}
			return changes, grain.Next{}, nil
		}
		kind.runOn(all...)
		time.Sleep(10 * time.Second) // past the turn that every actor has early in a term
		kind.later.Store(true)
		asked := time.Now()
		if must(t, all[0].call(one)); time.Since(asked) > 100*time.Millisecond {
			t.Errorf("it waited %v for what had already happened", time.Since(asked))
		}
	})
}

func TestACommitParksNoGoroutine(t *testing.T) {
	withMembers(t, 3, func(t *testing.T, all []*member) {
		const actors = 1500
		var turns atomic.Int32
		kind := &scripted{turn: func(env grain.Env) ([]actor.Change, grain.Next, error) {
			turns.Add(1)
			history, err := env.Load()
			return []actor.Change{{Seq: history.Seq, Event: []byte("moved")}}, grain.Next{Stop: true}, err
		}}
		kind.runOn(all...)
		before := runtime.NumGoroutine()
		mend := all[0].network.Cause(memnet.Fault{Delay: 100 * time.Millisecond, On: func(_, _ netip.Addr) bool { return true }})
		var callers sync.WaitGroup
		var answered atomic.Int32
		for i := range actors {
			callers.Go(func() {
				if all[0].call(actor.ID{Kind: one.Kind, Name: fmt.Sprint(i)}) == nil {
					answered.Add(1)
				}
			})
		}
		time.Sleep(150 * time.Millisecond)
		synctest.Wait()
		// Each caller is one goroutine, and each node keeps some idle workers.
		if extra := runtime.NumGoroutine() - before - actors; turns.Load() != actors || answered.Load() != 0 || extra > actors/2 {
			t.Errorf("%d turns wait on %d goroutines, and %d are answered", turns.Load(), extra, answered.Load())
		}
		mend()
		if callers.Wait(); answered.Load() != actors {
			t.Errorf("%d were answered in the end", answered.Load())
		}
	})
}

func TestAsyncCallsAreAnsweredOnceThroughAFailover(t *testing.T) {
	withMembers(t, 3, func(t *testing.T, all []*member) {
		(&scripted{turn: func(grain.Env) ([]actor.Change, grain.Next, error) { return nil, grain.Next{Stop: true}, nil }}).runOn(all...)
		must(t, all[0].call(one))
		g, err := all[0].node.parts.Endpoint.GroupOf(one)
		must(t, err)
		at := slices.IndexFunc(all, func(m *member) bool { return m.node.parts.Store.Leadership(g) != nil })
		leader, caller := netip.MustParseAddrPort(all[at].Listen).Addr(), all[(at+1)%len(all)]
		ask := func(within time.Duration) (answers, failures int32) {
			var answered, failed atomic.Int32
			ctx, cancel := context.WithTimeout(t.Context(), within)
			defer cancel()
			caller.node.AskAsync(ctx, one, &nodev1.Call{}, func(answer *nodev1.Answer, err error) {
				if answer != nil && err == nil {
					answered.Add(1)
				} else {
					failed.Add(1)
				}
			})
			time.Sleep(within + time.Second)
			return answered.Load(), failed.Load()
		}
		if answers, failures := ask(time.Millisecond); answers != 1 || failures != 0 {
			t.Errorf("with a leader there were %d answers and %d failures", answers, failures)
		}
		mend := caller.network.Cause(memnet.Fault{Delay: time.Minute, On: func(from, to netip.Addr) bool { return from == leader || to == leader }})
		if answers, failures := ask(5 * time.Second); answers != 1 || failures != 0 {
			t.Errorf("through a failover there were %d answers and %d failures", answers, failures)
		}
		mend()
		time.Sleep(2 * time.Minute)
	})
}
