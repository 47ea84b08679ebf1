package multiraft

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"example.com/rookery/persistence/internal/replica"
	"example.com/rookery/persistence/internal/wire"
)

// stallAfter is how long a sync may take before the loop stops ticking and
// proposing. A node with a hung disk so falls silent, and others take its
// groups. It goes on listening, and learns who they are. Where the others
// are slow too it allows three of their syncs, since they would do no better.
const stallAfter = 2 * replica.Tick

// loop owns the replicas, and is the database's only writer.
type loop struct {
	config    replica.Config
	out       *replica.Output
	replicas  []*replica.Replica // by group
	processed []*replica.Replica // room for a round's
	views     *views
	mailbox   *mailbox
	snapshots *snapshots
	ticker    *ticker
	pacer     *pacer
	marks     *watermarks
	failure   error
	// paused keeps the replicas from hearing, saying or writing anything.
	paused bool

	// One sync runs at a time, and what is logged meanwhile shares the next.
	syncBegan time.Time // zero if none is running
	synced    chan error
}

func newLoop(c Config, v *views, m *mailbox, s *snapshots, marks *watermarks) *loop {
	l := &loop{views: v, mailbox: m, snapshots: s, ticker: newTicker(c.Clock), pacer: newPacer(), synced: make(chan error, 1)}
	l.marks, l.paused = marks, c.Paused && c.Dir.Cluster() != ""
	l.out = &replica.Output{State: c.Dir.DB.IndexedBatch(), Log: c.Dir.DB.Batch(), Outbox: wire.NewOutbox(stamping{c.Transport, marks})}
	l.config = replica.Config{Dir: c.Dir, Log: c.Log, Metrics: c.Metrics, Rand: c.Rand, LogEntries: c.LogEntries, Queued: l.pacer.queued, Out: l.out}
	return l
}

// fail ends the loop, unless err is nil, and returns err.
func (l *loop) fail(err error) error {
	if err != nil && l.failure == nil {
		// Once a write has failed the later ones are dropped, so a read can find damage that is not the cause.
		l.failure = fmt.Errorf("storage failed: %w", cmp.Or(l.config.Dir.DB.Err(), err))
	}
	return err
}

func (l *loop) run(ctx context.Context) (failure error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case replica.Violation:
			_ = l.fail(cause)
			failure = l.failure
		default:
			panic(cause)
		}
		for g, r := range l.replicas {
			r.EndLeadership()
			l.views.groups[g].Checkpoints.DropAll()
		}
	}()
	for l.failure == nil && l.fail(l.round()) == nil {
		ticked := false
		select {
		case <-ctx.Done():
			// Closing the database syncs them. Without them a later check is only less strict.
			b := l.config.Dir.DB.Batch()
			l.marks.savePeers(b)
			_ = b.Commit()
			return nil
		case <-l.config.Dir.DB.Failed():
			_ = l.fail(l.config.Dir.DB.Err())
		case err := <-l.synced:
			l.endSync(err)
		case <-l.mailbox.wake:
		case <-l.pacer.signal():
			l.pacer.waiting = true
		case <-l.pacer.timer.C:
		case <-l.pacer.syncTimer.C:
		case <-l.ticker.timer.C:
			ticked = true
		}
		l.out.Stalled = !l.syncBegan.IsZero() && time.Since(l.syncBegan) >= max(stallAfter, 3*time.Duration(l.mailbox.usualSync.Load()))
		// Messages come before ticks, or a leader would seem silent for having waited here.
		for left := len(l.mailbox.work); left > 0 && l.failure == nil; left-- {
			(<-l.mailbox.work)(l)
		}
		if ticked {
			l.tick()
		}
	}
	return l.failure
}

// round takes new requests, starts a sync of the log, applies what is committed
// and sends at most one packet to each node. It waits for neither disk nor network.
func (l *loop) round() error {
	if l.paused {
		return nil
	}
	if !l.out.Stalled && l.pacer.due() {
		for _, r := range l.replicas {
			if taken := r.Submit(); r.Replicated() {
				l.pacer.Count(taken)
			}
		}
	}
	for again := true; again; again = l.beginSync() {
		if err := l.process(); err != nil {
			return err
		}
	}
	for _, node := range l.out.Outbox.Flush() {
		for _, r := range l.replicas {
			r.ReportUnreachable(node)
		}
	}
	return nil
}

func (l *loop) process() error {
	l.processed = l.processed[:0]
	for _, r := range l.replicas {
		if r.Process() {
			l.processed = append(l.processed, r)
		}
	}
	if err := cmp.Or(l.out.Log.Err(), l.out.State.Err()); err != nil {
		return err
	} else if err := l.out.State.Commit(); err != nil {
		return err
	}
	changed := false
	for _, r := range l.processed {
		changed = r.Publish() || changed
	}
	if changed {
		l.views.announce()
	}
	for _, m := range l.out.Snapshots {
		l.snapshots.send(m)
	}
	l.out.Snapshots = nil
	return nil
}

// beginSync starts a sync if there is anything to write and none is running. If
// messages were waiting for nothing, it delivers them and returns true.
func (l *loop) beginSync() (delivered bool) {
	if !l.syncBegan.IsZero() || !l.pacer.syncDue(slices.ContainsFunc(l.replicas, (*replica.Replica).Awaited)) {
		return false
	}
	for _, r := range l.replicas {
		delivered = r.BeginSync() || delivered
	}
	if probe := l.mailbox.probe.Swap(false); probe && len(l.replicas) > 0 || !l.out.Log.Empty() {
		l.syncBegan = time.Now()
		l.marks.beginSync(l.out.Log)
		l.out.Log.CommitAsync(l.synced)
		return false
	}
	for _, r := range l.replicas {
		r.EndSync()
	}
	return delivered
}

func (l *loop) endSync(err error) {
	if l.fail(err) != nil {
		return
	}
	l.config.Metrics.SyncSeconds.Observe(time.Since(l.syncBegan).Seconds())
	l.syncBegan = time.Time{}
	l.marks.endSync()
	for _, r := range l.replicas {
		r.EndSync()
	}
}

func (l *loop) tick() {
	l.pacer.Count(0)
	for range l.ticker.stride {
		if l.ticker.advance() {
			l.out.Outbox.FlushAll()
		}
		if !l.out.Stalled && !l.paused {
			for _, r := range l.replicas {
				r.Tick()
			}
		}
	}
	l.ticker.schedule(l.paused || !slices.ContainsFunc(l.replicas, func(r *replica.Replica) bool { return !r.Steady() }))
}
