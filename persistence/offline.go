package persistence

import (
	"io"

	"github.com/cockroachdb/pebble/v2/vfs"

	"example.com/rookery/persistence/internal/archive"
	"example.com/rookery/persistence/internal/datadir"
)

// Format is the version of the data that this release writes.
const Format = datadir.Format

type (
	// Label says whose data a directory holds.
	Label = datadir.Label
	// Manifest says what an archive is a copy of.
	Manifest = archive.Manifest
	// Contents describes an archive that has been found whole.
	Contents = archive.Contents
	// Pager returns one page of a group, as Reader.Page does.
	Pager = archive.Pager
	// NewCluster gives a restored cluster its label and its Directory, or refuses the archive.
	NewCluster = archive.NewCluster
)

// ReadLabel writes nothing. The label is zero if the directory has none yet.
func ReadLabel(disk vfs.FS, dir string) (Label, error) { return datadir.ReadLabel(disk, dir) }

// SetAside moves the database of a closed store to a folder in its directory, in
// place of any that was there. The store then opens empty, under a new id.
func SetAside(disk vfs.FS, dir string, why error) error { return datadir.SetAside(disk, dir, why) }

// AsidePath is that folder, which Salvage can read.
func AsidePath(disk vfs.FS, dir string) string { return datadir.AsidePath(disk, dir) }

// DiskSpace returns the bytes that this process may still write to a folder's
// disk, and the size of that disk.
func DiskSpace(disk vfs.FS, dir string) (free, total uint64, _ error) {
	usage, err := disk.GetDiskUsage(dir)
	return usage.AvailBytes, usage.TotalBytes, err
}

// WriteArchive writes every group, and holds one page at a time.
func WriteArchive(to io.Writer, m Manifest, pages Pager) error { return archive.Write(to, m, pages) }

// Verify reads an archive to its end, and holds one page at a time.
func Verify(from io.Reader) (Contents, error) { return archive.Verify(from) }

// Restore makes an empty directory the only replica of every group of a new
// cluster, of a multiple of the archive's shards, or with 0 of as many. It reads
// the archive twice, and writes nothing the first time. Of the options it needs Dir and Log.
func Restore(o Options, from io.ReadSeeker, shards int, newCluster NewCluster) (Contents, error) {
	return archive.Restore(o.Dir, o.database(), o.entropy(), from, shards, newCluster)
}

// Salvage writes an archive from the directories of stopped nodes, which it
// leaves as they are. Each group comes from the one that has the most of it.
// Of the options it needs Dir and Log.
func Salvage(to io.Writer, release string, survivors ...Options) error {
	var dirs []archive.Survivor
	for _, o := range survivors {
		dirs = append(dirs, archive.Survivor{Path: o.Dir, Options: o.database()})
	}
	return archive.Salvage(to, release, dirs)
}
