package main

import (
	"context"
	"errors"
	"time"
)

// idle is the workload of no clients at all.
type idle struct{ settle, duration time.Duration }

func (i idle) measure(ctx context.Context, start starter) (figures, error) {
	server, err := start(ctx, 0)
	if err != nil {
		return nil, err
	}
	defer server.stop()
	time.Sleep(i.settle)
	before, err := usageOf(server)
	time.Sleep(i.duration)
	after, again := usageOf(server)
	return figures{idleCPU: 100 * float64(after.cpu-before.cpu) / float64(i.duration)}, errors.Join(err, again)
}

// ceiling raises the rate of moves a step at a time, until the server no longer
// keeps its 99th percentile under a bound.
type ceiling struct {
	tables, step int
	each, bound  time.Duration
}

func (c ceiling) measure(ctx context.Context, start starter) (figures, error) {
	h, err := openHall(ctx, start, c.tables)
	if err != nil {
		return nil, err
	}
	defer h.close()
	held := figures{moveRate: 0}
	for rate := c.step; ; rate += c.step {
		step, err := h.play(rate, c.each)
		if errors.Is(err, errRefused) || err == nil && step[p99] >= milliseconds(c.bound) {
			return held, nil
		} else if err != nil {
			return nil, err
		}
		held, step[moveRate] = step, float64(rate)
	}
}
