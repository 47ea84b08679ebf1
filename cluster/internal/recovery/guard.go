// Package recovery keeps a node from serving on data that is damaged or has gone
// back in time. Such a node waits until the others can do without it, sets its
// data aside, and starts again as a new node, which votes once it has caught up.
package recovery

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"example.com/rookery/cluster/internal/gossip"
	"example.com/rookery/cluster/internal/peer"
	"example.com/rookery/cluster/internal/topology"
	"example.com/rookery/persistence"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

// ErrRebuild means that the node should be closed and started again.
var ErrRebuild = errors.New("the node will set its data aside, and rebuild it from the others when it starts again")

// Config is what a guard needs of its node.
type Config struct {
	Site
	// ConfirmWait is --confirm-wait.
	ConfirmWait time.Duration

	View *topology.View
	// Store must be paused.
	Store  *persistence.Store
	Gossip *gossip.Gossip
	// DescribeShards asks each group's leader how it stands.
	DescribeShards func(context.Context) []*adminv1.Shard
	// Restarted is told how many short runs in a row the others have seen the node make.
	Restarted func(shortRuns int)
	Metrics   prometheus.Registerer
}

// Guard watches over one running node's data.
type Guard struct {
	Config
	starts starts
	failed context.Context
	fail   context.CancelCauseFunc
	// condemned is why the data is to be set aside, once that is safe.
	condemned error
}

// NewGuard returns a guard that has yet to Run.
func NewGuard(c Config) *Guard {
	g := &Guard{Config: c, starts: starts{latest: map[persistence.NodeID]start{}}}
	g.failed, g.fail = context.WithCancelCause(context.Background())
	promauto.With(c.Metrics).NewGaugeFunc(prometheus.GaugeOpts{
		Name: "rookery_data_set_aside", Help: "1 while the data folder holds data that the node set aside to rebuild.",
	}, func() float64 {
		if _, err := c.Disk.Stat(persistence.AsidePath(c.Disk, c.Dir)); err != nil {
			return 0
		}
		return 1
	})
	return g
}

// Failed is closed when Run has ended.
func (g *Guard) Failed() <-chan struct{} { return g.failed.Done() }

// Err is why the node cannot go on, if it cannot.
func (g *Guard) Err() error {
	if err := context.Cause(g.failed); !errors.Is(err, context.Canceled) {
		return err
	}
	return nil
}

// Close sets the data aside if Err is ErrRebuild. Run must have ended, and the store be closed.
func (g *Guard) Close() error {
	if g.condemned == nil {
		return nil
	}
	return g.setAside(g.condemned)
}

// Run resumes the store once its data is confirmed, and watches it until it stops or ctx ends.
func (g *Guard) Run(ctx context.Context) {
	running, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		select {
		case <-g.Store.Stopped():
			cancel()
		case <-running.Done():
		}
	}()
	if g.condemned = g.watch(running); g.condemned != nil {
		g.fail(fmt.Errorf("%w; %w", g.condemned, ErrRebuild))
		return
	}
	err := g.Store.Err()
	if errors.Is(err, persistence.ErrDamaged) {
		g.announce(adminv1.Sickness_SICKNESS_DAMAGED)
		cause := err
		if err = g.awaitRelief(ctx, cause, g.members()); err == nil {
			g.condemned, err = cause, fmt.Errorf("%w; %w", cause, ErrRebuild)
		}
	}
	g.fail(err)
}

// watch returns what is wrong with a store that is still running, once the
// others can do without it, or nil when ctx ends.
func (g *Guard) watch(ctx context.Context) error {
	wrong, sickness := g.confirm(ctx), adminv1.Sickness_SICKNESS_ROLLED_BACK
	if wrong == nil {
		wrong, sickness = g.scrub(ctx), adminv1.Sickness_SICKNESS_DAMAGED
	}
	if wrong == nil {
		return nil
	}
	g.announce(sickness)
	g.Log.Error("this node will rebuild once other nodes have a quorum of every shard; "+
		"if they never will, use `rookery restore` with a backup, or with what `rookery backup --salvage` saves", "why", wrong)
	if g.awaitSound(ctx, g.members) != nil {
		return nil //nolint:nilerr // It fails only when ctx ends.
	}
	return wrong
}

func (g *Guard) announce(sickness adminv1.Sickness) {
	g.Gossip.Announce(func(self *peer.NodeMeta) { self.Sickness = sickness })
}

// members are the addresses of all the nodes that this one knows of.
func (g *Guard) members() []string {
	addresses := slices.Concat(g.Join, g.View.Directory().Addresses())
	for _, meta := range g.View.Live() {
		addresses = append(addresses, meta.Address)
	}
	return addresses
}
