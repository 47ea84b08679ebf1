package main

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"sync"
	"time"
)

// clockTick is the unit of the times in /proc, on every Linux.
const clockTick = 10 * time.Millisecond

// usage is what a server's processes have used: user and system time, and
// resident memory.
type usage struct {
	cpu    time.Duration
	memory int64
}

func usageOf(pids ...int) (total usage, _ error) {
	for _, pid := range pids {
		stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
		if err != nil {
			return total, fmt.Errorf("the server has ended, or this is not Linux: %w", err)
		}
		// These are numbered as in proc(5), where the program's name is the second.
		fields := bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:])
		field := func(number int) int64 {
			value, _ := strconv.ParseInt(string(fields[number-3]), 10, 64)
			return value
		}
		total.cpu += time.Duration(field(14)+field(15)) * clockTick
		total.memory += field(24) * int64(os.Getpagesize())
	}
	return total, nil
}

// waits collects latencies from many goroutines.
type waits struct {
	mu  sync.Mutex
	all []float64
}

func (w *waits) add(wait time.Duration) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.all = append(w.all, milliseconds(wait))
}

// take returns those since the last time.
func (w *waits) take() (all []float64) {
	w.mu.Lock()
	defer w.mu.Unlock()
	all, w.all = w.all, nil
	return all
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
func microseconds(d time.Duration) float64 { return float64(d) / float64(time.Microsecond) }

// quantile interpolates, so that the median of two is their mean.
func quantile(values []float64, q float64) float64 {
	if len(values) == 0 {
		return math.NaN()
	}
	sorted := slices.Sorted(slices.Values(values))
	at := q * float64(len(sorted)-1)
	below, above := sorted[int(at)], sorted[int(math.Ceil(at))]
	return below + (above-below)*(at-math.Floor(at))
}

func median(values []float64) float64 { return quantile(values, 0.5) }
