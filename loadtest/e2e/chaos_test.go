//go:build unix

package e2e

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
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

// plantedTries bounds the runs that a bug has to show itself in. Whether a
// request meets it is a matter of timing, and the runs are short.
const plantedTries = 5

// caughtBy takes a checker's name, or two with a bar between them for either.
func (r chaosReport) caughtBy(checker string) bool {
	one, other, _ := strings.Cut(checker, "|")
	return r.ByChecker[one]+r.ByChecker[other] > 0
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

	// These spend their time waiting, so they go together, whatever -parallel is.
	var brief, lingering sync.WaitGroup
	defer lingering.Wait()
	for _, c := range []struct{ bug, args, caughtBy string }{
		{"no-fsync", "--faults blackout --with= --duration 6s", "tables wallets streams"},
		{"no-deduplication", "--faults delay --with= --duration 8s", "tables"},
		// Which of the two a cut-off node was leading is left to chance.
		{"no-fencing", "--faults partition --with= --duration 8s", "tables|wallets"},
		// With this seed, one player's first act is to earn a refund.
		{"dropped-letter", "--faults delay --with players --duration 8s", "tokens scenarios"},
	} {
		group := &brief
		if c.bug == "dropped-letter" { // Its checker waits, idle, for the letter to come after all.
			group = &lingering
		}
		group.Go(func() {
			t.Run(c.bug, func(t *testing.T) {
				missed := strings.Fields(c.caughtBy)
				for try := 0; try < plantedTries && len(missed) > 0; try++ {
					report := chaos(t, program, c.bug, "--seed 1 "+c.args)
					missed = slices.DeleteFunc(missed, report.caughtBy)
					if !report.OK {
						checkEvidence(t, report.Evidence)
					}
				}
				if len(missed) > 0 {
					t.Errorf("%v missed it in %d runs", missed, plantedTries)
				}
			})
		})
	}
	brief.Wait()

	t.Run("a sound cluster passes", func(t *testing.T) {
		// A shorter one would end no sooner, as the Swiss takes this long.
		report := chaos(t, program, "", "--seed 1 --duration 20s")
		if !report.OK && report.Violations == report.ByChecker["evidence"] {
			t.Log("nothing went wrong, but this machine needs longer to prove it")
			report = chaos(t, program, "", "--seed 1 --duration 40s")
		}
		if !report.OK {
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
