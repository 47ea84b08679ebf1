package chaos

import (
	"context"
	"fmt"
	"strings"

	"example.com/rookery/loadtest"
	"example.com/rookery/loadtest/chaos/check"
	"example.com/rookery/loadtest/chaos/schedule"
)

// Sweep makes runs with successive seeds, on clusters of these sizes in turn,
// and sums them up. Progress gets a line for each. The sum's percentiles and
// stall are those of its worst run.
func Sweep(ctx context.Context, config Config, runs int, sizes []int) (*loadtest.Report, error) {
	progress := config.Progress
	config.Progress = nil
	for _, config.Nodes = range sizes {
		if _, err := config.Schedule(); err != nil {
			return nil, err
		}
	}
	sum := newSummary(config.Seed)
	for i := range runs {
		config.Nodes = sizes[i%len(sizes)]
		r, err := Test(ctx, config)
		if err != nil {
			return nil, fmt.Errorf("seed %d on %d nodes: %w", config.Seed, config.Nodes, err)
		}
		fmt.Fprintf(progress, "seed %d on %d nodes: %d faults, %d acked, %d violations\n", config.Seed, config.Nodes, len(r.Faults), r.Acked, total(r.Violations))
		sum.add(r, config.Nodes)
		config.Seed++
	}
	return sum.report(config.Tagged), nil
}

type summary struct {
	loadtest.Report
	runs       map[int]int // by size
	failed     []uint64
	kinds      map[schedule.Kind]int
	violations map[check.Checker]int
}

func newSummary(seed uint64) *summary {
	return &summary{
		Report: loadtest.Report{Seed: seed}, failed: []uint64{},
		runs: map[int]int{}, kinds: map[schedule.Kind]int{}, violations: map[check.Checker]int{},
	}
}

func (s *summary) add(r *Result, nodes int) {
	s.runs[nodes]++
	s.Acked, s.Errors, s.Kills, s.Seconds = s.Acked+r.Acked, s.Errors+r.Errors, s.Kills+r.Kills, s.Seconds+r.Seconds
	s.Lost, s.Doubled = s.Lost+r.Lost, s.Doubled+r.Doubled
	s.P50, s.P99, s.LongestStall = max(s.P50, r.P50), max(s.P99, r.P99), max(s.LongestStall, r.LongestStall)
	addUp(s.kinds, countKinds(r.Faults))
	addUp(s.violations, r.Violations)
	if r.Err() != nil {
		s.failed = append(s.failed, r.Seed)
		s.Failures = append(s.Failures, fmt.Sprintf("seed %d on %d nodes:\n    %s", r.Seed, nodes, strings.Join(r.Failures, "\n    ")))
	}
}

func (s *summary) report(tagged bool) *loadtest.Report {
	s.Figures = []loadtest.Figure{
		{Name: "runs", Value: total(s.runs)}, {Name: "faults", Value: total(s.kinds)}, {Name: "violations", Value: total(s.violations)},
		{Name: "runs_by_nodes", Value: s.runs}, {Name: "faults_by_kind", Value: s.kinds}, {Name: "violations_by_checker", Value: s.violations},
		{Name: "failed_seeds", Value: s.failed}, {Name: "tagged_build", Value: tagged},
	}
	return &s.Report
}
