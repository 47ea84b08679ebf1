package engine

import (
	"context"
	"errors"
	"sync"
	"testing"
	"testing/synctest"

	"example.com/rookery/games"
)

func TestPoolBoundsItsQueue(t *testing.T) {
	g, err := games.New(games.Setup{})
	if err != nil {
		t.Fatal(err)
	}
	synctest.Test(t, func(t *testing.T) {
		pool := NewPool(1, 2)
		pool.admitted <- struct{}{} // a search that holds the only worker
		pool.running <- struct{}{}
		ask := func(ctx context.Context) chan error {
			answer := make(chan error, 1)
			go func() {
				c, err := pool.Search(ctx, g, Easy, 1)
				if err == nil {
					err = g.Check(c.Action)
				}
				answer <- err
			}()
			synctest.Wait()
			return answer
		}
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		impatient, patient := ask(ctx), ask(t.Context())
		if err := <-ask(t.Context()); !errors.Is(err, ErrBusy) || pool.Load() != 3 {
			t.Errorf("a full pool gave %v, at load %d", err, pool.Load())
		}
		cancel()
		if err := <-impatient; !errors.Is(err, context.Canceled) || pool.Load() != 2 {
			t.Errorf("a cancelled wait gave %v, at load %d", err, pool.Load())
		}
		if len(patient) != 0 {
			t.Error("a search ran with no worker free")
		}
		<-pool.running
		<-pool.admitted
		if err := <-patient; err != nil || pool.Load() != 0 {
			t.Errorf("the search that waited gave %v, and left load %d", err, pool.Load())
		}
	})
}

func TestBackgroundGivesUpItsPlace(t *testing.T) {
	g, err := games.New(games.Setup{})
	if err != nil {
		t.Fatal(err)
	}
	synctest.Test(t, func(t *testing.T) {
		pool := NewPool(1, 2)
		pool.running <- struct{}{} // so that each search waits where it can be seen
		var searches sync.WaitGroup
		for _, search := range []func(context.Context, *games.Game, Level, uint64) (Choice, error){pool.Background, pool.Search} {
			searches.Go(func() {
				if _, err := search(t.Context(), g, Easy, 1); err != nil {
					t.Error(err)
				}
			})
			synctest.Wait()
		}
		if pool.Load() != 1 {
			t.Errorf("the load is %d, so the background search has kept its place", pool.Load())
		}
		<-pool.running
		searches.Wait()
	})
}
