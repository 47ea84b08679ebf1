package chaos

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/rookery/gateway/client"
	"example.com/rookery/loadtest"
	"example.com/rookery/loadtest/chaos/check"
	"example.com/rookery/loadtest/chaos/schedule"
)

var oneKill = schedule.Schedule{{Kind: schedule.Kill}}

func TestVerdicts(t *testing.T) {
	figure := func(name string, value any) loadtest.Report {
		return loadtest.Report{Findings: loadtest.Findings{Figures: []loadtest.Figure{{Name: name, Value: value}}}}
	}
	for _, c := range []struct {
		want   check.Checker
		err    error
		report loadtest.Report
		faults schedule.Schedule
	}{
		{"", nil, figure("witness_moves", 40), oneKill},
		{"", nil, figure("token_drift", int64(0)), oneKill},
		{check.Evidence, nil, figure("witness_moves", 39), oneKill},
		{check.Evidence, nil, loadtest.Report{}, nil},
		{check.Tokens, nil, figure("token_drift", int64(-25)), oneKill},
		{check.Tokens, nil, figure("faulty_accounts", uint64(1)), oneKill},
		{check.Progress, fmt.Errorf("waiting for an update: %w", context.DeadlineExceeded), loadtest.Report{}, oneKill},
		{check.Streams, fmt.Errorf("voter 3: %w", client.ErrGap), loadtest.Report{}, oneKill},
		{check.Clocks, check.Clocks.Violation("charged"), loadtest.Report{}, oneKill},
		{check.Scenarios, errors.New("a wrong prize"), loadtest.Report{}, oneKill},
		{check.Scenarios, nil, loadtest.Report{Failures: []string{"1 lost"}}, oneKill},
	} {
		var v verdict
		if c.err != nil {
			v.hear(c.err)
		}
		r := v.conclude(&c.report, c.faults, 40*time.Second, 40*time.Second, false)
		if c.want == "" && len(r.Violations) > 0 || c.want != "" && !reflect.DeepEqual(r.Violations, map[check.Checker]int{c.want: 1}) {
			t.Errorf("want %q, got %v", c.want, r.examples)
		}
		if c.want == check.Evidence && r.Err() == nil {
			t.Errorf("%v passed", r.examples)
		}
	}
}

func TestEachKillHasItsOwnStall(t *testing.T) {
	const s, ms = time.Second, time.Millisecond
	waits := map[time.Duration]time.Duration{1 * s: 9 * s, 3 * s: 200 * ms, 4 * s: 300 * ms, 7 * s: 900 * ms, 11 * s: 100 * ms, 21 * s: 500 * ms}
	got := killStalls(schedule.Schedule{{At: 2 * s}, {At: 6 * s}, {At: 10 * s}, {At: 14 * s}}, 20*s, func(from, to time.Duration) (longest time.Duration) {
		for ended, took := range waits {
			if from <= ended && ended < to {
				longest = max(longest, took)
			}
		}
		return longest
	})
	if want := "[{kill_stalls_ms [300 900 100 500]} {median_kill_stall_ms 400} {worst_kill_stall_ms 900}]"; fmt.Sprint(got) != want {
		t.Errorf("got %v", got)
	}
}

func TestOneBadRunFailsASweep(t *testing.T) {
	sum := newSummary(1)
	sum.add(&Result{Report: &loadtest.Report{Seed: 1, Acked: 5}, Faults: oneKill}, 3)
	sum.add(&Result{Report: &loadtest.Report{Seed: 2, Acked: 6, Failures: []string{"oops"}}, Faults: oneKill, Violations: map[check.Checker]int{check.Clocks: 2}}, 5)
	r := sum.report(true)
	if got := fmt.Sprint(r.Acked, r.Figures[:3]); got != "11 [{runs 2} {faults 2} {violations 2}]" || !strings.Contains(fmt.Sprint(r.Err()), "seed 2 on 5 nodes") {
		t.Errorf("got %s and %v", got, r.Err())
	}
}

func TestOnlyATaggedBuildHasFaultsInside(t *testing.T) {
	for _, tagged := range []bool{false, true} {
		plan, err := Config{Config: loadtest.Config{Nodes: 3, Duration: time.Hour}, Tagged: tagged}.Schedule()
		if inside := slices.ContainsFunc(plan, func(f schedule.Fault) bool { return f.Kind.Inside() }); inside != tagged || err != nil {
			t.Errorf("tagged %v: inside %v: %v", tagged, inside, err)
		}
	}
}

func TestBadSettings(t *testing.T) {
	sound := loadtest.Config{Nodes: 3, Duration: time.Minute}
	for want, config := range map[string]Config{
		"--nodes must be 3 to":  {Config: loadtest.Config{Nodes: 2, Duration: time.Minute}},
		"--duration must":       {Config: loadtest.Config{Nodes: 3, Duration: time.Second}},
		`no fault "fire"`:       {Config: sound, Faults: []string{"fire"}},
		"clock needs a build":   {Config: sound, Faults: []string{"clock"}},
		`no scenario "bridges"`: {Config: sound, With: []string{"bridges"}},
	} {
		if _, err := Test(t.Context(), config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestOneWayFaultsCutOneWay(t *testing.T) {
	for kind, want := range map[schedule.Kind]string{
		schedule.Partition: "01 02 10 20", schedule.Deaf: "10 20", schedule.Mute: "01 02", schedule.Link: "01 10",
	} {
		f := schedule.Fault{Kind: kind, Nodes: []int{0}}
		if kind == schedule.Link {
			f.Nodes = []int{0, 1}
		}
		var cut []string
		for i := range 9 {
			if from, to := i/3, i%3; from != to && trouble(f).Cut && trouble(f).On(from, to) {
				cut = append(cut, fmt.Sprint(from, "", to))
			}
		}
		if got := strings.Join(cut, " "); got != want {
			t.Errorf("%s cuts %s", kind, got)
		}
	}
}
