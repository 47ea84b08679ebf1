package backup

import (
	"fmt"
	"io"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/cluster/internal/directory"
	"example.com/rookery/cluster/internal/stored"
	"example.com/rookery/persistence"
)

// Verify reads an archive to its end, and refuses it if Restore would.
func Verify(archive io.Reader, supported uint32) (persistence.Contents, error) {
	contents, err := persistence.Verify(archive)
	if err == nil {
		_, err = directoryOf(contents, supported)
	}
	return contents, err
}

// Restore makes an empty data directory the first node of a new cluster that holds
// what an archive does. It returns that cluster's id.
func Restore(to persistence.Options, archive io.ReadSeeker, shards int, supported uint32) (_ persistence.Contents, cluster string, _ error) {
	cluster = directory.NewClusterID(to.Entropy)
	contents, err := persistence.Restore(to, archive, shards, func(old persistence.Contents, shards int, self persistence.NodeID) (persistence.Label, []byte, error) {
		d, err := directoryOf(old, supported)
		if err != nil {
			return persistence.Label{}, nil, err
		}
		// Streams' numbers will be used again, for other updates. The node is
		// admitted once it runs, and so has an address.
		d.Epoch, d.Nodes, d.Removals, d.Placements = directory.NewEpoch(to.Entropy), nil, nil, nil
		d.LastBackupMs = old.Taken.UnixMilli()
		for range shards + 1 {
			d.Placements = append(d.Placements, &stored.Placement{Voters: []uint64{uint64(self)}})
		}
		data, err := proto.Marshal(d)
		return persistence.Label{Cluster: cluster, Version: directory.Version(d)}, data, err
	})
	return contents, cluster, err
}

// Salvage writes an archive from the data directories of stopped nodes.
func Salvage(to io.Writer, release string, supported uint32, survivors []persistence.Options) error {
	for _, survivor := range survivors {
		label, err := persistence.ReadLabel(survivor.FS, survivor.Dir)
		if err != nil {
			return err
		}
		if err := directory.CheckVersion(label.Version, supported); err != nil {
			return fmt.Errorf("data directory %s: %w", survivor.Dir, err)
		}
	}
	return persistence.Salvage(to, release, survivors...)
}

func directoryOf(contents persistence.Contents, supported uint32) (*stored.Directory, error) {
	d := &stored.Directory{}
	if err := proto.Unmarshal(contents.Directory, d); err != nil {
		return nil, fmt.Errorf("reading the archive's directory: %w", err)
	}
	return d, directory.CheckVersion(directory.Version(d), supported)
}
