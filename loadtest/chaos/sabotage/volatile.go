//go:build faults

package sabotage

import (
	"errors"
	"sync"

	"github.com/cockroachdb/pebble/v2/vfs"
)

// writeBack is how much may wait before it reaches the disk unasked.
const writeBack = 8 << 20

// volatileDisk keeps a file's writes in this process until they are synced or
// the file is closed. So kill -9, which spares the kernel's cache, loses them
// as a power cut would.
type volatileDisk struct{ vfs.FS }

func (d volatileDisk) Create(name string, category vfs.DiskWriteCategory) (vfs.File, error) {
	return volatile(d.FS.Create(name, category))
}

func (d volatileDisk) ReuseForWrite(old, name string, category vfs.DiskWriteCategory) (vfs.File, error) {
	return volatile(d.FS.ReuseForWrite(old, name, category))
}

func (d volatileDisk) Unwrap() vfs.FS { return d.FS }

func volatile(file vfs.File, err error) (vfs.File, error) {
	if err != nil {
		return nil, err
	}
	return &volatileFile{File: file}, nil
}

type volatileFile struct {
	vfs.File
	mu      sync.Mutex
	pending []byte
}

func (f *volatileFile) Write(data []byte) (int, error) {
	f.mu.Lock()
	f.pending = append(f.pending, data...)
	full := len(f.pending) > writeBack
	f.mu.Unlock()
	if full {
		return len(data), f.flush()
	}
	return len(data), nil
}

func (f *volatileFile) flush() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	_, err := f.File.Write(f.pending)
	f.pending = f.pending[:0]
	return err
}

func (f *volatileFile) Sync() error     { return errors.Join(f.flush(), f.File.Sync()) }
func (f *volatileFile) SyncData() error { return errors.Join(f.flush(), f.File.SyncData()) }
func (f *volatileFile) Close() error    { return errors.Join(f.flush(), f.File.Close()) }

// SyncTo promises nothing unless it says that it synced all.
func (f *volatileFile) SyncTo(int64) (all bool, _ error) { return false, nil }
