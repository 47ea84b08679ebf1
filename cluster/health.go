package cluster

import (
	"time"

	"github.com/prometheus/client_golang/prometheus"

	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

// healthEvery paces the gauges of the cluster's health. They are not measured
// for each scrape, since that asks every leader and anyone may scrape.
const healthEvery = 5 * time.Second

// census counts what one node sees of its cluster.
type census struct {
	up, down                      int
	healthy, degraded, leaderless int
}

// takeCensus takes the number of nodes that the cluster is expected to have.
func takeCensus(status *adminv1.StatusResponse, expect int) (h census) {
	for _, node := range status.Nodes {
		if node.Alive {
			h.up++
		} else {
			h.down++
		}
	}
	wanted := min(replicas, max(expect, len(status.Nodes)))
	for _, shard := range status.Shards {
		switch {
		case shard.Leader == "":
			h.leaderless++
		case len(shard.InSync) < wanted:
			h.degraded++
		default:
			h.healthy++
		}
	}
	return h
}

// watchHealth keeps the gauges on which alerts rest.
func (n *Node) watchHealth() {
	with := n.metrics.with
	byState := func(name, help string) *prometheus.GaugeVec {
		return with.NewGaugeVec(prometheus.GaugeOpts{Name: name, Help: help}, []string{"state"})
	}
	nodes := byState("rookery_nodes", "Members of the cluster, as this node sees them.")
	shards := byState("rookery_shards", "Shards and the directory, as this node sees them. A degraded one is short of replicas in sync.")
	ready := with.NewGauge(prometheus.GaugeOpts{Name: "rookery_ready", Help: "1 while /readyz passes."})
	drained := with.NewGauge(prometheus.GaugeOpts{Name: "rookery_drained", Help: "1 while an operator has this node drained, or is removing it."})
	with.NewGauge(prometheus.GaugeOpts{
		Name: "rookery_build_info", Help: "1, with the release as a label.", ConstLabels: prometheus.Labels{"release": n.config.Release},
	}).Set(1)

	one := map[bool]float64{true: 1}
	for ok := true; ok; ok = n.config.Clock.Wait(n.ctx, healthEvery) {
		status, self := n.Status(n.ctx), n.directory.Load().node(n.store.Node())
		h := takeCensus(status, n.config.Expect)
		nodes.WithLabelValues("up").Set(float64(h.up))
		nodes.WithLabelValues("down").Set(float64(h.down))
		shards.WithLabelValues("healthy").Set(float64(h.healthy))
		shards.WithLabelValues("degraded").Set(float64(h.degraded))
		shards.WithLabelValues("leaderless").Set(float64(h.leaderless))
		ready.Set(one[status.Unready == ""])
		drained.Set(one[self.GetDraining() || self.GetRemoving()])
	}
}
