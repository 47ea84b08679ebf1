// Package metrics is what the store tells Prometheus.
package metrics

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

// Metrics are one store's.
type Metrics struct {
	CommitSeconds, SyncSeconds                     prometheus.Histogram
	GroupsLed                                      prometheus.Gauge
	ElectionsWon, SnapshotsSent, SnapshotsReceived prometheus.Counter
}

// New registers them, unless the registry is nil.
func New(registry prometheus.Registerer, memoryBytes func() float64) *Metrics {
	with := promauto.With(registry)
	seconds := func(name, help string) prometheus.Histogram {
		return with.NewHistogram(prometheus.HistogramOpts{Name: name, Help: help, Buckets: prometheus.ExponentialBuckets(0.00025, 2, 14)})
	}
	counter := func(name, help string) prometheus.Counter {
		return with.NewCounter(prometheus.CounterOpts{Name: name, Help: help})
	}
	with.NewGaugeFunc(prometheus.GaugeOpts{Name: "rookery_storage_memory_bytes", Help: "Memory in Pebble's memtables and block cache."}, memoryBytes)
	return &Metrics{
		CommitSeconds:     seconds("rookery_commit_seconds", "Time from an actor's commit to its outcome."),
		SyncSeconds:       seconds("rookery_sync_seconds", "Time to write one batch of the Raft log to disk."),
		GroupsLed:         with.NewGauge(prometheus.GaugeOpts{Name: "rookery_groups_led", Help: "Raft groups that this node leads."}),
		ElectionsWon:      counter("rookery_elections_won_total", "Times that this node became a group's leader."),
		SnapshotsSent:     counter("rookery_snapshots_sent_total", "Shard snapshots streamed to other nodes."),
		SnapshotsReceived: counter("rookery_snapshots_received_total", "Shard snapshots taken from other nodes."),
	}
}
