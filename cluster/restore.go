package cluster

import (
	"fmt"
	"io"
	"log/slog"

	"github.com/cockroachdb/pebble/v2/vfs"
	"google.golang.org/protobuf/proto"

	"example.com/rookery/cluster/internal/stored"
	"example.com/rookery/persistence"
)

// Backup describes an archive that this release can restore.
type Backup = persistence.Contents

// Verify reads an archive to its end, and refuses it if Restore would.
func Verify(archive io.Reader) (Backup, error) {
	backup, err := persistence.Verify(archive)
	if err == nil {
		_, err = directoryOf(backup)
	}
	return backup, err
}

// Restore makes an empty directory the first node of a new cluster that holds
// what an archive does. It returns that cluster's id.
func Restore(dir string, archive io.ReadSeeker, log *slog.Logger) (_ Backup, cluster string, _ error) {
	cluster = newID(16)
	backup, err := persistence.Restore(persistence.Options{Dir: dir, Log: log}, archive,
		func(old Backup, self persistence.NodeID) (persistence.Label, []byte, error) {
			d, err := directoryOf(old)
			if err != nil {
				return persistence.Label{}, nil, err
			}
			// Streams' numbers will be used again, for other updates. The node is
			// admitted once it runs, and so has an address.
			d.Epoch, d.Nodes, d.Removals, d.Placements = newID(8), nil, nil, nil
			for range old.Shards + 1 {
				d.Placements = append(d.Placements, &stored.Placement{Voters: []uint64{uint64(self)}})
			}
			data, err := proto.Marshal(d)
			return persistence.Label{Cluster: cluster, Version: versionOf(d)}, data, err
		})
	return backup, cluster, err
}

// Salvage writes an archive from the data directories of stopped nodes.
func Salvage(to io.Writer, release string, dirs []string, log *slog.Logger) error {
	var survivors []persistence.Options
	for _, dir := range dirs {
		label, err := persistence.ReadLabel(vfs.Default, dir)
		if err != nil {
			return err
		}
		if err := checkVersion(label.Version, Version); err != nil {
			return fmt.Errorf("data directory %s: %w", dir, err)
		}
		survivors = append(survivors, persistence.Options{Dir: dir, Log: log})
	}
	return persistence.Salvage(to, release, survivors...)
}

func directoryOf(backup Backup) (*stored.Directory, error) {
	d := &stored.Directory{}
	if err := proto.Unmarshal(backup.Directory, d); err != nil {
		return nil, fmt.Errorf("reading the archive's directory: %w", err)
	}
	return d, checkVersion(versionOf(d), Version)
}
