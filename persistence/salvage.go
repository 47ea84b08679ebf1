package persistence

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/cockroachdb/pebble/v2"
	"github.com/cockroachdb/pebble/v2/vfs"
	"go.etcd.io/raft/v3/raftpb"
	"google.golang.org/protobuf/proto"

	"example.com/rookery/persistence/internal/stored"
)

// Salvage writes an archive from the directories of stopped nodes, which it
// leaves as they are. Each group comes from the one that has the most of it.
// Of the options it needs Dir and Log.
func Salvage(to io.Writer, release string, survivors ...Options) error {
	m := Manifest{Taken: time.Now(), Release: release, Salvaged: true}
	best := map[Group]remnant{}
	for _, o := range survivors {
		db, identity, err := openSurvivor(o)
		if err != nil {
			return fmt.Errorf("data directory %s: %w", o.Dir, err)
		}
		defer db.Close()
		if m.Cluster != "" && m.Cluster != identity.Cluster {
			return fmt.Errorf("%s and %s belong to different clusters", survivors[0].Dir, o.Dir)
		}
		m.Cluster, m.Shards = identity.Cluster, int(identity.Shards)
		for g := range Group(m.Shards + 1) {
			r, err := findRemnant(db, g)
			if err != nil {
				return fmt.Errorf("data directory %s: shard %d: %w", o.Dir, g, err)
			}
			if cmp.Or(cmp.Compare(r.term, best[g].term), cmp.Compare(r.index, best[g].index)) > 0 {
				best[g] = r
			}
		}
	}
	var missing []Group
	for g := range Group(m.Shards + 1) {
		if best[g].db == nil {
			missing = append(missing, g)
		}
	}
	if len(missing) > 0 {
		return fmt.Errorf("these nodes have no replica of shards %v; add a directory that has, or restore a backup", missing)
	}

	var state *pebble.Batch
	return WriteArchive(to, m, func(g Group, from []byte) (page, next []byte, err error) {
		if from == nil {
			state = best[g].db.NewIndexedBatch()
			err = best[g].replay(state, g)
		}
		if err == nil {
			page, next, err = readPage(state, m.Shards, g, from)
		}
		if next == nil {
			state.Close()
		}
		return page, next, err
	})
}

func openSurvivor(o Options) (*pebble.DB, *stored.Identity, error) {
	if o.FS == nil {
		o.FS = vfs.Default
	}
	if err := checkFormat(o.FS, o.Dir); err != nil {
		return nil, nil, err
	}
	db, err := openDatabase(o, true)
	if err != nil {
		return nil, nil, err
	}
	identity := &stored.Identity{}
	if err = get(db, identityKey, identity); err == nil && identity.Cluster == "" {
		err = errors.New("its node never joined a cluster")
	}
	if err != nil {
		return nil, nil, errors.Join(err, db.Close())
	}
	return db, identity, nil
}

// remnant is what one node has of a group. Its term is 0 if that is nothing.
type remnant struct {
	db      *pebble.DB
	applied *stored.Applied
	// tail is the log past the applied state. The node may not have heard, or
	// not have stored, that these entries were committed and acknowledged.
	tail        []*raftpb.Entry
	term, index uint64
}

func findRemnant(db *pebble.DB, g Group) (remnant, error) {
	r := remnant{db: db, applied: &stored.Applied{}}
	if err := get(db, appliedKey(g), r.applied); err != nil || r.applied.Index == 0 {
		return r, err
	}
	entries, err := (&log{group: g}).readEntries(db)
	r.term, r.index = r.applied.Term, r.applied.Index
	for _, entry := range entries {
		if entry.GetIndex() == r.applied.Index && entry.GetTerm() != r.applied.Term {
			break // a snapshot has replaced this log
		}
		if entry.GetIndex() == r.index+1 {
			r.tail, r.term, r.index = append(r.tail, entry), entry.GetTerm(), entry.GetIndex()
		}
	}
	return r, err
}

// replay applies the tail to a batch that is never committed.
func (r remnant) replay(state *pebble.Batch, g Group) error {
	for _, entry := range r.tail {
		if entry.GetType() != raftpb.EntryNormal {
			continue
		}
		var command stored.Command
		if err := proto.Unmarshal(entry.Data, &command); err != nil {
			return err
		}
		r.applied.ShardTimeNs = max(r.applied.ShardTimeNs, command.ShardTimeNs)
		if command.Kind != "" {
			if err := applyCommand(state, nil, g, &command); err != nil && !errors.Is(err, ErrConflict) {
				return err
			}
		}
	}
	r.applied.Term, r.applied.Index = r.term, r.index
	return state.Set(appliedKey(g), encode(r.applied), nil)
}
