package sim

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"testing/cryptotest"
	"testing/synctest"

	"example.com/rookery/loadtest/chaos/check"
	"example.com/rookery/loadtest/chaos/schedule"
)

// A child process is told its seed, and the folder for its outcome and evidence.
const seedVariable, folderVariable, outcomeFile = "SIMULATE_SEED", "SIMULATE_FOLDER", "outcome.json"

// outcome is what became of one seed.
type outcome struct {
	Faults     map[schedule.Kind]int
	Violations map[check.Checker]int
	Failures   []string
	Acked      int
	// Seconds is the simulated time in play.
	Seconds float64
	// Trace is a digest of when each fault struck and of the report's figures.
	Trace string
}

// TestOneSeed is the child's side of simulate.
func TestOneSeed(t *testing.T) {
	seed, err := strconv.ParseUint(os.Getenv(seedVariable), 10, 64)
	if err != nil {
		t.Skip("the other tests run this one, in a process for each seed")
	}
	folder := os.Getenv(folderVariable)
	cryptotest.SetGlobalRandom(t, seed)
	// The bubble also fails if any goroutine outlives the cluster.
	synctest.Test(t, func(t *testing.T) {
		result, err := run(t.Context(), seed, folder)
		if err != nil {
			t.Fatal(err)
		}
		o := outcome{
			Faults: map[schedule.Kind]int{}, Violations: result.Violations, Failures: result.Failures, Acked: result.Acked, Seconds: result.Seconds,
			Trace: fmt.Sprintf("%.6x", sha256.Sum256(fmt.Append(nil, result.Faults, result.Acked, result.Figures))),
		}
		for _, f := range result.Faults {
			o.Faults[f.Kind]++
		}
		text, err := json.Marshal(o)
		if err == nil {
			err = os.WriteFile(filepath.Join(folder, outcomeFile), text, 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
	})
}
