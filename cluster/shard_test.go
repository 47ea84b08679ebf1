//go:build !race

package cluster

import (
	"errors"
	"sync/atomic"
	"testing"

	"example.com/rookery/internal/grain"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
)

// brittle is a kind of actor that must always be running, and fails when told to.
type brittle struct {
	noActors
	born            bool
	loads, failures atomic.Int32
}

func (*brittle) Kinds() []string { return []string{"brittle"} }

func (b *brittle) Activate(env grain.Env) (grain.Grain, error) {
	b.loads.Add(1)
	history, err := env.Load()
	b.born = history.Seq != 0
	return b, err
}

func (b *brittle) Turn(calls []*nodev1.Call) (outcome grain.Outcome, err error) {
	for range calls {
		outcome.Answers = append(outcome.Answers, &nodev1.Answer{})
	}
	if !b.born {
		b.born, outcome.Changes = true, []Change{{Event: []byte("born"), Wake: WakeAlways}}
	} else if b.failures.Add(-1) >= 0 {
		err = errors.New("it broke")
	}
	return outcome, err
}

func (b *brittle) Finish() grain.Next { return grain.Next{Stay: true, Timed: b.failures.Load() > 0} }

func TestAnActorWithATimerComesBackWithNobodyToAsk(t *testing.T) {
	m, kind := newMembers(t, 1)[0], &brittle{}
	m.Join, m.Expect, m.Actors = nil, 1, kind
	restart(m)
	loaded := func(times int32) {
		t.Helper()
		eventually(t, func() error { return unless(kind.loads.Load() == times, "load ", times) })
	}
	kind.failures.Store(2)
	_, err := m.Ask(t.Context(), ID{Kind: "brittle", Name: "one"}, &nodev1.Call{})
	must(t, err)
	loaded(3)
	restart(m)
	loaded(4)
}
