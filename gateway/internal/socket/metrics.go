package socket

import (
	"strings"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"example.com/rookery/gateway/internal/wire"
	pb "example.com/rookery/protos/rookery/v1"
)

type metrics struct {
	sockets          prometheus.Gauge
	replies, dropped *prometheus.CounterVec
	succeeded        prometheus.Counter
}

func newMetrics(registerer prometheus.Registerer, output *wire.Budget) metrics {
	with := promauto.With(registerer)
	with.NewGaugeFunc(prometheus.GaugeOpts{Name: "rookery_socket_backlog_bytes", Help: "Frames that wait for clients to read them."},
		func() float64 { return float64(output.Queued()) })
	m := metrics{
		sockets: with.NewGauge(prometheus.GaugeOpts{Name: "rookery_sockets", Help: "Open WebSockets."}),
		replies: with.NewCounterVec(prometheus.CounterOpts{Name: "rookery_replies_total", Help: "Replies to clients, by outcome."}, []string{"code"}),
		dropped: with.NewCounterVec(prometheus.CounterOpts{Name: "rookery_sockets_dropped_total", Help: "Sockets that the gateway closed."}, []string{"cause"}),
	}
	m.succeeded = m.replies.WithLabelValues("ok")
	// These start at zero, because rate() misses what a series counted before its first scrape.
	m.dropped.WithLabelValues("silent")
	m.dropped.WithLabelValues("behind")
	return m
}

func (m metrics) replied(why *pb.Error) {
	if why == nil {
		m.succeeded.Inc()
		return
	}
	m.replies.WithLabelValues(strings.ToLower(strings.TrimPrefix(why.Code.String(), "CODE_"))).Inc()
}
