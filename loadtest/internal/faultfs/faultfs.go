// Package faultfs makes a node's disk fail.
package faultfs

import (
	"syscall"
	"time"

	"github.com/cockroachdb/pebble/v2/vfs"
	"github.com/cockroachdb/pebble/v2/vfs/errorfs"
)

// Wrap calls before ahead of every operation, which fails if that does.
func Wrap(disk vfs.FS, before func(errorfs.OpKind) error) vfs.FS {
	injector := errorfs.InjectorFunc(func(op errorfs.Op) error { return before(op.Kind) })
	return &wrapped{errorfs.Wrap(disk, injector), injector}
}

// wrapped adds Pebble's recycled logs, which errorfs lets through unwrapped.
type wrapped struct {
	vfs.FS
	injector errorfs.Injector
}

func (w *wrapped) ReuseForWrite(old, name string, category vfs.DiskWriteCategory) (vfs.File, error) {
	file, err := w.FS.ReuseForWrite(old, name, category)
	if err != nil {
		return nil, err
	}
	return errorfs.WrapFile(file, w.injector), nil
}

// IsSync reports whether an operation makes a file durable.
func IsSync(op errorfs.OpKind) bool {
	return op == errorfs.OpFileSync || op == errorfs.OpFileSyncData || op == errorfs.OpFileSyncTo
}

// Failure is what an operation meets on a disk that is full, or broken.
func Failure(op errorfs.OpKind, full, broken bool) error {
	switch {
	case full && (op == errorfs.OpCreate || op == errorfs.OpFileWrite || op == errorfs.OpFileWriteAt || op == errorfs.OpFilePreallocate):
		return syscall.ENOSPC
	case broken && (op == errorfs.OpFileRead || op == errorfs.OpFileReadAt || IsSync(op)):
		return syscall.EIO
	}
	return nil
}

// Delay holds up a sync of a file's data. It asks again and again for how long,
// so that a disk that hangs can be mended.
func Delay(op errorfs.OpKind, syncTime func() time.Duration) {
	if op != errorfs.OpFileSyncData {
		return
	}
	for began := time.Now(); time.Since(began) < syncTime(); {
		time.Sleep(min(syncTime(), 20*time.Millisecond))
	}
}
