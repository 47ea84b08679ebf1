// Package chaos is the load test that tries to break the cluster's promises. It
// plays the other scenarios at once, beside witnesses that record every
// request, under a schedule of faults. docs/faults.md gives the method.
package chaos

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"example.com/rookery/loadtest"
	"example.com/rookery/loadtest/chaos/schedule"
	"example.com/rookery/loadtest/internal/testbed"
	"example.com/rookery/loadtest/local"
)

const (
	// A schedule needs nodes enough to lose one, and room for two to join.
	minNodes, maxNodes = 3, local.MaxNodes - 2
	minDuration        = 6 * time.Second
)

// nodeFlags keep so few entries that a node which was away often needs
// snapshots, and spare the cores an engine for each node. Their queues outlast
// any jump of the clock, which would otherwise rightly refund those who wait.
var nodeFlags = []string{"--log-entries", "128", "--stockfish", "none", "--queue-time", "24h"}

// Config describes a run. Of the shared settings it takes no URLs and no Kill.
type Config struct {
	loadtest.Config
	// Faults names the kinds to draw from. The default is all that Binary can do.
	Faults []string
	// With names some of Scenarios.
	With []string
	// Tagged says that Binary was built with the faults tag.
	Tagged bool
}

func (c Config) kinds() (kinds []schedule.Kind, _ error) {
	if len(c.Faults) == 0 {
		return slices.DeleteFunc(slices.Clone(schedule.Kinds), func(k schedule.Kind) bool { return k.Inside() && !c.Tagged }), nil
	}
	for _, name := range c.Faults {
		kind, err := schedule.ParseKind(name)
		if err != nil {
			return nil, fmt.Errorf("--faults: %w", err)
		}
		if kind.Inside() && !c.Tagged {
			return nil, fmt.Errorf("--faults: %s needs a build with `-tags faults`, and this is a release build", kind)
		}
		kinds = append(kinds, kind)
	}
	return kinds, nil
}

// Schedule returns the faults that a run of this configuration would have.
func (c Config) Schedule() (schedule.Schedule, error) {
	switch kinds, err := c.kinds(); {
	case err != nil:
		return nil, err
	case c.Nodes < minNodes || c.Nodes > maxNodes:
		return nil, fmt.Errorf("--nodes must be %d to %d, not %d", minNodes, maxNodes, c.Nodes)
	case c.Duration < minDuration:
		return nil, fmt.Errorf("--duration must be at least %v, not %v", minDuration, c.Duration)
	default:
		return schedule.Draw(c.Seed, c.Nodes, c.Duration, kinds), nil
	}
}

// Test makes one run. An error means that it could not; whether the cluster
// passed is in the result. If it did not, a folder is left with the evidence.
func Test(ctx context.Context, config Config) (*Result, error) {
	plan, err := config.Schedule()
	if err != nil {
		return nil, err
	}
	parts, err := Workload(config.With, config.Duration)
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", fmt.Sprintf("rookery-chaos-%d-", config.Seed))
	if err != nil {
		return nil, err
	}
	config.announce(plan)

	processes := testbed.NewProcesses()
	defer processes.Close()
	config.Rig = func(own *local.Config) {
		own.Dir, own.Added, own.Flags = dir, processes.Rig, append(own.Flags, nodeFlags...)
	}
	kinds, _ := config.kinds()
	result, err := Trial{
		Config: config.Config, Cluster: processes, Prepare: func(run *loadtest.Run) { processes.Adopt(run.Cluster()) },
		Plan: plan, Parts: parts, Timing: schedule.OnlyKills(kinds), Evidence: dir,
	}.Run(ctx)
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	result.Figures = append(result.Figures, loadtest.Figure{Name: "nodes", Value: config.Nodes}, loadtest.Figure{Name: "tagged_build", Value: config.Tagged})
	if result.Err() == nil {
		return result, os.RemoveAll(dir)
	}
	return result, nil
}

func (c Config) announce(plan schedule.Schedule) {
	if c.Progress == nil {
		return
	}
	if !c.Tagged {
		fmt.Fprintln(c.Progress, "this is a release build: no disk or clock faults, and a kill keeps unsynced writes; build with `-tags faults` for those")
	}
	fmt.Fprintf(c.Progress, "seed %d has %d faults for %d nodes:\n%v", c.Seed, len(plan), c.Nodes, plan)
}
