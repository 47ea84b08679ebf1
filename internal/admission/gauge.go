// Package admission keeps a node from taking on more than it can do. A Gauge says
// how saturated the node is, a Gate bounds work in flight by that, and a Lobby
// bounds the connections that have yet to say what they want.
package admission

import (
	"context"
	"sync/atomic"
	"time"

	"example.com/rookery/internal/clock"
	"example.com/rookery/internal/network"
	"example.com/rookery/internal/sched"
)

const (
	probeEvery = 50 * time.Millisecond
	// Below calmDelay the probes are calmEvery apart, as waking up is most of what an idle node costs.
	calmDelay, calmEvery = 2 * time.Millisecond, 200 * time.Millisecond
	// longestDelay closes every gate as far as it goes. A pause that was longer
	// is forgotten as quickly.
	longestDelay = 400 * time.Millisecond
	// decay is the number of probes in which a delay falls to about a third.
	decay = 8
)

// Gauge measures how long work waits for this process. Its probe takes the way
// of a request: a poller, the clients' run queue and the actors'. A timer alone
// would miss the thousands that can be ahead in those.
// The zero Gauge reads 0.
type Gauge struct{ delay atomic.Int64 }

// Delay rises at once and falls slowly.
func (g *Gauge) Delay() time.Duration { return time.Duration(g.delay.Load()) }

// Run probes until ctx ends.
func (g *Gauge) Run(ctx context.Context, clock *clock.Clock, scheduler *sched.Scheduler, network network.Network) error {
	out, in, err := network.Pipe()
	if err != nil {
		return err
	}
	defer out.Close()
	defer in.Close()
	var sent, heard [1]byte
	started := make(chan struct{}, 1)
	timer := time.AfterFunc(probeEvery, func() {
		if _, err := in.Write(sent[:]); err != nil {
			in.Close() // which the reader reports
		}
	})
	defer timer.Stop()
	for due := time.Now().Add(probeEvery); ctx.Err() == nil; {
		if _, err := out.Read(heard[:]); err != nil {
			return err
		}
		for _, queue := range []*sched.RunQueue{scheduler.Clients, scheduler.Actors} {
			queue.Queue(func() { started <- struct{}{} })
			<-started
		}
		g.observe(time.Since(due))
		pause := clock.Until(probeEvery)
		if g.Delay() < calmDelay {
			pause = clock.Until(calmEvery)
		}
		due = time.Now().Add(pause)
		timer.Reset(pause)
	}
	return nil
}

func (g *Gauge) observe(late time.Duration) {
	before := g.Delay()
	g.delay.Store(int64(min(max(late, before-before/decay), longestDelay)))
}
