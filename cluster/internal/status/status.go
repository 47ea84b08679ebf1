// Package status reports how the cluster stands: to operators, to probes of
// readiness, and in metrics.
package status

import (
	"context"
	"slices"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"example.com/rookery/cluster/internal/directory"
	"example.com/rookery/cluster/internal/peer"
	"example.com/rookery/cluster/internal/rpc"
	"example.com/rookery/cluster/internal/stored"
	"example.com/rookery/cluster/internal/topology"
	"example.com/rookery/internal/clock"
	"example.com/rookery/persistence"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

// Config is what a reporter needs of its node.
type Config struct {
	View     *topology.View
	Endpoint *rpc.Endpoint
	Clock    *clock.Clock
	Metrics  prometheus.Registerer
	// Expect is --expect.
	Expect int
}

// Reporter sees the cluster from one node.
type Reporter struct {
	Config
	started   time.Time
	readiness readiness
}

// NewReporter needs a view that has read the node's replica of the directory.
func NewReporter(c Config) *Reporter {
	r, d := &Reporter{Config: c, started: c.Clock.Wall()}, c.View.Directory()
	r.readiness.open.Store(len(d.GetNodes()) >= max(1, r.expected(d)))
	return r
}

// Status asks each group's leader how it stands.
func (r *Reporter) Status(ctx context.Context) *adminv1.StatusResponse {
	status := &adminv1.StatusResponse{Cluster: r.View.Self().Cluster, ClusterVersion: r.View.Version(), Node: r.View.ID().String(), Shards: r.Shards(ctx)}
	d := r.View.Directory()
	status.Moves = moves(d, status.Shards)
	for _, node := range d.GetNodes() {
		status.Nodes = append(status.Nodes, describeNode(node, r.View.Live()[persistence.NodeID(node.Id)], status))
	}
	if err := r.judge(status.Shards); err != nil {
		status.Unready = err.Error()
	}
	return status
}

// Holders are the nodes that a group counts on. Every node learns the directory.
func Holders(shard *adminv1.Shard) []string {
	if persistence.Group(shard.Number) == persistence.DirectoryGroup {
		return shard.Voters
	}
	return slices.Concat(shard.Voters, shard.Learners)
}

// moves compares where the groups are with where they should be.
func moves(d *directory.Directory, shards []*adminv1.Shard) (moves []*adminv1.Move) {
	without := func(all, these []string) []string {
		return slices.DeleteFunc(slices.Clone(all), func(id string) bool { return slices.Contains(these, id) })
	}
	for _, shard := range shards {
		want := names(d.Voters(persistence.Group(shard.Number)))
		if shard.Leader == "" || len(want) == 0 {
			continue
		}
		move := &adminv1.Move{Shard: shard.Number, To: without(want, shard.Voters), From: without(Holders(shard), want)}
		if want[0] != shard.Leader {
			move.Leader = want[0]
		}
		if len(move.To)+len(move.From) > 0 || move.Leader != "" {
			moves = append(moves, move)
		}
	}
	return moves
}

// describeNode takes what the node gossips, which is nil if it is down.
func describeNode(node *stored.Node, meta *peer.NodeMeta, status *adminv1.StatusResponse) *adminv1.Node {
	id := persistence.NodeID(node.Id).String()
	found := &adminv1.Node{Id: id, Address: node.Address, Url: node.Url, Zone: node.Zone, Alive: meta != nil, Build: meta.GetBuild(), Sickness: meta.GetSickness()}
	busy := slices.ContainsFunc(status.Moves, func(m *adminv1.Move) bool { return slices.Contains(m.From, id) })
	for _, shard := range status.Shards {
		if slices.Contains(shard.Voters, id) {
			found.Replicas++
		}
		if shard.Leader == id {
			found.Leaders++
		}
		busy = busy || shard.Leader == id || shard.Leader == ""
	}
	switch {
	case node.Removing:
		found.State = adminv1.NodeState_NODE_STATE_REMOVING
	case node.Draining && busy:
		found.State = adminv1.NodeState_NODE_STATE_DRAINING
	case node.Draining:
		found.State = adminv1.NodeState_NODE_STATE_DRAINED
	case node.Replaced:
		found.State = adminv1.NodeState_NODE_STATE_REPLACED
	case meta.GetStopping():
		found.State = adminv1.NodeState_NODE_STATE_STOPPING
	default:
		found.State = adminv1.NodeState_NODE_STATE_ACTIVE
	}
	return found
}
