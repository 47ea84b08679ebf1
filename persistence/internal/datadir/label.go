package datadir

import (
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/cockroachdb/pebble/v2/vfs"
)

const (
	labelFile  = "CLUSTER"
	labelDraft = "CLUSTER.new"
	labelText  = "cluster %s\nversion %d\n"
)

// Label says whose data a directory holds. It repeats what is in the database,
// which cannot be opened without being changed.
type Label struct {
	Cluster string
	// Version is the cluster's, as this node last knew it.
	Version uint32
}

// ReadLabel writes nothing. The label is zero if the directory has none yet.
func ReadLabel(disk vfs.FS, dir string) (label Label, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("data directory %s: %w", dir, err)
		}
	}()
	if err := CheckFormat(disk, dir); errors.Is(err, ErrBlank) {
		return label, nil
	} else if err != nil {
		return label, err
	}
	file, err := disk.Open(disk.PathJoin(dir, labelFile))
	if errors.Is(err, fs.ErrNotExist) {
		return label, nil
	} else if err != nil {
		return label, err
	}
	defer file.Close()
	if _, err := fmt.Fscanf(io.LimitReader(file, 256), labelText, &label.Cluster, &label.Version); err != nil {
		return label, fmt.Errorf("its %s file is damaged, and can be deleted: %w", labelFile, err)
	}
	return label, nil
}

// WriteLabel replaces the directory's label.
func (d *Dir) WriteLabel(label Label) error { return writeLabel(d.fs, d.path, label) }

func writeLabel(disk vfs.FS, dir string, label Label) error {
	if err := writeFile(disk, dir, labelDraft, fmt.Sprintf(labelText, label.Cluster, label.Version)); err != nil {
		return err
	}
	return rename(disk, dir, labelDraft, labelFile)
}
