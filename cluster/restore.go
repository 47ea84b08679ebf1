package cluster

import (
	"crypto/rand"
	"io"
	"log/slog"

	"github.com/cockroachdb/pebble/v2/vfs"

	"example.com/rookery/cluster/internal/backup"
	"example.com/rookery/persistence"
)

// Backup describes an archive that this release can restore.
type Backup = persistence.Contents

// Verify reads an archive to its end, and refuses it if Restore would.
func Verify(archive io.Reader) (Backup, error) { return backup.Verify(archive, Version) }

// Restore makes an empty directory the first node of a new cluster that holds
// what an archive does, in a multiple of its shards, or with 0 in as many. It
// returns that cluster's id.
func Restore(dir string, archive io.ReadSeeker, shards int, log *slog.Logger) (_ Backup, cluster string, _ error) {
	return backup.Restore(onThisMachine(dir, log), archive, shards, Version)
}

// Salvage writes an archive from the data directories of stopped nodes.
func Salvage(to io.Writer, release string, dirs []string, log *slog.Logger) error {
	var survivors []persistence.Options
	for _, dir := range dirs {
		survivors = append(survivors, onThisMachine(dir, log))
	}
	return backup.Salvage(to, release, Version, survivors)
}

func onThisMachine(dir string, log *slog.Logger) persistence.Options {
	return persistence.Options{Dir: dir, FS: vfs.Default, Entropy: rand.Reader, Log: log}
}
