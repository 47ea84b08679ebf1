// Package loadtest is the frame of a load test. It finds or starts a cluster,
// has a Scenario play on it, kills a node meanwhile, and reports whether the
// cluster ends up holding what the clients were told. Each scenario is a
// package below this one.
package loadtest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"sync"
	"time"

	"example.com/rookery/gateway/client"
	"example.com/rookery/loadtest/local"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

// Scenario is one kind of traffic and its checker. Its steps are called once
// each, in this order, apart from those that aim a kill.
type Scenario interface {
	// Prepare does what is not measured, such as connecting.
	Prepare(ctx context.Context, run *Run) error
	// Play makes traffic for about the run's Duration.
	Play(ctx context.Context)
	// Target names the actor whose node is to be killed. With none, it is the
	// busiest node.
	Target() string
	// MidPlay reports whether a kill now would land in mid-play. It is called
	// during Play, and the kill follows its first true answer at once.
	MidPlay() bool
	// Verify compares what the cluster holds with what the clients were told.
	Verify(ctx context.Context) Findings
}

// Config holds the settings that all scenarios share.
type Config struct {
	// URLs are those of a running cluster. With none, Nodes nodes are started
	// from the program at Binary.
	URLs   []string
	Nodes  int
	Binary string
	// Admin is the admin API of the cluster at URLs, for a scenario that audits.
	Admin adminv1.AdminServiceClient
	// Duration is the time in play.
	Duration time.Duration
	// Kill is the time into play at which a node is killed, or 0 for never.
	Kill time.Duration
	// Seed decides the clients' choices. The timing of a run never repeats.
	Seed uint64
	// Progress gets a line each second.
	Progress io.Writer
	// Rig, if set, may change how our own cluster is made.
	Rig func(*local.Config)
	// Dial, if set, is every client's way to the cluster at URLs, in place of TCP.
	// A crowd then stays in this process.
	Dial func(ctx context.Context, network, address string) (net.Conn, error)
	// OnError, if set, hears of every error, where the report keeps a few.
	OnError func(error)
}

// nodeSockets is the most sockets that one of our own nodes is allowed.
const nodeSockets = 1_000_000

// nodeFlags lift the limits that a crowd from one address would meet, and let
// guests make tables for four.
var nodeFlags = []string{
	"--request-rate", "10000", "--create-rate", "1000000", "--signup-rate", "1000000", "--sockets-per-address", "1000000",
	"--max-sockets", fmt.Sprint(nodeSockets),
	"--default-tier", "max",
}

func (c Config) validate() error {
	switch own := len(c.URLs) == 0; {
	case own && (c.Nodes < 1 || c.Nodes > local.MaxNodes):
		return fmt.Errorf("--nodes must be 1 to %d, not %d", local.MaxNodes, c.Nodes)
	case c.Duration <= 0:
		return fmt.Errorf("--duration must be positive, not %v", c.Duration)
	case c.Kill < 0 || c.Kill >= c.Duration:
		return fmt.Errorf("--kill %v must fall within --duration %v", c.Kill, c.Duration)
	case own && c.Admin != nil:
		return errors.New("--admin needs --url: a load test knows the addresses of its own nodes")
	case !own && c.Kill > 0:
		return errors.New("--kill needs --nodes: a load test kills only nodes that it started")
	}
	return nil
}

// Test runs a scenario. An error means that it could not; whether the cluster
// passed is in the report.
func Test(ctx context.Context, config Config, scenario Scenario) (*Report, error) {
	if err := config.validate(); err != nil {
		return nil, err
	}
	run := &Run{Duration: config.Duration, urls: config.URLs, admin: config.Admin, seed: config.Seed, progress: config.Progress}
	run.binary, run.killing, run.onError = config.Binary, config.Kill > 0, config.OnError
	run.dial = config.Dial
	defer run.close()
	if err := run.reach(ctx, config); err != nil {
		return nil, err
	}
	if err := scenario.Prepare(ctx, run); err != nil {
		return nil, errors.Join(err, run.crashes())
	}
	report := run.play(ctx, scenario, config.Kill)
	if ctx.Err() == nil {
		run.Logf("checking what the cluster holds")
		report.add(scenario.Verify(ctx))
	}
	if ctx.Err() != nil {
		return nil, fmt.Errorf("interrupted: %w", ctx.Err())
	}
	run.complete(report)
	return report, nil
}

// reach starts the cluster, or makes sure that it is there.
func (r *Run) reach(ctx context.Context, config Config) (err error) {
	if len(r.urls) > 0 {
		ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
		defer cancel()
		c, err := client.Dial(ctx, r.urls, r.clientOptions())
		if err != nil {
			return fmt.Errorf("--url: %w", err)
		}
		return c.Close()
	}
	r.Logf("starting a cluster of %d", config.Nodes)
	own := local.Config{Binary: config.Binary, Flags: slices.Clone(nodeFlags)}
	if config.Rig != nil {
		config.Rig(&own)
	}
	if r.cluster, err = local.New(own); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, 2*Patience)
	defer cancel()
	err = r.cluster.Found(ctx, config.Nodes)
	r.urls = r.cluster.URLs()
	return err
}

// play runs the scenario's traffic, with the progress lines and the kill beside it.
func (r *Run) play(ctx context.Context, scenario Scenario, killAfter time.Duration) *Report {
	began := time.Now()
	playing, stop := context.WithCancel(ctx)
	var beside sync.WaitGroup
	var struck kill
	beside.Go(func() { WatchLag(playing, r.Lagged) })
	beside.Go(func() { r.sample(playing, began) })
	beside.Go(func() { r.showProgress(playing, began) })
	if killAfter > 0 {
		beside.Go(func() { struck = r.kill(playing, scenario, began, killAfter) })
	}
	scenario.Play(playing)
	stop()
	beside.Wait()

	report := &Report{Seed: r.seed, Seconds: time.Since(began).Round(time.Millisecond).Seconds()}
	report.Figures = []Figure{{"own_lag_ms", milliseconds(r.meter.read().lag)}}
	report.samples, report.marks = r.timeline.samples, r.timeline.marks
	if killAfter > 0 {
		struck.judge(report, r.meter.read().acked)
	}
	return report
}

// WatchLag reports how late this process wakes from sleep, until ctx ends. That
// tells a starved load test from a slow cluster.
func WatchLag(ctx context.Context, lagged func(time.Duration)) {
	for {
		due := time.Now().Add(20 * time.Millisecond)
		if !Sleep(ctx, due) {
			return
		}
		lagged(time.Since(due))
	}
}

func (r *Run) showProgress(ctx context.Context, began time.Time) {
	var before int
	for tick := 1; Sleep(ctx, began.Add(time.Duration(tick)*time.Second)); tick++ {
		now := r.meter.read()
		r.Logf("%4ds  acked %d (+%d)  p99 %.1f ms  longest stall %.0f ms  errors %d",
			tick, now.acked, now.acked-before, milliseconds(now.p99), milliseconds(now.stall), now.errors)
		before = now.acked
	}
}

// crashes describes the nodes that ended by themselves.
func (r *Run) crashes() (err error) {
	if r.cluster != nil {
		for _, n := range r.cluster.Nodes() {
			err = errors.Join(err, n.Crash())
		}
	}
	return err
}

func (r *Run) complete(report *Report) {
	r.audits.judge(report)
	report.measure(r.meter.read())
	if err := r.crashes(); err != nil {
		report.fail("%v", err)
	}
}
