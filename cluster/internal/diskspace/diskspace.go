// Package diskspace watches the free space on a node's disk.
package diskspace

import (
	"context"
	"log/slog"
	"time"

	"github.com/cockroachdb/pebble/v2/vfs"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"golang.org/x/time/rate"

	"example.com/rookery/internal/clock"
	"example.com/rookery/persistence"
)

const measureEvery = 2 * time.Second

// Config describes the disk of a data directory.
type Config struct {
	Disk    vfs.FS
	Dir     string
	MinFree uint64
	// Changed is called when the free space falls below MinFree, or rises above it.
	Changed func(short bool)
	Log     *slog.Logger
	Metrics prometheus.Registerer
}

// Monitor measures one disk.
type Monitor struct {
	Config
	free, size, nearlyFull prometheus.Gauge
	short                  bool
	failureLog             rate.Sometimes
}

// NewMonitor makes the first measurement.
func NewMonitor(c Config) *Monitor {
	gauge := func(name, help string) prometheus.Gauge {
		return promauto.With(c.Metrics).NewGauge(prometheus.GaugeOpts{Name: name, Help: help})
	}
	m := &Monitor{
		Config: c, failureLog: rate.Sometimes{Interval: time.Minute},
		free:       gauge("rookery_disk_free_bytes", "Free space on the disk of the data folder."),
		size:       gauge("rookery_disk_size_bytes", "Size of the disk of the data folder."),
		nearlyFull: gauge("rookery_disk_nearly_full", "1 while the free space is below --min-free-disk."),
	}
	m.measure()
	return m
}

// Run measures again and again, until ctx ends.
func (m *Monitor) Run(ctx context.Context, clock *clock.Clock) {
	for clock.Wait(ctx, measureEvery) {
		m.measure()
	}
}

func (m *Monitor) measure() {
	free, size, err := persistence.DiskSpace(m.Disk, m.Dir)
	if err != nil {
		m.failureLog.Do(func() { m.Log.Error("could not measure the disk", "err", err) })
		return
	}
	m.free.Set(float64(free))
	m.size.Set(float64(size))
	if m.short == (free < m.MinFree) {
		return
	}
	if m.short = !m.short; m.short {
		m.nearlyFull.Set(1)
		m.Log.Error("the disk is nearly full, so this node starts no new games", "free", free, "min-free-disk", m.MinFree)
	} else {
		m.nearlyFull.Set(0)
		m.Log.Info("the disk has space again", "free", free)
	}
	m.Changed(m.short)
}
