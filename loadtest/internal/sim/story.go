package sim

import (
	"context"
	"errors"
	"fmt"
	"time"

	"example.com/rookery/loadtest"
	"example.com/rookery/loadtest/chaos"
	"example.com/rookery/loadtest/chaos/mesh"
	"example.com/rookery/loadtest/chaos/schedule"
	"example.com/rookery/loadtest/internal/testbed"
)

// story is one kind of run.
type story struct {
	name string
	settings
	// begins is the time of day at which the cluster is founded.
	begins time.Time
	// plan fills in the trial's length, load and faults.
	plan func(seed uint64, w *world, trial *chaos.Trial) error
}

// A bubble's clock starts in 2000.
var (
	monday    = time.Date(2027, time.January, 4, 0, 0, 0, 0, time.UTC)
	wednesday = monday.Add(60 * time.Hour)

	// usual keeps so few entries that a node which was away often needs snapshots.
	usual = settings{shards: 3, logEntries: 128, replaceAfter: 10 * time.Minute}
)

var (
	// storm is a short, dense schedule of every kind of fault, under one of the scenarios.
	storm = story{"storm", usual, wednesday, func(seed uint64, w *world, t *chaos.Trial) (err error) {
		t.Duration, t.Slowdown = 42*time.Second, 2
		t.Plan = schedule.Draw(seed, len(w.nodes), t.Duration, schedule.Simulated)
		t.Parts, err = chaos.Workload([]string{chaos.Scenarios[seed/2%uint64(len(chaos.Scenarios))]}, t.Duration)
		return err
	}}

	// partitions keeps cutting leaders off while the witnesses race for their actors.
	partitions = story{"partitions", usual, wednesday, func(seed uint64, w *world, t *chaos.Trial) error {
		t.Duration = 42 * time.Second
		t.Plan = schedule.Draw(seed, len(w.nodes), t.Duration, []schedule.Kind{schedule.Partition, schedule.Deaf, schedule.Link, schedule.Loss})
		return nil
	}}

	// blackouts keeps cutting the power of every node at once.
	blackouts = story{"blackouts", usual, wednesday, func(seed uint64, w *world, t *chaos.Trial) error {
		t.Duration = 30 * time.Second
		t.Plan = schedule.Draw(seed, len(w.nodes), t.Duration, []schedule.Kind{schedule.Blackout, schedule.Delay})
		return nil
	}}

	// lone is blackouts for a node that has no other to mend what its disk loses. It first stops once in good order.
	lone = story{"lone", usual, wednesday, func(seed uint64, w *world, t *chaos.Trial) error {
		t.Duration = 30 * time.Second
		t.Plan = schedule.Draw(seed, 1, t.Duration, []schedule.Kind{schedule.Blackout})
		return errors.Join(w.nodes[0].Stop(), w.start())
	}}

	// hours is slow play under faults that last minutes: long enough for gossip to
	// give a node up, for others to take its replicas, and for actors to leave memory.
	hours = story{"hours", settings{shards: 2, logEntries: 128, replaceAfter: time.Minute}, monday.Add(-time.Hour), func(seed uint64, w *world, t *chaos.Trial) error {
		const stretch = 60
		// No client waits for minutes, so these leave a quorum and its gateways.
		kinds := []schedule.Kind{schedule.Kill, schedule.PowerCut, schedule.Restart, schedule.Wipe, schedule.Partition, schedule.Delay, schedule.Clock}
		t.Duration, t.Slowdown = 2*time.Hour, 25
		t.Plan = schedule.Draw(seed, len(w.nodes), t.Duration/stretch, kinds).Stretch(stretch)
		return nil
	}}

	// week is the start of a Marathon, a week with the power off, and then its end
	// and the week's under a storm.
	week = story{"week", usual, monday.Add(-30 * time.Second), func(seed uint64, w *world, t *chaos.Trial) error {
		t.Duration, t.Slowdown = 2*beforeTheEnd, 4
		t.Plan = schedule.Draw(seed, len(w.nodes), t.Duration, schedule.Simulated)
		t.Parts = []loadtest.Part{{Name: "marathon", Scenario: &marathon{world: w}}}
		return nil
	}}

	// staleVoters is one long fault, which chance would never arrange.
	staleVoters = story{"stale-voters", settings{shards: 1, confirmWait: 200 * time.Millisecond}, wednesday, func(_ uint64, w *world, t *chaos.Trial) error {
		t.Duration, t.Slowdown = 50*time.Second, 4
		t.Plan = schedule.Schedule{{Kind: schedule.StaleVoters, At: 2 * schedule.Lead}}
		// Logs that have diverged reject each other without end, which is cheaper over slow links.
		w.Cause(mesh.Trouble{Delay: 20 * time.Millisecond, On: func(int, int) bool { return true }})
		_, err := w.Add()
		return err
	}}
)

// sickness is one kind of fault that lingers, again and again, during a paid event.
func sickness(kind schedule.Kind) story {
	return story{string(kind), usual, wednesday, func(seed uint64, w *world, t *chaos.Trial) (err error) {
		t.Duration, t.Slowdown = 30*time.Second, 2
		t.Plan = schedule.Draw(seed, len(w.nodes), t.Duration, []schedule.Kind{kind})
		t.Parts, err = chaos.Workload([]string{"turbo"}, t.Duration)
		return err
	}}
}

// storyCycle is how many seeds in a row have every story among them.
const storyCycle = 250

// storyOf gives each seed its story, and its number of nodes at the start.
func storyOf(seed uint64) (_ story, nodes int) {
	switch nodes = 5 - 2*int(seed%2); {
	case seed%25 == 3:
		return staleVoters, 3
	case seed%25 == 4:
		return week, nodes
	case seed%25 == 21 || seed%25 == 22:
		return sickness(schedule.Rollback), nodes
	case seed%25 == 24:
		return sickness(schedule.Damage), nodes
	case seed%25 == 23:
		return sickness(schedule.SlowDisk), nodes
	case seed%25 == 9:
		return partitions, nodes
	case seed%25 == 15:
		return blackouts, nodes
	case seed%25 == 16:
		return lone, 1
	case seed%storyCycle == 100:
		return hours, 4
	}
	return storm, nodes
}

// run must be called in a bubble of its own. It leaves evidence of a failure in a folder.
func run(ctx context.Context, seed uint64, evidence string) (_ *chaos.Result, err error) {
	s, nodes := storyOf(seed)
	time.Sleep(time.Until(s.begins))
	w := newWorld(seed, s.settings)
	defer func() {
		w.powerOff()
		err = errors.Join(err, w.saveLogs(evidence))
	}()
	if err := w.found(nodes); err != nil {
		return nil, fmt.Errorf("founding the cluster: %w", err)
	}
	trial := chaos.Trial{Cluster: w, Evidence: evidence, Config: loadtest.Config{Seed: seed, Dial: w.Dial, Admin: operator(w), URLs: testbed.URLs(w)}}
	if err := s.plan(seed, w, &trial); err != nil {
		return nil, err
	}
	return trial.Run(ctx)
}
