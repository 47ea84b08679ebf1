package kv

import (
	"errors"
	"strings"

	"github.com/cockroachdb/pebble/v2/vfs"
)

// orderedMarkers is the disk as Pebble gets it. To switch manifests, as it does
// at each open, Pebble makes the new one, makes a marker file that names it and
// removes the old marker, and only then syncs the directory. A loss of power
// that kept a later change without an earlier would leave nothing to open.
type orderedMarkers struct{ vfs.FS }

func (d orderedMarkers) Create(name string, category vfs.DiskWriteCategory) (vfs.File, error) {
	if err := d.syncIfMarker(name); err != nil {
		return nil, err
	}
	return d.FS.Create(name, category)
}

func (d orderedMarkers) Remove(name string) error {
	if err := d.syncIfMarker(name); err != nil {
		return err
	}
	return d.FS.Remove(name)
}

func (d orderedMarkers) Unwrap() vfs.FS { return d.FS }

func (d orderedMarkers) syncIfMarker(name string) error {
	if !strings.HasPrefix(d.PathBase(name), "marker.") {
		return nil
	}
	dir, err := d.OpenDir(d.PathDir(name))
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}
