package datadir

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/cockroachdb/pebble/v2/vfs"
)

const (
	asideDir   = "set-aside"
	reasonFile = "REASON"
)

// AsidePath is where SetAside puts a directory's database.
func AsidePath(disk vfs.FS, dir string) string { return disk.PathJoin(dir, asideDir) }

// SetAside moves a closed database into a data directory of its own, in place
// of any earlier one. The label stays, to say which cluster the node belongs in.
func SetAside(disk vfs.FS, dir string, why error) error {
	aside := AsidePath(disk, dir)
	if err := disk.RemoveAll(aside); err != nil {
		return err
	}
	if err := errors.Join(writeFormat(disk, aside), writeFile(disk, aside, reasonFile, fmt.Sprintln(why))); err != nil {
		return err
	}
	if err := disk.Rename(disk.PathJoin(dir, pebbleDir), disk.PathJoin(aside, pebbleDir)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return errors.Join(syncDir(disk, aside), syncDir(disk, dir))
}
