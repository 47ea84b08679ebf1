package recovery

import (
	"context"
	"errors"
	"time"

	"example.com/rookery/internal/clock"
	"example.com/rookery/persistence"
)

// The first scrub comes soon, or a node that is often restarted would have none.
const firstScrubAfter, scrubPause = 30 * time.Second, time.Hour

// scrub returns the first damage that it finds, or nil when ctx ends.
func (g *Guard) scrub(ctx context.Context) error {
	for pause := firstScrubAfter; clock.Sleep(ctx, pause); pause = scrubPause {
		switch err := g.Store.Scrub(ctx); {
		case errors.Is(err, persistence.ErrDamaged):
			return err
		case err != nil && ctx.Err() == nil && !errors.Is(err, persistence.ErrClosed):
			g.Log.Error("could not check the stored data", "err", err)
		}
	}
	return nil
}
