package cluster

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"example.com/rookery/cluster/internal/peer"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

// measureTime is how long a node has to give its metrics.
const measureTime = time.Second

// countingSince tells a reader of counters that they have started again.
var countingSince = time.Now()

// Measure reads the metrics of every node that answers.
func (n *Node) Measure(ctx context.Context) []*adminv1.NodeMetrics {
	ctx, cancel := context.WithTimeout(ctx, measureTime)
	defer cancel()
	cards := n.gossip.cards()
	readings := make([]*adminv1.NodeMetrics, len(cards))
	var all sync.WaitGroup
	for i, id := range slices.Sorted(maps.Keys(cards)) {
		all.Go(func() {
			reply := n.askNode(ctx, cards[id].Address, &peer.Request{Body: &peer.Request_Measure{Measure: &peer.Measure{}}})
			if reply.GetMetrics().GetNode() == id.String() { // Another node may have taken its address.
				readings[i] = reply.GetMetrics()
			}
		})
	}
	all.Wait()
	return slices.DeleteFunc(readings, func(r *adminv1.NodeMetrics) bool { return r == nil })
}

// measure is each node's side.
func (n *Node) measure(request *peer.Request) {
	reading := &adminv1.NodeMetrics{Node: n.store.Node().String(), StartedMs: countingSince.UnixMilli()}
	if registry, ok := n.config.Metrics.(prometheus.Gatherer); ok {
		reading.Metrics = gather(registry)
	}
	reading.TimeMs = time.Now().UnixMilli()
	n.reply(request, &peer.Reply{Body: &peer.Reply_Metrics{Metrics: reading}})
}

func gather(registry prometheus.Gatherer) (all []*adminv1.Metric) {
	families, _ := registry.Gather() // With an error come all that could be read.
	for _, family := range families {
		if name := family.GetName(); !strings.HasPrefix(name, "rookery_") && !strings.HasPrefix(name, "process_") {
			continue
		}
		for _, m := range family.Metric {
			// It is only one of the three.
			value := m.GetCounter().GetValue() + m.GetGauge().GetValue() + float64(m.GetHistogram().GetSampleCount())
			metric := &adminv1.Metric{Name: family.GetName(), Labels: map[string]string{}, Value: value}
			for _, label := range m.Label {
				metric.Labels[label.GetName()] = label.GetValue()
			}
			for _, bucket := range m.GetHistogram().GetBucket() {
				metric.Buckets = append(metric.Buckets, &adminv1.MetricBucket{Bound: bucket.GetUpperBound(), Count: float64(bucket.GetCumulativeCount())})
			}
			all = append(all, metric)
		}
	}
	return all
}
