//go:build linux

package e2e

import (
	"encoding/json"
	"strings"
	"testing"
)

// A soak this short takes every measurement, and must decline to judge them.
func TestLoadSoak(t *testing.T) {
	t.Parallel()
	out, progress, err := run(t, strings.Fields("loadtest soak --duration 4s --tables 4 --every 1s --json")...)
	var report struct {
		Finished          int
		Failures          []string
		Samples, Restarts []map[string]any
	}
	if bad := json.Unmarshal([]byte(out), &report); bad != nil || err == nil || len(report.Failures) != 1 || !strings.Contains(report.Failures[0], "proves too little") {
		t.Fatalf("%v, %v\n%s%s", err, bad, progress, out)
	}
	if report.Finished == 0 || len(report.Samples) == 0 || len(report.Restarts) != 1 {
		t.Fatalf("it measured too little: %s", out)
	}
	expectSome(t, report.Samples[len(report.Samples)-1], "heap", "storage", "resident", "goroutines", "scratch")
	expectSome(t, report.Restarts[0], "wall_ms", "cpu_ms")
}
