package datadir

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/cockroachdb/pebble/v2/vfs"

	"example.com/rookery/persistence/internal/kv"
)

// restoringFile becomes the formatFile as the last step of Build.
const restoringFile = "RESTORING"

// CheckEmpty refuses a directory that Build could not use.
func CheckEmpty(disk vfs.FS, path string) error {
	if names, err := listData(disk, path); err != nil {
		return fmt.Errorf("data directory %s: %w", path, err)
	} else if len(names) > 0 {
		return fmt.Errorf("data directory %s is not empty: it holds %q; a restore needs an empty one", path, names[0])
	}
	return nil
}

// Build has fill write the database of an empty directory. The directory gets
// its format last, so no node will open one that is half built.
func Build(path string, o kv.Options, label Label, fill func(*Dir) error) error {
	disk := o.FS
	if err := makeDir(disk, path); err != nil {
		return err
	}
	if err := errors.Join(writeFile(disk, path, restoringFile, fmt.Sprintf(formatLine, Format)), syncDir(disk, path)); err != nil {
		return err
	}
	d, err := open(path, o)
	if err != nil {
		return err
	}
	if err = fill(d); err == nil {
		err = d.DB.Flush()
	}
	if closed := d.DB.Close(); cmp.Or(err, closed, d.DB.Err()) != nil {
		return errors.Join(cmp.Or(err, d.DB.Err(), closed), disk.RemoveAll(disk.PathJoin(path, pebbleDir)), disk.Remove(disk.PathJoin(path, restoringFile)))
	}
	if err := writeLabel(disk, path, label); err != nil {
		return err
	}
	return rename(disk, path, restoringFile, formatFile)
}
