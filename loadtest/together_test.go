package loadtest

import (
	"context"
	"reflect"
	"testing"
	"testing/synctest"
	"time"
)

// idle plays for a second, and finds what it is told to.
type idle struct {
	Scenario
	found Findings
}

func (idle) Play(context.Context)              { time.Sleep(time.Second) }
func (i idle) Verify(context.Context) Findings { return i.found }

func TestScenariosPlayTogetherAndTheirFindingsAddUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		both := Together(
			Part{"a", idle{found: Findings{Lost: 1, Figures: []Figure{{"games", 3}}}}},
			Part{"b", idle{found: Findings{Lost: 1, Doubled: 4, Figures: []Figure{{"games", 5}}}}})
		began := time.Now()
		if both.Play(t.Context()); time.Since(began) != time.Second {
			t.Errorf("they took %v", time.Since(began))
		}
		want := Findings{Lost: 2, Doubled: 4, Figures: []Figure{{"a_games", 3}, {"b_games", 5}}}
		if got := both.Verify(t.Context()); !reflect.DeepEqual(got, want) {
			t.Errorf("got %v", got)
		}
	})
}
