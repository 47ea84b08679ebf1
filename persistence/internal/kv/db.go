// Package kv is Pebble as the store uses it: a database that stops, in place
// of ending the process, when its disk fails.
package kv

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/cockroachdb/pebble/v2"
	"github.com/cockroachdb/pebble/v2/bloom"
	"github.com/cockroachdb/pebble/v2/vfs"
)

// ErrClosed means that the database has been closed, or has failed.
var ErrClosed = errors.New("the store is closed")

// Options configure a database. The sizes have defaults.
type Options struct {
	FS                        vfs.FS
	Log                       *slog.Logger
	ReadOnly                  bool
	MemTableBytes, CacheBytes int
	// MustExist makes it damage if there is no database.
	MustExist bool
}

// DB is an open database. One goroutine writes to it, through a Batch. Any
// other must Acquire it before it reads.
type DB struct {
	*pebble.DB
	path    string
	options *pebble.Options
	failure context.Context
	syncs   *meter

	mu     sync.Mutex
	closed bool
	users  sync.WaitGroup
}

// Open opens the database in a folder, or makes one.
func Open(path string, o Options) (*DB, error) {
	failure, fail := context.WithCancelCause(context.Background())
	syncs := &meter{origin: time.Now()}
	options := &pebble.Options{
		FS:       failStopFS{orderedMarkers{meteredFS{o.FS, syncs}}, &latch{failure, fail}},
		Logger:   logger{o.Log.With("from", "pebble"), fail},
		ReadOnly: o.ReadOnly, ErrorIfNotExists: o.MustExist,
		// Named, so that a newer Pebble does not change the format unasked.
		FormatMajorVersion: pebble.FormatTableFormatV6,
		MemTableSize:       uint64(cmp.Or(o.MemTableBytes, 32<<20)),
		CacheSize:          int64(cmp.Or(o.CacheBytes, 160<<20)),
	}
	newCompactor().install(options)
	options.Levels[0].FilterPolicy = bloom.FilterPolicy(10)
	options.EventListener.DataCorruption = func(info pebble.DataCorruptionInfo) {
		fail(fmt.Errorf("%w: %s: %w", ErrDamaged, info.Path, info.Details))
	}
	inner, err := pebble.Open(path, options)
	if err != nil {
		return nil, cmp.Or(context.Cause(failure), blameFiles(err))
	}
	options.EnsureDefaults() // as Pebble has done to its own copy
	db := &DB{DB: inner, path: path, options: options, failure: failure, syncs: syncs}
	if err := db.Err(); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

// Failed is closed once a write to the disk has failed, or Pebble has found damage.
func (db *DB) Failed() <-chan struct{} { return db.failure.Done() }

// Err says why the database failed, if it has. No write counts as done unless
// Err is nil after it.
func (db *DB) Err() error { return context.Cause(db.failure) }

// Acquire keeps the database open until Release.
func (db *DB) Acquire() error {
	db.mu.Lock()
	defer db.mu.Unlock()
	if db.closed || db.Err() != nil {
		return ErrClosed
	}
	db.users.Add(1)
	return nil
}

// Release ends an Acquire.
func (db *DB) Release() { db.users.Done() }

// Close waits for those who have acquired the database, and closes it.
func (db *DB) Close() error {
	db.mu.Lock()
	wasClosed := db.closed
	db.closed = true
	db.mu.Unlock()
	if wasClosed {
		return ErrClosed
	}
	db.users.Wait()
	return db.DB.Close()
}

// Ingest adds a table that was written elsewhere, atomically and durably.
func (db *DB) Ingest(path string) error {
	err := db.DB.Ingest(context.Background(), []string{path})
	return cmp.Or(db.Err(), err)
}

// SyncTime is how long the latest sync of the log took, or how long the disk has now kept it waiting.
func (db *DB) SyncTime() time.Duration { return db.syncs.read() }

// MemoryBytes is the memory in the memtables and the block cache.
func (db *DB) MemoryBytes() float64 {
	if db.Acquire() != nil {
		return 0
	}
	defer db.Release()
	m := db.Metrics()
	return float64(m.MemTable.Size+m.MemTable.ZombieSize) + float64(m.BlockCache.Size)
}

type logger struct {
	log  *slog.Logger
	fail func(error)
}

// Infof is for what is routine, so it is shown only when debugging.
func (l logger) Infof(format string, v ...any)  { l.log.Debug(fmt.Sprintf(format, v...)) }
func (l logger) Errorf(format string, v ...any) { l.log.Error(fmt.Sprintf(format, v...)) }

// Fatalf returns, though Pebble expects it to exit. That is safe because
// failStopFS lets no later write reach the disk.
func (l logger) Fatalf(format string, v ...any) { l.fail(fmt.Errorf(format, v...)) }
