package chaos

import (
	"context"
	"fmt"
	"time"

	"example.com/rookery/loadtest"
	"example.com/rookery/loadtest/chaos/check"
	"example.com/rookery/loadtest/chaos/schedule"
	"example.com/rookery/loadtest/chaos/witness"
	"example.com/rookery/loadtest/internal/testbed"
)

// Trial is one run on any cluster, real or simulated.
type Trial struct {
	loadtest.Config
	Cluster testbed.Cluster
	// Prepare, if set, is called once the cluster is up.
	Prepare func(*loadtest.Run)
	Plan    schedule.Schedule
	// Parts play beside the witnesses.
	Parts []loadtest.Part
	// Slowdown makes the witnesses think so many times as long as usual.
	Slowdown int
	// Timing has each fault wait until the cluster has got over the last, and times it.
	Timing bool
	// Evidence is the folder for what a failed run leaves.
	Evidence string
}

// Run plays and judges the trial. An error means that it could not.
func (t Trial) Run(ctx context.Context) (*Result, error) {
	slowdown := time.Duration(max(t.Slowdown, 1))
	n := &nemesis{plan: t.Plan, timing: t.Timing, cluster: t.Cluster, origin: time.Now(), prepare: t.Prepare}
	witnesses := &witness.Scenario{
		Cluster: t.Cluster, Pace: slowdown * witness.UsualPace, Began: n.origin, Patient: t.Timing,
		Outages: func() []check.Span { return n.outages },
	}
	var found verdict
	t.OnError = found.hear
	t.Parts = append(t.Parts, loadtest.Part{Name: "witness", Scenario: witnesses}, loadtest.Part{Name: "cluster", Scenario: n})
	report, err := loadtest.Test(ctx, t.Config, loadtest.Together(t.Parts...))
	if err != nil {
		return nil, err
	}
	result := found.conclude(report, n.landed, t.Duration, t.Duration/slowdown, t.Timing)
	if result.Err() != nil {
		result.Figures = append(result.Figures, loadtest.Figure{Name: "evidence", Value: t.Evidence})
		result.Failures = append(result.Failures, "the evidence is in "+t.Evidence)
		if err := leaveEvidence(t.Evidence, result, n, witnesses); err != nil {
			result.Failures = append(result.Failures, fmt.Sprint("some of it could not be written: ", err))
		}
	}
	return result, nil
}
