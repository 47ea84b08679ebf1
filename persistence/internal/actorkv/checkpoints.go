package actorkv

import (
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/cockroachdb/pebble/v2"

	"example.com/rookery/persistence/internal/datadir"
)

const (
	// CutTTL is how long a checkpoint outlasts its last use. Until then it keeps
	// old data from being compacted away.
	CutTTL = 2 * time.Minute
	// CheckpointsKept lets audits and backups overlap.
	CheckpointsKept = 4
)

// ErrNoCheckpoint means that this node cannot read a group at that cut: it has
// restarted since, or later cuts took its place, or too long has passed.
var ErrNoCheckpoint = errors.New("the shard no longer has that cut")

// Checkpoints are one replica's states at the log entries of its latest cuts.
// Any goroutine may read them.
type Checkpoints struct {
	dir  *datadir.Dir
	mu   sync.Mutex
	list []*checkpoint // the oldest first
}

type checkpoint struct {
	cut      uint64
	snapshot *pebble.Snapshot
	unused   time.Duration
	held     bool
	users    atomic.Int32
}

func (c *checkpoint) release() {
	if c.users.Add(-1) == 0 {
		c.snapshot.Close()
	}
}

// NewCheckpoints returns an empty set.
func NewCheckpoints(dir *datadir.Dir) *Checkpoints { return &Checkpoints{dir: dir} }

// Take keeps the database as it now stands. If there are too many, the oldest
// that is not held goes, or else the oldest.
func (cs *Checkpoints) Take(cut uint64) {
	c := &checkpoint{cut: cut, snapshot: cs.dir.DB.NewSnapshot()}
	c.users.Store(1)
	cs.mu.Lock()
	defer cs.mu.Unlock()
	if len(cs.list) == CheckpointsKept {
		i := max(0, slices.IndexFunc(cs.list, func(c *checkpoint) bool { return !c.held }))
		cs.list[i].release()
		cs.list = slices.Delete(cs.list, i, i+1)
	}
	cs.list = append(cs.list, c)
}

// Hold protects a checkpoint from later ones, and renews it.
func (cs *Checkpoints) Hold(cut uint64) { cs.renew(cut, func(c *checkpoint) { c.held = true }) }

// Read calls read with the state at a cut.
func (cs *Checkpoints) Read(cut uint64, read func(Reader) error) error {
	if err := cs.dir.DB.Acquire(); err != nil {
		return err
	}
	defer cs.dir.DB.Release()
	c := cs.renew(cut, func(c *checkpoint) { c.users.Add(1) })
	if c == nil {
		return ErrNoCheckpoint
	}
	defer c.release()
	return read(Reader{cs.dir, c.snapshot})
}

func (cs *Checkpoints) renew(cut uint64, locked func(*checkpoint)) *checkpoint {
	cs.mu.Lock()
	defer cs.mu.Unlock()
	for _, c := range cs.list {
		if c.cut == cut {
			c.unused = 0
			locked(c)
			return c
		}
	}
	return nil
}

// Age lets time pass, and drops the checkpoints that have been unused for CutTTL.
func (cs *Checkpoints) Age(by time.Duration) {
	cs.mu.Lock()
	defer cs.mu.Unlock()
	cs.list = slices.DeleteFunc(cs.list, func(c *checkpoint) bool {
		if c.unused += by; c.unused < CutTTL {
			return false
		}
		c.release()
		return true
	})
}

// DropAll drops every checkpoint. Reads in progress finish.
func (cs *Checkpoints) DropAll() { cs.Age(CutTTL) }
