// Package membership decides which nodes belong to the cluster. An empty node
// founds one or joins one; the directory's leader admits, replaces and removes
// nodes, and raises the cluster's version; and a node that no longer belongs stops.
package membership

import (
	"context"
	"io"
	"log/slog"
	"sync"
	"time"

	"example.com/rookery/cluster/internal/gossip"
	"example.com/rookery/cluster/internal/port"
	"example.com/rookery/cluster/internal/rpc"
	"example.com/rookery/cluster/internal/topology"
	"example.com/rookery/internal/clock"
	"example.com/rookery/persistence"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

const (
	// reconcileEvery paces a node's look at the directory.
	reconcileEvery = 200 * time.Millisecond
	// probeTimeout is how long a node has to show that it is there.
	probeTimeout = 2 * time.Second
)

// Config is what a member needs of its node.
type Config struct {
	// These are the flags of those names.
	Join           []string
	Expect, Shards int
	ReplaceAfter   time.Duration
	// ShardsChosen says that Shards is no default.
	ShardsChosen bool

	// Label is the data directory's, as it was found.
	Label persistence.Label

	View     *topology.View
	Store    *persistence.Store
	Port     *port.Port
	Gossip   *gossip.Gossip
	Endpoint *rpc.Endpoint
	// DescribeShards asks each group's leader how it stands.
	DescribeShards func(context.Context) []*adminv1.Shard
	Clock          *clock.Clock
	Entropy        io.Reader
	Log            *slog.Logger
}

// Member is one node's part in membership.
type Member struct{ Config }

// Follow finds the node a cluster, and then keeps its copy of the directory
// fresh, until ctx ends.
func (m *Member) Follow(ctx context.Context) {
	var member sync.Once
	for started := time.Now(); m.Clock.Wait(ctx, reconcileEvery); {
		var err error
		if m.View.Self().Cluster == "" {
			err = m.findCluster(ctx, time.Since(started))
		} else if err = m.View.Cache.Refresh(m.Store); err == nil {
			member.Do(m.compareShards)
			err = m.recordVersion()
		}
		if err != nil {
			m.Log.Error("could not follow the cluster's directory", "err", err)
		}
	}
}

// compareShards only warns, since a node's flags may well outlive a restore that splits its shards.
func (m *Member) compareShards() {
	if _, shards := m.Store.Cluster(); m.ShardsChosen && shards != m.Shards {
		m.Log.Warn("--shards disagrees with the cluster's data, and is ignored; only `rookery restore --shards` changes the number",
			"flag", m.Shards, "data", shards)
	}
}
