package chaos

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"example.com/rookery/gateway/client"
	"example.com/rookery/loadtest"
	"example.com/rookery/loadtest/chaos/check"
	"example.com/rookery/loadtest/chaos/schedule"
)

// violationsKept bounds those that are kept word for word. All are counted.
const violationsKept = 1000

// Result is the outcome of a run. It has no violations if and only if it passed.
type Result struct {
	*loadtest.Report
	// Faults are those that happened, with the times that they had.
	Faults     schedule.Schedule
	Violations map[check.Checker]int
	examples   []check.Violation
}

// verdict gathers a run's errors as violations.
type verdict struct {
	mu       sync.Mutex
	counts   map[check.Checker]int
	examples []check.Violation
}

// hear tells a wait that was in vain from a wrong answer. The first may be
// only a starved machine; the second never is.
func (v *verdict) hear(err error) {
	found, ok := errors.AsType[check.Violation](err)
	// A worker process passes its errors on as text.
	is := func(target error) bool { return strings.Contains(err.Error(), target.Error()) }
	switch {
	case ok:
	case is(client.ErrGap):
		found = check.Streams.Violation("%v", err)
	case is(context.DeadlineExceeded):
		found = check.Progress.Violation("%v", err)
	default:
		found = check.Scenarios.Violation("%v", err)
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.counts == nil {
		v.counts = map[check.Checker]int{}
	}
	if v.counts[found.Checker]++; len(v.examples) < violationsKept {
		v.examples = append(v.examples, found)
	}
}

// conclude adds what only the whole report shows, and the run's own figures. It
// expects as much traffic as a time of busy play brings.
func (v *verdict) conclude(report *loadtest.Report, faults schedule.Schedule, duration, busy time.Duration, timing bool) *Result {
	lacks := func(format string, args ...any) {
		found := check.Evidence.Violation(format, args...)
		report.Failures = append(report.Failures, found.Error())
		v.hear(found)
	}
	for _, f := range report.Figures {
		if count, ok := f.Value.(int); ok && count < least[f.Name]*int(busy/time.Second)/10 {
			lacks("too little traffic: %s is %d in %v", f.Name, count, duration)
		}
		if (f.Name == "token_drift" || f.Name == "faulty_accounts") && fmt.Sprint(f.Value) != "0" {
			v.hear(check.Tokens.Violation("%s is %v", f.Name, f.Value))
		}
	}
	if len(faults) == 0 {
		lacks("no fault happened: give it a longer --duration")
	}
	if len(v.counts) == 0 && len(report.Failures) > 0 { // A count of losses needs no error.
		v.hear(errors.New(report.Failures[0]))
	}

	slices.SortStableFunc(faults, func(a, b schedule.Fault) int { return cmp.Compare(a.At, b.At) })
	r := &Result{Report: report, Faults: faults, Violations: map[check.Checker]int{}, examples: v.examples}
	addUp(r.Violations, v.counts)
	kinds := countKinds(faults)
	r.Kills = kinds[schedule.Kill]
	r.Figures = append([]loadtest.Figure{
		{Name: "faults", Value: len(faults)}, {Name: "violations", Value: total(r.Violations)},
		{Name: "faults_by_kind", Value: kinds}, {Name: "violations_by_checker", Value: r.Violations},
	}, r.Figures...)
	if timing && len(faults) > 0 {
		r.Figures = append(r.Figures, killStalls(faults, duration, report.LongestStallIn)...)
	}
	return r
}

// killStalls charges each kill with the longest wait from then until the next,
// so with its node's return too.
func killStalls(kills schedule.Schedule, duration time.Duration, longest func(from, to time.Duration) time.Duration) []loadtest.Figure {
	var stalls []int64
	for i, kill := range kills {
		until := max(duration, kill.At+kill.For) + schedule.Tail
		if i+1 < len(kills) {
			until = kills[i+1].At
		}
		stalls = append(stalls, longest(kill.At, until).Milliseconds())
	}
	sorted := slices.Sorted(slices.Values(stalls))
	return []loadtest.Figure{
		{Name: "kill_stalls_ms", Value: stalls},
		{Name: "median_kill_stall_ms", Value: (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2},
		{Name: "worst_kill_stall_ms", Value: sorted[len(sorted)-1]},
	}
}

func countKinds(faults schedule.Schedule) map[schedule.Kind]int {
	kinds := map[schedule.Kind]int{}
	for _, f := range faults {
		kinds[f.Kind]++
	}
	return kinds
}

func addUp[K comparable](sum, more map[K]int) {
	for key, count := range more {
		sum[key] += count
	}
}

func total[K comparable](counts map[K]int) (sum int) {
	for _, count := range counts {
		sum += count
	}
	return sum
}
