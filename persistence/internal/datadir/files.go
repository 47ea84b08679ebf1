package datadir

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/cockroachdb/pebble/v2/vfs"
)

// litter is what file systems and their browsers leave in an empty directory.
var litter = []string{"lost+found", ".snapshot", ".zfs", ".DS_Store"}

// listData names what a directory holds, litter apart, if it exists.
func listData(disk vfs.FS, dir string) ([]string, error) {
	names, err := disk.List(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	slices.Sort(names)
	return slices.DeleteFunc(names, func(name string) bool { return slices.Contains(litter, name) }), err
}

func exists(disk vfs.FS, path string) bool {
	_, err := disk.Stat(path)
	return err == nil
}

// makeDir syncs the name of each directory that it makes, since a loss of power
// that took any of them would take all the data.
func makeDir(disk vfs.FS, dir string) error {
	parent := disk.PathDir(filepath.Clean(dir))
	if _, err := disk.Stat(parent); errors.Is(err, fs.ErrNotExist) && parent != dir {
		if err := makeDir(disk, parent); err != nil {
			return err
		}
	}
	if err := disk.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	return syncDir(disk, parent)
}

func writeFile(disk vfs.FS, dir, name, text string) error {
	file, err := disk.Create(disk.PathJoin(dir, name), vfs.WriteCategoryUnspecified)
	if err != nil {
		return err
	}
	_, err = file.Write([]byte(text))
	return errors.Join(err, file.Sync(), file.Close())
}

func rename(disk vfs.FS, dir, from, to string) error {
	if err := disk.Rename(disk.PathJoin(dir, from), disk.PathJoin(dir, to)); err != nil {
		return err
	}
	return syncDir(disk, dir)
}

func syncDir(disk vfs.FS, path string) error {
	dir, err := disk.OpenDir(path)
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}
