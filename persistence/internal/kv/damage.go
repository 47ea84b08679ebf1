package kv

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"syscall"
	"time"

	"github.com/cockroachdb/pebble/v2"
	"github.com/cockroachdb/pebble/v2/sstable"

	"example.com/rookery/internal/clock"
)

// ErrDamaged is in every error that says that stored data is wrong or missing,
// as opposed to a disk that fails to read or write it.
var ErrDamaged = errors.New("the data is damaged")

// scrubRate is in bytes a second.
const scrubRate = 2 << 20

// blameFiles takes an error in opening or checking files for damage, unless the
// system refused a call. Pebble marks only some such errors as corruption.
func blameFiles(err error) error {
	if errno, ok := errors.AsType[syscall.Errno](err); err == nil || ok && errno != syscall.ENOENT {
		return err
	}
	return fmt.Errorf("%w: %w", ErrDamaged, err)
}

// markDamage puts ErrDamaged in the error of a read that met corruption.
func markDamage(err error) error {
	if err != nil && pebble.IsCorruptionError(err) {
		return fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	return err
}

// Scrub checks every block of every table against its checksum, slowly and past
// Pebble's cache. Damage that it finds does not fail the database.
func (db *DB) Scrub(ctx context.Context) error {
	tables, err := db.tables()
	for _, table := range tables {
		size, err := db.checkTable(ctx, table)
		if err != nil {
			// A compaction may have deleted it meanwhile.
			if live, _ := db.tables(); slices.Contains(live, table) {
				return blameFiles(fmt.Errorf("%s: %w", table, err))
			}
		}
		if !clock.Sleep(ctx, time.Duration(size)*time.Second/scrubRate) {
			return ctx.Err()
		}
	}
	return err
}

func (db *DB) tables() (paths []string, _ error) {
	if err := db.Acquire(); err != nil {
		return nil, err
	}
	defer db.Release()
	levels, err := db.SSTables()
	for _, table := range slices.Concat(levels...) {
		paths = append(paths, db.options.FS.PathJoin(db.path, table.BackingSSTNum.String()+".sst"))
	}
	return paths, err
}

func (db *DB) checkTable(ctx context.Context, path string) (size int64, _ error) {
	file, err := db.options.FS.Open(path)
	if err != nil {
		return 0, err
	}
	readable, err := sstable.NewSimpleReadable(file)
	if err != nil {
		return 0, errors.Join(err, file.Close())
	}
	reader, err := sstable.NewReader(ctx, readable, db.options.MakeReaderOptions())
	if err != nil {
		return 0, errors.Join(err, readable.Close())
	}
	defer reader.Close()
	return readable.Size(), reader.ValidateBlockChecksums()
}
