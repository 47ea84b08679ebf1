package preempt

import (
	"context"
	"errors"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
)

func TestBackgroundGivesWay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		gate := NewGate(2)
		var mu sync.Mutex
		var log []string
		note := func(what string) {
			mu.Lock()
			defer mu.Unlock()
			log = append(log, what)
		}
		expect := func(want string) {
			t.Helper()
			synctest.Wait()
			if got := strings.Join(log, ", "); got != want {
				t.Fatalf("saw %q, want %q", got, want)
			}
			log = nil
		}
		begin := func(ctx context.Context, name string) chan<- error {
			outcome := make(chan error)
			go func() {
				err := gate.Background(ctx, func(ctx context.Context) error {
					note(name + " runs")
					select {
					case err := <-outcome:
						return err
					case <-ctx.Done():
						note(name + " stops")
						return ctx.Err()
					}
				})
				if err != nil {
					note(name + ": " + err.Error())
				}
			}()
			return outcome
		}

		a := begin(t.Context(), "a")
		expect("a runs")
		first := gate.Urgent()
		expect("")
		b := begin(t.Context(), "b")
		expect("")
		impatient, leave := context.WithCancel(t.Context())
		begin(impatient, "c")
		expect("")
		leave()
		expect("c: context canceled")

		second, third := gate.Urgent(), gate.Urgent()
		expect("a stops")
		first()
		expect("")
		second()
		expect("b runs")
		third()
		expect("a runs")

		fourth := gate.Urgent()
		expect("a stops")
		b <- nil
		expect("a runs")
		a <- errors.New("failed")
		expect("a: failed")
		fourth()
	})
}
