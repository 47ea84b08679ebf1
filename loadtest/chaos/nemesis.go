package chaos

import (
	"context"
	"slices"
	"sync"
	"time"

	"example.com/rookery/loadtest"
	"example.com/rookery/loadtest/chaos/check"
	"example.com/rookery/loadtest/chaos/schedule"
	"example.com/rookery/loadtest/internal/testbed"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

// nemesis is the scenario that carries out the schedule, and then sees that
// the cluster is whole again.
type nemesis struct {
	plan schedule.Schedule
	// timing has each fault wait until the cluster has got over the last.
	timing  bool
	cluster testbed.Cluster
	origin  time.Time // of outages
	prepare func(*loadtest.Run)

	run   *loadtest.Run
	began time.Time // of play

	mu      sync.Mutex
	removed []testbed.Node
	landed  schedule.Schedule // with the times that they had in fact
	outages []check.Span
}

func (n *nemesis) Prepare(_ context.Context, run *loadtest.Run) error {
	if n.run = run; n.prepare != nil {
		n.prepare(run)
	}
	return nil
}

func (n *nemesis) Play(ctx context.Context) {
	n.began = time.Now()
	// A fault that is late must still meet traffic.
	striking, stop := context.WithTimeout(ctx, n.run.Duration-schedule.Tail/2)
	defer stop()
	var lanes sync.WaitGroup
	for _, lane := range schedule.Lanes {
		lanes.Go(func() {
			var late time.Duration // which puts off the rest, so that each has its calm
			for _, f := range n.plan {
				if f.Kind.Lane() == lane && loadtest.Sleep(striking, n.began.Add(f.At+late)) {
					n.inflict(striking, f)
					late = max(late, time.Since(n.began)-f.At-f.For)
				}
			}
		})
	}
	lanes.Wait()
	n.recover(ctx)
}

// inflict starts a fault, lets it last, and mends it.
func (n *nemesis) inflict(ctx context.Context, f schedule.Fault) {
	if f.Kind.Lane() == schedule.Grave {
		n.revive()
	}
	if n.timing && n.await(ctx, n.settled) != nil {
		return
	}
	at := time.Since(n.began)
	mend, err := n.strike(ctx, f)
	if err != nil {
		n.run.Logf("left out %s: %v", f.What(), err)
		return
	}
	n.run.Mark("%s", f.What())
	loadtest.Sleep(ctx, time.Now().Add(f.For))
	if err := mend(); err != nil {
		n.run.Error(check.Progress.Violation("mending %s: %v", f.What(), err))
	}
	f.At, f.For = at, time.Since(n.began)-at
	n.mu.Lock()
	defer n.mu.Unlock()
	n.landed = append(n.landed, f)
}

// revive reports and restarts the nodes that ended by themselves.
func (n *nemesis) revive() {
	for _, node := range n.members() {
		if !node.Running() {
			n.kill(node)
			if err := node.Start(); err != nil {
				n.run.Error(err)
			}
		}
	}
}

// kill looks first, or it would hide a crash.
func (n *nemesis) kill(node testbed.Node) {
	if err := node.Crash(); err != nil {
		n.run.Error(check.Crashes.Violation("%v", err))
	}
	node.Kill()
}

// members are the nodes that have not been removed.
func (n *nemesis) members() []testbed.Node {
	n.mu.Lock()
	defer n.mu.Unlock()
	return slices.DeleteFunc(n.cluster.Nodes(), func(node testbed.Node) bool { return slices.Contains(n.removed, node) })
}

// api gives up on a node that does not answer.
func (n *nemesis) api(node testbed.Node) adminv1.AdminServiceClient {
	client := testbed.HTTP(n.cluster)
	client.Timeout = 5 * time.Second
	return testbed.API(client, node)
}

func (*nemesis) Target() string { return "" }
func (*nemesis) MidPlay() bool  { return true }
