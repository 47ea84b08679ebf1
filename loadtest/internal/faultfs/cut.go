package faultfs

import (
	"errors"
	"fmt"
	"io"
	"path"

	"github.com/cockroachdb/pebble/v2/vfs"
)

// stump is too short to hold a record of any of Pebble's files.
const stump = 16

// Cut leaves only the start of each file of a data directory's database that
// matches a pattern, and fails if none does.
func Cut(disk vfs.FS, dataDir, pattern string) error {
	dir := disk.PathJoin(dataDir, "pebble")
	names, err := disk.List(dir)
	found := false
	for _, name := range names {
		if matches, _ := path.Match(pattern, name); matches {
			found, err = true, errors.Join(err, cut(disk, disk.PathJoin(dir, name)))
		}
	}
	if !found && err == nil {
		return fmt.Errorf("the database has no %s yet", pattern)
	}
	return err
}

func cut(disk vfs.FS, name string) error {
	file, err := disk.Open(name)
	if err != nil {
		return err
	}
	start, err := io.ReadAll(io.LimitReader(file, stump))
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	if file, err = disk.Create(name, vfs.WriteCategoryUnspecified); err != nil {
		return err
	}
	_, err = file.Write(start)
	return errors.Join(err, file.Sync(), file.Close())
}
