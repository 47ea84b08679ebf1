package gateway

import (
	"strings"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"example.com/rookery/gateway/internal/wire"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

type metrics struct {
	with             promauto.Factory
	sockets, watches prometheus.Gauge
	replies, dropped *prometheus.CounterVec
	shed             *prometheus.CounterVec
	succeeded        prometheus.Counter
	latency          prometheus.Histogram
}

func newMetrics(registry prometheus.Registerer) metrics {
	with := promauto.With(registry)
	m := metrics{
		with:    with,
		sockets: with.NewGauge(prometheus.GaugeOpts{Name: "rookery_sockets", Help: "Open WebSockets."}),
		watches: with.NewGauge(prometheus.GaugeOpts{Name: "rookery_watches", Help: "Subscriptions of this node's sockets."}),
		replies: with.NewCounterVec(prometheus.CounterOpts{Name: "rookery_replies_total", Help: "Replies to clients, by outcome."}, []string{"code"}),
		dropped: with.NewCounterVec(prometheus.CounterOpts{Name: "rookery_sockets_dropped_total", Help: "Sockets that the gateway closed."}, []string{"cause"}),
		shed:    with.NewCounterVec(prometheus.CounterOpts{Name: "rookery_shed_total", Help: "Work turned away because the node had too much."}, []string{"what"}),
		latency: with.NewHistogram(prometheus.HistogramOpts{
			Name: "rookery_request_seconds", Help: "Time to answer a request other than a vote.", Buckets: prometheus.ExponentialBuckets(0.0005, 2, 15),
		}),
	}
	m.succeeded = m.replies.WithLabelValues("ok")
	// A rate misses what a series counted before its first scrape.
	m.dropped.WithLabelValues("silent")
	m.dropped.WithLabelValues("behind")
	return m
}

func (m metrics) measureOutput(output *wire.Budget) {
	m.with.NewGaugeFunc(prometheus.GaugeOpts{Name: "rookery_socket_backlog_bytes", Help: "Frames that wait for clients to read them."},
		func() float64 { return float64(output.Queued()) })
}

func (m metrics) replied(why *rookeryv1.Error) {
	if why == nil {
		m.succeeded.Inc()
		return
	}
	m.replies.WithLabelValues(strings.ToLower(strings.TrimPrefix(why.Code.String(), "CODE_"))).Inc()
}
