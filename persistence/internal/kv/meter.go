package kv

import (
	"strings"
	"sync/atomic"
	"time"

	"github.com/cockroachdb/pebble/v2/vfs"
)

// meter times the syncs of Pebble's log at the file, where a busy process does
// not add its own delays to the disk's.
type meter struct {
	origin time.Time
	// last is how long the latest sync took. began is when a write or a sync that
	// is under way began, after origin, or else 0.
	last, began atomic.Int64
}

func (m *meter) now() int64 { return int64(time.Since(m.origin)) + 1 }

func (m *meter) read() time.Duration {
	took := m.last.Load()
	if began := m.began.Load(); began != 0 {
		took = max(took, m.now()-began)
	}
	return time.Duration(took)
}

func (m *meter) timeSync(sync func() error) error {
	began := m.now()
	m.began.Store(began)
	err := sync()
	m.last.Store(m.now() - began)
	m.began.Store(0)
	return err
}

type meteredFS struct {
	vfs.FS
	meter *meter
}

func (d meteredFS) Unwrap() vfs.FS { return d.FS }

func (d meteredFS) Create(name string, category vfs.DiskWriteCategory) (vfs.File, error) {
	file, err := d.FS.Create(name, category)
	if err != nil || !strings.HasSuffix(name, ".log") {
		return file, err
	}
	return meteredFile{file, d.meter}, nil
}

func (d meteredFS) ReuseForWrite(old, name string, category vfs.DiskWriteCategory) (vfs.File, error) {
	file, err := d.FS.ReuseForWrite(old, name, category)
	if err != nil {
		return nil, err
	}
	return meteredFile{file, d.meter}, nil
}

type meteredFile struct {
	vfs.File
	meter *meter
}

func (f meteredFile) Write(data []byte) (int, error) {
	f.meter.began.Store(f.meter.now())
	defer f.meter.began.Store(0)
	return f.File.Write(data)
}

func (f meteredFile) Sync() error     { return f.meter.timeSync(f.File.Sync) }
func (f meteredFile) SyncData() error { return f.meter.timeSync(f.File.SyncData) }
