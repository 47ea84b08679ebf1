package directory

import (
	"errors"
	"fmt"
	"sync/atomic"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/cluster/internal/stored"
	"example.com/rookery/internal/actor"
	"example.com/rookery/persistence"
)

// Cache is a node's decoded copy of its replica. The zero Cache is blank.
type Cache struct{ latest atomic.Pointer[Directory] }

// Current may lag behind the leader's.
func (c *Cache) Current() *Directory {
	if d := c.latest.Load(); d != nil {
		return d
	}
	return &Directory{}
}

// Refresh reads the replica again, if it has changed.
func (c *Cache) Refresh(store *persistence.Store) error {
	history, err := store.Load(persistence.Directory)
	if err != nil || history.Seq == c.Current().seq {
		return err
	}
	d := &Directory{Directory: &stored.Directory{}, seq: history.Seq}
	if err := proto.Unmarshal(history.Snapshot, d.Directory); err != nil {
		return fmt.Errorf("reading the cluster's directory: %w", err)
	}
	// Another reader may have stored a later one meanwhile.
	for old := c.latest.Load(); (old == nil || old.seq < d.seq) && !c.latest.CompareAndSwap(old, d); {
		old = c.latest.Load()
	}
	return nil
}

// Update is the one way to change the directory, and only its leader can. It
// applies edit to a copy of the latest record and commits that, again after a
// conflict. An error from edit ends it with nothing written. If edit changes
// nothing, a quorum confirms that what it saw was the latest.
func (c *Cache) Update(store *persistence.Store, leadership *persistence.Leadership, edit func(*stored.Directory) error) error {
	for {
		if err := c.Refresh(store); err != nil {
			return err
		}
		d := c.Current()
		next := proto.CloneOf(d.Directory)
		if err := edit(next); err != nil {
			return err
		}
		if proto.Equal(next, d.Directory) {
			return leadership.Confirm()
		}
		data, err := proto.Marshal(next)
		if err != nil {
			return err
		}
		if err := leadership.Commit(persistence.Directory, actor.Change{Seq: d.seq, Snapshot: data}); err == nil {
			return c.Refresh(store)
		} else if !errors.Is(err, persistence.ErrConflict) {
			return err
		}
	}
}
