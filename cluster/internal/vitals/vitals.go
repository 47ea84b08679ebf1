// Package vitals has a node time its own disk and processor, gossip the
// readings, and call itself sick while it is much slower than the others.
package vitals

import (
	"context"
	"log/slog"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"time"

	"example.com/rookery/cluster/internal/directory"
	"example.com/rookery/cluster/internal/gossip"
	"example.com/rookery/cluster/internal/peer"
	"example.com/rookery/cluster/internal/topology"
	"example.com/rookery/internal/clock"
	"example.com/rookery/persistence"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

const (
	// Samples come at uneven times, or they could fall in step with a quota of CPU.
	sampleEvery, sampleSpread = 200 * time.Millisecond, 100 * time.Millisecond
	// A reading is the median of so many samples, so that no single pause counts.
	window = 7
	// Readings are gossiped in milliseconds, between these bounds.
	leastMs, mostMs = 3, 10_000
)

// Monitor watches one node.
type Monitor struct {
	View   *topology.View
	Store  *persistence.Store
	Gossip *gossip.Gossip
	Rand   *rand.Rand
	Log    *slog.Logger

	suspect   atomic.Bool
	shortRuns atomic.Int64 // until Run has seen them
}

// MayLead reports whether the node should take leads. It is false from the first
// sign of slowness, before that is a sickness.
func (m *Monitor) MayLead() bool {
	return m.shortRuns.Load() == 0 && !m.suspect.Load() && !topology.Sick(m.View.Self())
}

// Restarted says how many of the node's latest runs in a row were short.
func (m *Monitor) Restarted(shortRuns int) { m.shortRuns.Store(int64(shortRuns)) }

// Run watches until ctx ends.
func (m *Monitor) Run(ctx context.Context) {
	var j judge
	samples := make([]reading, window)
	for i := 0; ; i++ {
		sample, ok := m.sample(ctx)
		if !ok {
			return
		}
		samples[i%window] = sample
		own, before, shortRuns := median(samples), j.verdict, m.shortRuns.Load()
		others, dispensable := m.others()
		symptom := compare(own, others)
		m.Store.SetUsualSyncTime(median(others).disk)
		j.restarted(time.Now(), int(shortRuns))
		j.observe(time.Now(), symptom, dispensable)
		m.suspect.Store(symptom != well || compare(sample, others) != well)
		m.Gossip.Announce(func(self *peer.NodeMeta) {
			self.SyncMs, self.CpuWaitMs = steady(self.SyncMs, own.disk), steady(self.CpuWaitMs, own.cpu)
			if !topology.Unsound(self) && self.Sickness != adminv1.Sickness_SICKNESS_UNCONFIRMED {
				self.Sickness = j.verdict
			}
		})
		m.shortRuns.Add(-shortRuns)
		switch j.verdict {
		case before:
		case well:
			m.Log.Info("this node takes its share again")
		default:
			m.Log.Warn("this node leaves its work to the others until it has been well for a time",
				"why", topology.Diagnosis(m.View.Self()), "sync", own.disk, "cpu-wait", own.cpu, "time", j.probation)
		}
	}
}

// sample sleeps, and takes how late it wakes for the wait for a processor. That
// leaves out the node's own queues, so a node is not sick for being busy.
func (m *Monitor) sample(ctx context.Context) (reading, bool) {
	pause := sampleEvery - sampleSpread/2 + time.Duration(m.Rand.Int64N(int64(sampleSpread)))
	due := time.Now().Add(pause)
	ok := clock.Sleep(ctx, pause)
	sample := reading{disk: m.Store.SyncTime(), cpu: time.Since(due)}
	if sample.disk >= slowFloor {
		m.Store.ProbeDisk() // or an idle node would keep this reading for ever
	}
	return sample, ok
}

// others returns the readings of the nodes that could take this one's work, and
// whether those are most of the cluster.
func (m *Monitor) others() (readings []reading, dispensable bool) {
	self, live := m.View.Self(), m.View.Live()
	members := slices.DeleteFunc(slices.Clone(m.View.Directory().GetNodes()), directory.OutOfService)
	count := 0
	for _, node := range members {
		if !node.Replaced {
			count++
		}
		meta := live[persistence.NodeID(node.Id)]
		// Of two that fall sick together, only the one with the higher id goes back to work.
		away := topology.Unsound(meta) || topology.Unfit(meta) && (!topology.Unfit(self) || node.Id < self.Id)
		// A release that takes no readings may be just as slow.
		if node.Id != self.Id && meta.GetSyncMs() != 0 && !meta.Stopping && !away {
			readings = append(readings, reading{time.Duration(meta.SyncMs) * time.Millisecond, time.Duration(meta.CpuWaitMs) * time.Millisecond})
		}
	}
	return readings, 2*len(readings) > count
}

// steady keeps the figure that was gossiped unless it is off by half.
func steady(oldMs uint32, now time.Duration) uint32 {
	ms := uint32(min(max(now.Milliseconds(), leastMs), mostMs))
	if ms != leastMs && 2*ms < 3*oldMs && 2*oldMs < 3*ms {
		return oldMs
	}
	return ms
}
