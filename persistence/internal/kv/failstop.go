package kv

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"

	"github.com/cockroachdb/pebble/v2/vfs"
)

// latch keeps the first error.
type latch struct {
	failure context.Context
	fail    context.CancelCauseFunc
}

// try runs a write unless one has failed before, and reports whether it succeeded.
func (l *latch) try(write func() error) bool {
	if l.failure.Err() != nil {
		return false
	}
	err := write()
	if err != nil {
		l.fail(err)
	}
	return err == nil
}

// failStopFS hides write errors from Pebble, which would panic with its locks
// held and could then never be closed. The first error fails the DB, and every
// later write is discarded, so the disk stays as a crash would have left it.
type failStopFS struct {
	vfs.FS
	*latch
}

func (d failStopFS) Unwrap() vfs.FS { return d.FS }

func (d failStopFS) open(open func() (vfs.File, error)) (vfs.File, error) {
	var file vfs.File
	if !d.try(func() (err error) { file, err = open(); return err }) {
		return vfs.NewMem().Create("discarded", vfs.WriteCategoryUnspecified)
	}
	return failStopFile{file, d.latch}, nil
}

func (d failStopFS) Create(name string, category vfs.DiskWriteCategory) (vfs.File, error) {
	return d.open(func() (vfs.File, error) { return d.FS.Create(name, category) })
}

func (d failStopFS) ReuseForWrite(old, name string, category vfs.DiskWriteCategory) (vfs.File, error) {
	return d.open(func() (vfs.File, error) { return d.FS.ReuseForWrite(old, name, category) })
}

// OpenDir passes its error on, since Pebble uses it to learn whether a folder exists.
func (d failStopFS) OpenDir(name string) (vfs.File, error) {
	dir, err := d.FS.OpenDir(name)
	if err != nil {
		return nil, err
	}
	return failStopFile{dir, d.latch}, nil
}

// Lock keeps its error, which would else be taken for damage.
func (d failStopFS) Lock(name string) (io.Closer, error) {
	lock, err := d.FS.Lock(name)
	if err != nil {
		d.fail(err)
	}
	return lock, err
}

// Link passes its error on, since Pebble then copies the file.
func (d failStopFS) Link(old, name string) (err error) {
	d.try(func() error { err = d.FS.Link(old, name); return nil })
	return err
}

func (d failStopFS) Remove(name string) (missing error) {
	d.try(func() error {
		err := d.FS.Remove(name)
		if errors.Is(err, fs.ErrNotExist) {
			missing, err = err, nil
		}
		return err
	})
	return missing
}

func (d failStopFS) Rename(old, name string) error {
	d.try(func() error { return d.FS.Rename(old, name) })
	return nil
}

func (d failStopFS) MkdirAll(dir string, perm os.FileMode) error {
	d.try(func() error { return d.FS.MkdirAll(dir, perm) })
	return nil
}

type failStopFile struct {
	vfs.File
	*latch
}

func (f failStopFile) Write(data []byte) (int, error) {
	f.try(func() error { _, err := f.File.Write(data); return err })
	return len(data), nil
}

func (f failStopFile) Sync() error {
	f.try(f.File.Sync)
	return nil
}

func (f failStopFile) SyncData() error {
	f.try(f.File.SyncData)
	return nil
}

func (f failStopFile) SyncTo(length int64) (full bool, _ error) {
	f.try(func() (err error) { full, err = f.File.SyncTo(length); return err })
	return full, nil
}

func (f failStopFile) Close() error {
	if err := f.File.Close(); err != nil {
		f.fail(err)
	}
	return nil
}
