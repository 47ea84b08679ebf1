//go:build !race

package cluster

import (
	"sync/atomic"
	"testing"
	"time"

	"example.com/rookery/internal/grain"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
)

// sleeper is a kind of actor that counts the hours on the wall clock.
type sleeper struct {
	noActors
	env   grain.Env
	since time.Time
	hours atomic.Int64
}

func (*sleeper) Kinds() []string { return []string{"sleeper"} }

func (s *sleeper) Activate(env grain.Env) (grain.Grain, error) {
	s.env = env
	return s, nil
}

func (s *sleeper) Turn(calls []*nodev1.Call) (outcome grain.Outcome, _ error) {
	for range calls {
		outcome.Answers = append(outcome.Answers, &nodev1.Answer{})
	}
	return outcome, nil
}

func (s *sleeper) Finish() grain.Next {
	passed := s.env.Now().Wall.Sub(s.since)
	s.hours.Store(int64(passed / time.Hour))
	return grain.Next{Timed: true, After: time.Hour - passed%time.Hour}
}

func TestATimerFollowsTheWallClockWhenItLeaps(t *testing.T) {
	m, kind := newMembers(t, 1)[0], &sleeper{since: time.Now()}
	m.Join, m.Expect, m.Actors = nil, 1, kind
	restart(m)
	asked := time.Now()
	_, err := m.Ask(t.Context(), ID{Kind: "sleeper", Name: "one"}, &nodev1.Call{})
	must(t, err)
	// Twice, as every actor has one turn early in a reign in any case.
	for hours := int64(1); hours <= 2; hours++ {
		m.Node.Clock().SetOffset(time.Duration(hours) * time.Hour)
		eventually(t, func() error { return unless(kind.hours.Load() == hours, "hour ", hours) })
	}
	if time.Since(asked) >= idleCheck {
		t.Error("it slept until its next routine turn")
	}
}
