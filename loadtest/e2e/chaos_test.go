//go:build unix

package e2e

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"example.com/rookery/loadtest/chaos/sabotage"
	"example.com/rookery/loadtest/internal/plant"
)

type chaosReport struct {
	OK                 bool
	Faults, Violations int
	ByChecker          map[string]int `json:"violations_by_checker"`
	Evidence           string
}

func checkEvidence(t *testing.T, dir string) {
	for _, name := range []string{"faults.txt", "violations.txt", "histories.json", "report.html", "node1.log", "node1/FORMAT"} {
		if _, err := os.Stat(filepath.Join(dir, name)); err != nil {
			t.Error(err)
		}
	}
}

// chaos makes a run with a bug switched on, or with none.
func chaos(t *testing.T, program, bug, args string) (report chaosReport) {
	ctx, cancel := context.WithTimeout(t.Context(), 4*patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, strings.Fields("loadtest chaos --json "+args)...)
	var progress bytes.Buffer
	cmd.Env, cmd.Stderr = append(os.Environ(), plant.Variable+"="+bug, "TMPDIR="+t.TempDir()), &progress
	out, err := cmd.Output()
	t.Logf("%s%s", &progress, out)
	check(t, json.Unmarshal(out, &report))
	if report.OK != (err == nil) || report.OK != (report.Violations == 0) || report.Faults == 0 {
		t.Errorf("the command gave %v, with %+v", err, report)
	}
	return report
}

// TestChaos is not parallel, as its clusters need the cores.
func TestChaos(t *testing.T) {
	program := buildPlanted(t)

	// The simulation catches every planted bug. On real nodes only this one does not depend on timing.
	// Its checker waits, idle, for the letter to come after all, so the next test need not wait for it.
	var planted sync.WaitGroup
	defer planted.Wait()
	planted.Go(func() {
		t.Run("a dropped letter is caught, and leaves its evidence", func(t *testing.T) {
			// With this seed, one player's first act is to earn a refund.
			report := chaos(t, program, "dropped-letter", "--seed 1 --faults delay --with players --duration 8s")
			if report.ByChecker["tokens"] == 0 || report.ByChecker["scenarios"] == 0 {
				t.Fatalf("found only %v", report.ByChecker)
			}
			checkEvidence(t, report.Evidence)
		})
	})

	t.Run("a sound cluster passes", func(t *testing.T) {
		// In a shorter run, a slow machine plays too little for the evidence checker.
		if report := chaos(t, program, "", "--seed 1 --duration 40s"); !report.OK {
			t.Errorf("found %v", report.ByChecker)
		}
	})

	t.Run("a release build has no way in", func(t *testing.T) {
		planted, err := os.ReadFile(program)
		check(t, err)
		release, err := os.ReadFile(rookery(t))
		check(t, err)
		for _, trace := range []string{plant.Variable, "sabotage.Obey", "volatileDisk", "(*Clock).SetOffset-fm"} {
			if in, out := bytes.Contains(planted, []byte(trace)), bytes.Contains(release, []byte(trace)); !in || out {
				t.Errorf("%s is in the planted build: %v, and in the release build: %v", trace, in, out)
			}
		}
		orders := filepath.Join(t.TempDir(), "orders")
		check(t, sabotage.Orders{DiskFull: true}.Write(orders))
		c := newCluster(t, 0)
		n, err := c.Add()
		check(t, err)
		n.Env = []string{sabotage.Variable + "=" + orders}
		check(t, n.Start())
		check(t, c.Ready(deadline(t)))
	})
}
