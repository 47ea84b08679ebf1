// Package sabotage brings about the faults that need help from inside a node:
// those of its disk and its clock. The load test writes a node's orders in a
// file. Only a build with the faults tag has the code that obeys them.
package sabotage

import (
	"encoding/json"
	"os"
	"time"
)

// Variable is the one that gives a node the path of its orders.
const Variable = "ROOKERY_SABOTAGE"

// Orders say what is to be wrong with a node. They outlast its process.
type Orders struct {
	// DiskFull fails writes, and DiskError fails reads and syncs.
	DiskFull, DiskError bool
	// SyncTime is added to each sync of a file's data.
	SyncTime time.Duration
	// Skew is added to the wall clock.
	Skew time.Duration
}

// Write replaces the orders in a file.
func (o Orders) Write(path string) error {
	text, err := json.Marshal(o)
	if err != nil {
		return err
	}
	if err := os.WriteFile(path+".new", text, 0o600); err != nil {
		return err
	}
	return os.Rename(path+".new", path)
}
