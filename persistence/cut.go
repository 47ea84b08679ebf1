package persistence

import (
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"github.com/cockroachdb/pebble/v2"

	"example.com/rookery/persistence/internal/stored"
)

const (
	// CutTTL is how long a checkpoint outlasts its last use. It keeps old data
	// from being compacted away.
	CutTTL          = 2 * time.Minute
	checkpointTicks = int(CutTTL / tick)
	// checkpointsKept lets audits and backups overlap.
	checkpointsKept = 4
)

// ErrNoCheckpoint means that this node cannot read a group at that cut: it has
// restarted since, or later cuts took its place, or too long has passed.
var ErrNoCheckpoint = errors.New("the shard no longer has that cut")

// checkpoint is a replica's state at the log entry of a cut.
type checkpoint struct {
	cut     uint64
	view    *pebble.Snapshot
	expires int // in ticks
	held    bool
	users   atomic.Int32
}

func (c *checkpoint) release() {
	if c.users.Add(-1) == 0 {
		c.view.Close()
	}
}

// Cut is the number of the group's last cut.
func (r *Leadership) Cut() uint64 { return r.replica.store.groups[r.replica.group].cut.Load() }

// MakeCut has every replica keep a checkpoint of the group as it now stands,
// unless the group has taken this cut or a later one.
func (r *Leadership) MakeCut(cut uint64) error {
	if cut <= r.Cut() {
		return nil
	}
	return r.propose(&stored.Command{Cut: cut})
}

// HoldCut has every replica keep a cut for another CutTTL, however many are
// taken meanwhile, so that a long read outlasts audits and changes of leader.
func (r *Leadership) HoldCut(cut uint64) error { return r.propose(&stored.Command{HoldCut: cut}) }

// ReadCut calls read with the group as it stood at a cut.
func (r *Leadership) ReadCut(cut uint64, read func(Reader) error) error {
	return r.replica.store.readCut(r.replica.group, cut, read)
}

func (s *Store) readCut(g Group, cut uint64, read func(Reader) error) error {
	if err := s.use(); err != nil {
		return err
	}
	defer s.users.Done()
	var c *checkpoint
	err := s.await(func() error {
		if r := s.replicas[g]; r != nil {
			c = r.checkpointAt(cut)
		}
		if c == nil {
			return ErrNoCheckpoint
		}
		c.users.Add(1)
		c.expires = s.ticks + checkpointTicks
		return nil
	})
	if err != nil {
		return err
	}
	defer c.release()
	return read(Reader{store: s, from: c.view})
}

// cut writes the turn's batch so far, so that the checkpoint falls exactly at
// this entry. Any sync at the turn's end covers that write too.
func (r *replica) cut(t *turn, cut uint64) {
	s := r.store
	r.log.applied.Cut = cut
	if t.set(appliedKey(r.group), encode(r.log.applied)); t.err != nil {
		return
	}
	t.note(errors.Join(t.batch.Commit(pebble.NoSync), t.batch.Close()))
	t.batch = s.db.NewIndexedBatch()
	if len(r.checkpoints) == checkpointsKept {
		// The oldest that is not held goes, or else the oldest.
		oldest := r.checkpoints[max(0, slices.IndexFunc(r.checkpoints, func(c *checkpoint) bool { return !c.held }))]
		r.dropCheckpoints(func(c *checkpoint) bool { return c == oldest })
	}
	c := &checkpoint{cut: cut, view: s.db.NewSnapshot(), expires: s.ticks + checkpointTicks}
	c.users.Store(1)
	r.checkpoints = append(r.checkpoints, c)
	s.groups[r.group].cut.Store(cut)
}

func (r *replica) checkpointAt(cut uint64) *checkpoint {
	for _, c := range r.checkpoints {
		if c.cut == cut {
			return c
		}
	}
	return nil
}

func (r *replica) holdCheckpoint(cut uint64) {
	if c := r.checkpointAt(cut); c != nil {
		c.held, c.expires = true, r.store.ticks+checkpointTicks
	}
}

func (r *replica) expireCheckpoints() {
	r.dropCheckpoints(func(c *checkpoint) bool { return r.store.ticks > c.expires })
}

func (r *replica) dropAllCheckpoints() { r.dropCheckpoints(func(*checkpoint) bool { return true }) }

func (r *replica) dropCheckpoints(which func(*checkpoint) bool) {
	r.checkpoints = slices.DeleteFunc(r.checkpoints, func(c *checkpoint) bool {
		drop := which(c)
		if drop {
			c.release()
		}
		return drop
	})
}
