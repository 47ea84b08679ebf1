package archive

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"example.com/rookery/persistence/internal/datadir"
	"example.com/rookery/persistence/internal/keys"
	"example.com/rookery/persistence/internal/kv"
	"example.com/rookery/persistence/internal/stored"
	"example.com/rookery/persistence/internal/topology"
)

// NewCluster gives a restored cluster its label and the new snapshot of its
// Directory, or refuses the archive. Self is its only node.
type NewCluster func(old Contents, shards int, self topology.NodeID) (_ datadir.Label, directory []byte, _ error)

// Restore makes an empty directory the only replica of every group of a new
// cluster, of a multiple of the archive's shards, or with 0 of as many. It reads
// the archive twice, and writes nothing the first time.
func Restore(path string, o kv.Options, entropy io.Reader, archive io.ReadSeeker, shards int, newCluster NewCluster) (Contents, error) {
	if err := datadir.CheckEmpty(o.FS, path); err != nil {
		return Contents{}, err
	}
	self, err := datadir.NewNodeID(entropy)
	if err != nil {
		return Contents{}, err
	}
	contents, err := Verify(archive)
	if err != nil {
		return Contents{}, err
	}
	split := split{from: contents.Shards, to: cmp.Or(shards, contents.Shards)}
	if err := split.check(); err != nil {
		return Contents{}, err
	}
	label, directory, err := newCluster(contents, split.to, self)
	if err != nil {
		return Contents{}, err
	}
	if _, err := archive.Seek(0, io.SeekStart); err != nil {
		return Contents{}, fmt.Errorf("a restore reads its archive twice, so that must be a file: %w", err)
	}
	err = datadir.Build(path, o, label, func(dir *datadir.Dir) error {
		b := dir.DB.Batch()
		again, err := readArchive(archive, func(page *stored.Page) error { return split.restorePage(b, page, self) })
		if err != nil {
			return err
		} else if again.Checksum != contents.Checksum {
			return errors.New("the archive changed while it was being read")
		}
		b.Set(keys.Of(topology.Directory).Snapshot(), directory)
		return dir.SetIdentity(b, self, label.Cluster, split.to)
	})
	if err != nil {
		return Contents{}, fmt.Errorf("restoring into %s: %w", path, err)
	}
	return contents, nil
}
