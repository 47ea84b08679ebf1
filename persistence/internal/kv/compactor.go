package kv

import (
	"sync"
	"time"

	"github.com/cockroachdb/pebble/v2"
)

// compactionDelay is how long after opening no compaction starts. Opening flushes
// the log, and the compaction that follows rewrites a whole level: so a restart
// would be the slower the more games were stored, just when it has to catch up.
const compactionDelay = 5 * time.Second

// compactor is a pebble.CompactionScheduler that runs one at a time, like
// Pebble's own, but does not wake ten times a second to look for one.
type compactor struct {
	// slot holds a token while a compaction may start.
	slot chan struct{}
	// wanted holds one when Pebble has been refused, or may have more to do.
	wanted  chan struct{}
	delay   *time.Timer
	closing chan struct{}
	granter sync.WaitGroup
}

func newCompactor() *compactor {
	return &compactor{slot: make(chan struct{}, 1), wanted: make(chan struct{}, 1), delay: time.NewTimer(compactionDelay), closing: make(chan struct{})}
}

// install also has the delay end early, when snapshots add files or writes have stalled.
func (c *compactor) install(o *pebble.Options) {
	o.Experimental.CompactionScheduler = c
	o.EventListener = &pebble.EventListener{
		TableIngested:   func(pebble.TableIngestInfo) { c.delay.Reset(0) },
		WriteStallBegin: func(pebble.WriteStallBeginInfo) { c.delay.Reset(0) },
	}
}

func (c *compactor) Register(_ int, db pebble.DBForCompaction) {
	c.granter.Go(func() {
		select {
		case <-c.delay.C:
			c.Done()
		case <-c.closing:
		}
		for c.take(c.wanted) && c.take(c.slot) {
			if waiting, _ := db.GetWaitingCompaction(); !waiting || !db.Schedule(c) {
				c.slot <- struct{}{}
			}
		}
	})
}

func (c *compactor) take(token <-chan struct{}) bool {
	select {
	case <-token:
		return true
	case <-c.closing:
		return false
	}
}

func (c *compactor) Unregister() {
	close(c.closing)
	c.granter.Wait()
}

// TrySchedule leaves every grant to the one goroutine.
func (c *compactor) TrySchedule() (bool, pebble.CompactionGrantHandle) {
	c.UpdateGetAllowedWithoutPermission()
	return false, nil
}

func (c *compactor) UpdateGetAllowedWithoutPermission() {
	select {
	case c.wanted <- struct{}{}:
	default:
	}
}

// Done ends a compaction, or the delay.
func (c *compactor) Done() {
	c.slot <- struct{}{}
	c.UpdateGetAllowedWithoutPermission()
}

func (*compactor) Started()                                          {}
func (*compactor) MeasureCPU(pebble.CompactionGoroutineKind)         {}
func (*compactor) CumulativeStats(pebble.CompactionGrantHandleStats) {}
