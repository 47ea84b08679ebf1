package sim

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/rookery/loadtest/chaos/check"
	"example.com/rookery/loadtest/chaos/schedule"
	"example.com/rookery/loadtest/internal/plant"
)

var (
	firstSeed = flag.Uint64("seed", 1, "the first seed of a sweep")
	runs      = flag.Int("runs", 0, "sweep so many seeds, in place of the tests")
	onlyStory = flag.String("story", "", "pass over the seeds that have another story than this")
)

// realTimeLimit ends a run whose clock has stopped, as it does while a goroutine waits
// on a mutex. It is under go test's own limit, which would lose the run's stacks.
const realTimeLimit = 8 * time.Minute

func TestMain(m *testing.M) {
	if flag.Parse(); *runs > 0 {
		os.Exit(sweep(*firstSeed, *runs))
	}
	os.Exit(m.Run())
}

// simulate runs one seed in a process of its own, with one thread. So no run
// depends on another, and a panic costs only its seed. A run that fails keeps its folder.
func simulate(program string, seed uint64, folder string, env ...string) (o outcome) {
	ctx, cancel := context.WithTimeout(context.Background(), realTimeLimit)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, "-test.run", "^TestOneSeed$")
	cmd.Env = slices.Concat(os.Environ(), env, []string{fmt.Sprint(seedVariable, "=", seed), folderVariable + "=" + folder, "GOMAXPROCS=1", "GOGC=400"})
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGQUIT) } // for the goroutines' stacks
	output, failure := cmd.CombinedOutput()
	text, err := os.ReadFile(filepath.Join(folder, outcomeFile))
	if err = errors.Join(failure, err, json.Unmarshal(text, &o)); err != nil {
		path := filepath.Join(folder, "output.txt")
		if o.Violations == nil {
			o.Violations = map[check.Checker]int{}
		}
		o.Violations[check.Crashes]++
		o.Failures = append(o.Failures, fmt.Sprintf("%.400s\nthe run itself failed (%v); see %s", output, errors.Join(failure, os.WriteFile(path, output, 0o600)), path))
	}
	return o
}

func total[K comparable](counts map[K]int) (sum int) {
	for _, count := range counts {
		sum += count
	}
	return sum
}

func (o outcome) describe(seed uint64) string {
	s, nodes := storyOf(seed)
	line := fmt.Sprintf("seed %d, %s on %d nodes: %d faults, %d acked, %d violations, trace %s", seed, s.name, nodes, total(o.Faults), o.Acked, total(o.Violations), o.Trace)
	if total(o.Violations) > 0 {
		line += fmt.Sprintf("\n    %s\n    again: make simulate SEED=%d RUNS=1", strings.Join(o.Failures, "\n    "), seed)
	}
	return line
}

// seedsFrom returns the next seeds that have a story, or any story if name is empty.
func seedsFrom(first uint64, count int, name string) (seeds []uint64) {
	for seed := first; len(seeds) < count && seed < first+uint64(count)*storyCycle; seed++ {
		if s, _ := storyOf(seed); name == "" || s.name == name {
			seeds = append(seeds, seed)
		}
	}
	return seeds
}

// sweep is `make simulate`. It prints a line for each seed, and last the sum as JSON.
func sweep(first uint64, runs int) (status int) {
	sum := struct {
		Runs       int                   `json:"runs"`
		Faults     int                   `json:"faults"`
		Violations int                   `json:"violations"`
		Failed     []uint64              `json:"failed_seeds"`
		Acked      int                   `json:"acked"`
		Seconds    int                   `json:"simulated_seconds"`
		ByStory    map[string]int        `json:"runs_by_story"`
		ByKind     map[schedule.Kind]int `json:"faults_by_kind"`
	}{Failed: []uint64{}, ByStory: map[string]int{}, ByKind: map[schedule.Kind]int{}}
	var all errgroup.Group
	var mu sync.Mutex
	all.SetLimit(runtime.GOMAXPROCS(0))
	seeds := seedsFrom(first, runs, *onlyStory)
	if len(seeds) < runs {
		fmt.Fprintf(os.Stderr, "no seed has a story called %q\n", *onlyStory)
		return 1
	}
	for _, seed := range seeds {
		all.Go(func() error {
			folder, err := os.MkdirTemp("", fmt.Sprintf("rookery-simulation-%d-", seed))
			if err != nil {
				return err
			}
			o := simulate(os.Args[0], seed, folder)
			s, _ := storyOf(seed)
			mu.Lock()
			defer mu.Unlock()
			fmt.Fprintln(os.Stderr, o.describe(seed))
			sum.Runs, sum.Faults, sum.Violations = sum.Runs+1, sum.Faults+total(o.Faults), sum.Violations+total(o.Violations)
			sum.Acked, sum.Seconds = sum.Acked+o.Acked, sum.Seconds+int(o.Seconds)
			sum.ByStory[s.name]++
			for kind, count := range o.Faults {
				sum.ByKind[kind] += count
			}
			if total(o.Violations) > 0 {
				sum.Failed = append(sum.Failed, seed)
				return nil
			}
			return os.RemoveAll(folder)
		})
	}
	err := all.Wait()
	slices.Sort(sum.Failed)
	if err = errors.Join(err, json.NewEncoder(os.Stdout).Encode(sum)); err != nil {
		fmt.Fprintln(os.Stderr, err)
	}
	if err != nil || sum.Violations > 0 {
		return 1
	}
	return 0
}

// TestSample has a storm on three nodes and on five, and the short stories.
// A short run, as under the race detector, keeps to three nodes.
func TestSample(t *testing.T) {
	seeds := []uint64{5, 3, 21, 2, 29, 23, 24, 16}
	if testing.Short() {
		seeds = seeds[:3]
	}
	for _, seed := range seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			o := simulate(os.Args[0], seed, t.TempDir())
			if t.Log(o.describe(seed)); total(o.Violations) > 0 || total(o.Faults) == 0 {
				t.Fail()
			}
		})
	}
}

// TestPlantedBugs gives each bug one run of one seed.
func TestPlantedBugs(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds the simulation again")
	}
	dir := t.TempDir()
	overlay, err := plant.Overlay("../../..", dir)
	if err != nil {
		t.Fatal(err)
	}
	program := filepath.Join(dir, "planted.test")
	build := exec.Command("go", "test", "-vet=off", "-c", "-overlay", overlay, "-o", program, ".")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("building with planted bugs: %v\n%s", err, output)
	}
	for _, c := range []struct {
		bug      string
		seed     uint64
		caughtBy []check.Checker // any one of these
	}{
		// On one node. Several that forget can diverge, and then stop or argue before any loss is seen.
		{"no-fsync", 16, []check.Checker{check.Tables, check.Wallets, check.Streams}},
		{"no-deduplication", 9, []check.Checker{check.Tables}},
		{"no-fencing", 9, []check.Checker{check.Tables, check.Wallets}},
		{"dropped-letter", 7, []check.Checker{check.Tokens}},
		// Two leaders commit at one index, and the replicas that they have split never agree again.
		{"no-commit-index", 3, []check.Checker{check.Progress}},
	} {
		t.Run(c.bug, func(t *testing.T) {
			t.Parallel()
			o := simulate(program, c.seed, t.TempDir(), plant.Variable+"="+c.bug)
			if t.Log(o.Violations); !slices.ContainsFunc(c.caughtBy, func(checker check.Checker) bool { return o.Violations[checker] > 0 }) {
				t.Errorf("%v missed it: %s", c.caughtBy, o.describe(c.seed))
			}
		})
	}
}
