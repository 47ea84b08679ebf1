package status

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"example.com/rookery/cluster/internal/peer"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

// measureTimeout is how long a node has to give its metrics.
const measureTimeout = time.Second

// Measure reads the metrics of every node that answers.
func (r *Reporter) Measure(ctx context.Context) []*adminv1.NodeMetrics {
	ctx, cancel := context.WithTimeout(ctx, measureTimeout)
	defer cancel()
	live := r.View.Live()
	readings := make([]*adminv1.NodeMetrics, len(live))
	var all sync.WaitGroup
	for i, id := range live.IDs() {
		all.Go(func() {
			reply := r.Endpoint.AskNode(ctx, live[id].Address, &peer.Request{Body: &peer.Request_Measure{Measure: &peer.Measure{}}})
			if reply.GetMetrics().GetNode() == id.String() { // Another node may have taken its address.
				readings[i] = reply.GetMetrics()
			}
		})
	}
	all.Wait()
	return slices.DeleteFunc(readings, func(m *adminv1.NodeMetrics) bool { return m == nil })
}

// ServeMeasure is each node's side of Measure. Its start tells a reader of counters that they have begun again.
func (r *Reporter) ServeMeasure(*peer.Request) *peer.Reply {
	reading := &adminv1.NodeMetrics{Node: r.View.ID().String(), StartedMs: r.started.UnixMilli()}
	if registry, ok := r.Metrics.(prometheus.Gatherer); ok {
		reading.Metrics = gather(registry)
	}
	reading.TimeMs = r.Clock.Wall().UnixMilli()
	return &peer.Reply{Body: &peer.Reply_Metrics{Metrics: reading}}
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
