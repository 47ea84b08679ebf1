package datadir

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"

	"github.com/cockroachdb/pebble/v2/vfs"
)

// Format is the version of the data that this release writes.
const Format = 1

// The format is in a file of its own, so that a directory can be refused without being touched.
const (
	formatFile  = "FORMAT"
	formatDraft = "FORMAT.new"
	formatLine  = "rookery data format %d\n"
)

// ErrBlank means that a directory is free to be taken.
var ErrBlank = errors.New("it holds no data")

// CheckFormat writes nothing. It returns ErrBlank for a directory that is free
// to be taken.
func CheckFormat(disk vfs.FS, dir string) error {
	file, err := disk.Open(disk.PathJoin(dir, formatFile))
	if errors.Is(err, fs.ErrNotExist) {
		return checkBlank(disk, dir)
	} else if err != nil {
		return err
	}
	defer file.Close()
	var format int
	if _, err := fmt.Fscanf(io.LimitReader(file, 64), formatLine, &format); err != nil {
		return fmt.Errorf("its %s file is not Rookery's: %w", formatFile, err)
	}
	return CheckReadable(format)
}

// CheckReadable refuses a format that this release cannot read.
func CheckReadable(format int) error {
	if format != Format {
		return fmt.Errorf("it is in data format %d and this release reads format %d; run the release that wrote it, or a later one", format, Format)
	}
	return nil
}

func checkBlank(disk vfs.FS, dir string) error {
	names, err := listData(disk, dir)
	switch names = slices.DeleteFunc(names, func(name string) bool { return name == formatDraft }); {
	case err != nil:
		return err
	case slices.Contains(names, restoringFile):
		return errors.New("a restore into it has not finished; if that was interrupted, empty the directory and restore again")
	case len(names) > 0:
		return fmt.Errorf("it holds %q but no %s file; name an empty directory, or one of Rookery's", names[0], formatFile)
	}
	return ErrBlank
}

func writeFormat(disk vfs.FS, dir string) error {
	if err := makeDir(disk, dir); err != nil {
		return err
	}
	if err := writeFile(disk, dir, formatDraft, fmt.Sprintf(formatLine, Format)); err != nil {
		return err
	}
	return rename(disk, dir, formatDraft, formatFile)
}
