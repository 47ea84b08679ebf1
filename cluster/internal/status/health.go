package status

import (
	"context"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"example.com/rookery/cluster/internal/directory"
	"example.com/rookery/cluster/internal/plan"
	"example.com/rookery/cluster/internal/topology"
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
	wanted := min(plan.Replicas, max(expect, len(status.Nodes)))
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

// WatchHealth keeps the gauges on which alerts rest, until ctx ends.
func (r *Reporter) WatchHealth(ctx context.Context, release string) {
	with, one := promauto.With(r.Metrics), map[bool]float64{true: 1}
	byState := func(name, help string) *prometheus.GaugeVec {
		return with.NewGaugeVec(prometheus.GaugeOpts{Name: name, Help: help}, []string{"state"})
	}
	nodes := byState("rookery_nodes", "Members of the cluster, as this node sees them.")
	shards := byState("rookery_shards", "Shards and the directory, as this node sees them. A degraded one is short of replicas in sync.")
	ready := with.NewGauge(prometheus.GaugeOpts{Name: "rookery_ready", Help: "1 while /readyz passes."})
	drained := with.NewGauge(prometheus.GaugeOpts{Name: "rookery_drained", Help: "1 while an operator has this node drained, or is removing it."})
	for _, sickness := range topology.Sicknesses() {
		with.NewGaugeFunc(prometheus.GaugeOpts{
			Name: "rookery_sick", Help: "1 while this node does less than its share for this reason.",
			ConstLabels: prometheus.Labels{"reason": strings.ToLower(strings.TrimPrefix(sickness.String(), "SICKNESS_"))},
		}, func() float64 { return one[r.View.Self().Sickness == sickness] })
	}
	with.NewGaugeFunc(prometheus.GaugeOpts{
		Name: "rookery_last_backup_timestamp_seconds", Help: "When the cluster's latest stored backup was taken, or 0. Its age is time() less this.",
	}, func() float64 { return float64(r.View.Directory().GetLastBackupMs() / 1000) })
	with.NewGauge(prometheus.GaugeOpts{
		Name: "rookery_build_info", Help: "1, with the release as a label.", ConstLabels: prometheus.Labels{"release": release},
	}).Set(1)

	for ok := true; ok; ok = r.Clock.Wait(ctx, healthEvery) {
		status, self := r.Status(ctx), r.View.Directory().Node(r.View.ID())
		h := takeCensus(status, r.Expect)
		nodes.WithLabelValues("up").Set(float64(h.up))
		nodes.WithLabelValues("down").Set(float64(h.down))
		shards.WithLabelValues("healthy").Set(float64(h.healthy))
		shards.WithLabelValues("degraded").Set(float64(h.degraded))
		shards.WithLabelValues("leaderless").Set(float64(h.leaderless))
		ready.Set(one[status.Unready == ""])
		drained.Set(one[directory.OutOfService(self)])
	}
}
