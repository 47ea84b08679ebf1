//go:build !race

package cluster

import (
	"errors"
	"sync/atomic"
	"testing"

	nodev1 "example.com/rookery/protos/rookery/node/v1"
)

// brittle is a kind of actor that must always be running, and fails when told to.
type brittle struct {
	noActors
	loads, failures atomic.Int32
}

func (*brittle) Kinds() []string { return []string{"brittle"} }

func (b *brittle) Activate(home Home) (Grain, error) {
	b.loads.Add(1)
	history, err := home.Load()
	if err == nil && history.Seq == 0 {
		err = home.Commit(Change{Event: []byte("born"), Wake: WakeAlways})
	}
	return b, err
}

func (b *brittle) Turn(calls []*nodev1.Call) (answers []*nodev1.Answer, _ Next, err error) {
	for range calls {
		answers = append(answers, &nodev1.Answer{})
	}
	if b.failures.Add(-1) >= 0 {
		err = errors.New("it broke")
	}
	return answers, Next{Stay: true}, err
}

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
