package persistence

import (
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

type metrics struct {
	commit, sync                             prometheus.Histogram
	led                                      prometheus.Gauge
	reigns, snapshotsSent, snapshotsReceived prometheus.Counter
}

func newMetrics(registry prometheus.Registerer) metrics {
	with := promauto.With(registry)
	seconds := func(name, help string) prometheus.Histogram {
		return with.NewHistogram(prometheus.HistogramOpts{Name: name, Help: help, Buckets: prometheus.ExponentialBuckets(0.00025, 2, 14)})
	}
	counter := func(name, help string) prometheus.Counter {
		return with.NewCounter(prometheus.CounterOpts{Name: name, Help: help})
	}
	return metrics{
		commit:            seconds("rookery_commit_seconds", "Time from an actor's commit to its outcome."),
		sync:              seconds("rookery_sync_seconds", "Time to write one turn of the Raft loop to disk."),
		led:               with.NewGauge(prometheus.GaugeOpts{Name: "rookery_groups_led", Help: "Raft groups that this node leads."}),
		reigns:            counter("rookery_elections_won_total", "Times that this node became a group's leader."),
		snapshotsSent:     counter("rookery_snapshots_sent_total", "Shard snapshots streamed to other nodes."),
		snapshotsReceived: counter("rookery_snapshots_received_total", "Shard snapshots taken from other nodes."),
	}
}

// exportMemory must wait until the store is whole, as a scrape may come at once.
func (s *Store) exportMemory() {
	promauto.With(s.options.Metrics).NewGaugeFunc(prometheus.GaugeOpts{
		Name: "rookery_storage_memory_bytes", Help: "Memory in Pebble's memtables and block cache.",
	}, func() float64 {
		if s.use() != nil {
			return 0
		}
		defer s.users.Done()
		m := s.db.Metrics()
		return float64(m.MemTable.Size+m.MemTable.ZombieSize) + float64(m.BlockCache.Size)
	})
}

func observe(h prometheus.Histogram, since time.Time) { h.Observe(time.Since(since).Seconds()) }
