package persistence

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/cockroachdb/pebble/v2"
	"github.com/cockroachdb/pebble/v2/vfs"
	"google.golang.org/protobuf/proto"

	"example.com/rookery/persistence/internal/stored"
)

// NewCluster gives a restored cluster its new label and the new snapshot of its
// Directory, or refuses the archive. Self is its only node.
type NewCluster func(old Contents, self NodeID) (_ Label, directory []byte, _ error)

// Restore makes an empty directory the only replica of every group of a new
// cluster. It reads the archive twice, and writes nothing the first time. Of
// the options it needs Dir and Log.
func Restore(o Options, archive io.ReadSeeker, refound NewCluster) (Contents, error) {
	if o.FS == nil {
		o.FS = vfs.Default
	}
	if names, err := listData(o.FS, o.Dir); err != nil {
		return Contents{}, fmt.Errorf("data directory %s: %w", o.Dir, err)
	} else if len(names) > 0 {
		return Contents{}, fmt.Errorf("data directory %s is not empty: it holds %q; a restore needs an empty one", o.Dir, names[0])
	}
	r := restoration{Options: o}
	var err error
	if r.self, err = drawNodeID(o.Entropy); err != nil {
		return Contents{}, err
	}
	if r.contents, err = Verify(archive); err != nil {
		return Contents{}, err
	}
	if r.label, r.directory, err = refound(r.contents, r.self); err != nil {
		return Contents{}, err
	}
	if _, err := archive.Seek(0, io.SeekStart); err != nil {
		return Contents{}, fmt.Errorf("a restore reads its archive twice, so that must be a file: %w", err)
	}
	if err := r.write(archive); err != nil {
		return Contents{}, fmt.Errorf("restoring into %s: %w", o.Dir, err)
	}
	return r.contents, nil
}

type restoration struct {
	Options
	contents  Contents
	self      NodeID
	label     Label
	directory []byte
}

// write gives the directory its format last. Until then no node will open it.
func (r restoration) write(archive io.Reader) error {
	if err := makeDir(r.FS, r.Dir); err != nil {
		return err
	}
	if err := errors.Join(writeFile(r.FS, r.Dir, restoringFile, fmt.Sprintf(formatLine, Format)), syncDir(r.FS, r.Dir)); err != nil {
		return err
	}
	db, err := openDatabase(r.Options, false)
	if err != nil {
		return err
	}
	if err := errors.Join(r.fill(db, archive), db.Close()); err != nil {
		return errors.Join(err, r.FS.RemoveAll(r.FS.PathJoin(r.Dir, pebbleDir)), r.FS.Remove(r.FS.PathJoin(r.Dir, restoringFile)))
	}
	if err := writeLabel(r.FS, r.Dir, r.label); err != nil {
		return err
	}
	return rename(r.FS, r.Dir, restoringFile, formatFile)
}

func (r restoration) fill(db *pebble.DB, archive io.Reader) error {
	again, err := readArchive(archive, func(page *stored.Page) error {
		w := writer{batch: db.NewBatch()}
		defer w.batch.Close()
		if first := page.Entries[0]; bytes.Equal(first.Key, appliedKey(Group(page.Group))) {
			var old stored.Applied
			w.note(proto.Unmarshal(first.Value, &old))
			// Actors tell an outage by a term that differs from their last, and
			// number their letters by shard time: neither may go back.
			first.Value = encode(&stored.Applied{Index: 1, Term: old.Term + 1, Voters: []uint64{uint64(r.self)}, ShardTimeNs: old.ShardTimeNs})
		}
		for _, e := range page.Entries {
			w.set(e.Key, e.Value)
		}
		return errors.Join(w.err, w.batch.Commit(pebble.NoSync))
	})
	if err != nil {
		return err
	} else if again.Checksum != r.contents.Checksum {
		return errors.New("the archive changed while it was being read")
	}
	identity := &stored.Identity{Node: uint64(r.self), Cluster: r.label.Cluster, Shards: uint32(r.contents.Shards)}
	return errors.Join(
		db.Set(keysOf(Directory).part(snapshotPart), r.directory, pebble.NoSync),
		db.Set(identityKey, encode(identity), pebble.Sync),
		db.Flush())
}
