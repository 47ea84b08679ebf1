//go:build faults

package sabotage

import (
	"encoding/json"
	"os"
	"sync/atomic"
	"time"

	"github.com/cockroachdb/pebble/v2/vfs"
	"github.com/cockroachdb/pebble/v2/vfs/errorfs"

	"example.com/rookery/loadtest/internal/faultfs"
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
	vfs.Default = faultfs.Wrap(volatileDisk{vfs.Default}, func(op errorfs.OpKind) error {
		faultfs.Delay(op, func() time.Duration { return standing.Load().SyncTime })
		orders := standing.Load()
		return faultfs.Failure(op, orders.DiskFull, orders.DiskError)
	})
}
