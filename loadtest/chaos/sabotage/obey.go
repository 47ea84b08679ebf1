//go:build faults

package sabotage

import (
	"encoding/json"
	"os"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/cockroachdb/pebble/v2/vfs"
	"github.com/cockroachdb/pebble/v2/vfs/errorfs"
)

const readEvery = 50 * time.Millisecond

// Obey has this process follow its orders for the rest of its life, if it has
// any. It must be called before a store is opened.
func Obey(skew func(time.Duration)) {
	path := os.Getenv(Variable)
	if path == "" {
		return
	}
	var standing atomic.Pointer[Orders]
	read := func() {
		var orders Orders
		if text, err := os.ReadFile(path); err == nil && json.Unmarshal(text, &orders) != nil {
			panic(path + " does not hold orders")
		}
		standing.Store(&orders)
		skew(orders.Skew)
	}
	read()
	go func() {
		for range time.Tick(readEvery) {
			read()
		}
	}()
	vfs.Default = errorfs.Wrap(volatileDisk{vfs.Default}, errorfs.InjectorFunc(func(op errorfs.Op) error {
		return standing.Load().failure(op.Kind)
	}))
}

func (o *Orders) failure(op errorfs.OpKind) error {
	switch op {
	case errorfs.OpCreate, errorfs.OpFileWrite, errorfs.OpFileWriteAt, errorfs.OpFilePreallocate:
		if o.DiskFull {
			return syscall.ENOSPC
		}
	case errorfs.OpFileRead, errorfs.OpFileReadAt, errorfs.OpFileSync, errorfs.OpFileSyncData, errorfs.OpFileSyncTo:
		if o.DiskError {
			return syscall.EIO
		}
	}
	return nil
}
