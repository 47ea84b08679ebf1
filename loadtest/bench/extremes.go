package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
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
	before, err := usageOf(server.pids()...)
	time.Sleep(i.duration)
	after, again := usageOf(server.pids()...)
	return figures{idleCPU: 100 * float64(after.cpu-before.cpu) / float64(i.duration)}, errors.Join(err, again)
}

// steps are the rates that a ceiling is sought among, in moves a second.
var steps = []int{250, 500, 1000, 2000, 3000, 4000, 5000, 6000, 8000, 10_000, 12_000, 14_000, 16_000, 20_000, 24_000, 30_000, 36_000}

// ceiling finds the highest of the steps at which the 99th percentile is under a bound.
type ceiling struct {
	tables      int
	each, bound time.Duration
}

// at names a figure of one step.
func (f figure) at(rate int) figure { return figure(fmt.Sprint(f, "@", rate)) }

func (c ceiling) measure(ctx context.Context, start starter) (figures, error) {
	h, err := openHall(ctx, start, c.tables)
	if err != nil {
		return nil, err
	}
	defer h.close()
	// Every table makes a move first, so that no step pays for a cold start.
	if _, err := h.play(1000, time.Duration(c.tables)*time.Millisecond); err != nil {
		return nil, err
	}
	return c.climb(h.play)
}

// climb stops at the second miss in a row, since one may be the machine's doing.
func (c ceiling) climb(play func(rate int, duration time.Duration) (figures, error)) (figures, error) {
	found, misses := figures{moveRate: 0}, 0
	for _, rate := range steps {
		step, err := play(rate, c.each)
		if errors.Is(err, errOverrun) {
			break
		} else if err != nil {
			return nil, err
		}
		found[p50.at(rate)], found[p99.at(rate)] = step[p50], step[p99]
		if step[p99] < milliseconds(c.bound) {
			misses, found[moveRate] = 0, float64(rate)
			maps.Copy(found, step)
		} else if misses++; misses == 2 {
			break
		}
	}
	return found, nil
}
