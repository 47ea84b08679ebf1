package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/rookery/cluster"
)

const (
	stampLayout = "20060102T150405Z"
	// draftLife is how long a draft may go unwritten before it is taken for that of a killed backup.
	draftLife = time.Hour
)

// backupFolder holds a series of archives for each cluster. A cluster that was
// founded empty by mistake therefore never pushes out the archives of the real one.
type backupFolder struct {
	path string
	keep int
}

func seriesOf(b cluster.Backup) string { return "rookery-" + b.Cluster + "-" }

func nameOf(b cluster.Backup) string {
	return seriesOf(b) + b.Taken.UTC().Format(stampLayout) + ".backup"
}

// add writes an archive under a name of its own.
func (f backupFolder) add(write func(io.Writer) (cluster.Backup, error)) (b cluster.Backup, err error) {
	if err := os.MkdirAll(f.path, 0o700); err != nil {
		return b, fmt.Errorf("with --keep, name a folder: %w", err)
	}
	// They go first, since they may be what fills the disk.
	if err := f.deleteDrafts(); err != nil {
		return b, err
	}
	err = writeAndRename(filepath.Join(f.path, "rookery"), func(to io.Writer) (_ string, err error) {
		if b, err = write(to); err == nil && filepath.Base(nameOf(b)) != nameOf(b) {
			err = fmt.Errorf("the archive names its cluster %q, which is no cluster's id", b.Cluster)
		}
		return filepath.Join(f.path, nameOf(b)), err
	})
	return b, err
}

func (f backupFolder) deleteDrafts() error {
	entries, err := os.ReadDir(f.path)
	for _, entry := range entries {
		draft, _ := filepath.Match("rookery.*.partial", entry.Name())
		if info, gone := entry.Info(); draft && gone == nil && time.Since(info.ModTime()) > draftLife {
			err = errors.Join(err, os.Remove(filepath.Join(f.path, entry.Name())))
		}
	}
	return err
}

// prune deletes the oldest of a series, and never the one just added, even if the clock has gone back.
func (f backupFolder) prune(added cluster.Backup) error {
	entries, err := os.ReadDir(f.path) // by name, and so by age
	earlier := slices.DeleteFunc(entries, func(entry os.DirEntry) bool {
		_, foreign := time.Parse(stampLayout+".backup", strings.TrimPrefix(entry.Name(), seriesOf(added)))
		return foreign != nil || !strings.HasPrefix(entry.Name(), seriesOf(added)) || entry.Name() == nameOf(added)
	})
	for _, entry := range earlier[:max(0, len(earlier)+1-f.keep)] {
		err = errors.Join(err, os.Remove(filepath.Join(f.path, entry.Name())))
	}
	return err
}
