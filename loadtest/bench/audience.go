package main

import (
	"context"
	"fmt"
	"sync"

	"golang.org/x/sync/errgroup"
)

// arrivals is how many clients connect at once.
const arrivals = 64

// audience is a workload's clients. The first that fails ends its context.
type audience struct {
	ctx  context.Context
	fail context.CancelCauseFunc

	listening sync.WaitGroup
}

func newAudience(ctx context.Context) *audience {
	a := &audience{}
	a.ctx, a.fail = context.WithCancelCause(ctx)
	return a
}

// arrive calls connect for each number below count.
func (a *audience) arrive(count int, connect func(n int) error) error {
	var group errgroup.Group
	group.SetLimit(arrivals)
	for n := 0; n < count && a.ctx.Err() == nil; n++ {
		group.Go(func() error {
			a.check(connect(n))
			return nil
		})
	}
	_ = group.Wait()
	return context.Cause(a.ctx)
}

func (a *audience) listen(c client, hear func(news)) {
	context.AfterFunc(a.ctx, c.close)
	a.listening.Go(func() { a.check(fmt.Errorf("a client lost its socket: %w", c.listen(hear))) })
}

func (a *audience) check(err error) {
	if err != nil {
		a.fail(err)
	}
}

// leave closes every socket.
func (a *audience) leave() {
	a.fail(nil)
	a.listening.Wait()
}
