package cluster

import (
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"example.com/rookery/internal/admission"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

var errSaturated = rookeryv1.Code_CODE_BUSY.Errorf("the node that runs this has too much to do; try again shortly")

// Load says how saturated this node is.
func (n *Node) Load() *admission.Gauge { return &n.load }

// watchLoad bounds the clients' calls that wait for this node's actors. Each
// gateway sheds by its own load, which says nothing of a leader that is weaker
// or has more than its share.
func (n *Node) watchLoad() {
	n.clientCalls = &admission.Gate{Gauge: &n.load, Widest: 32_768, Narrowest: 2048, Halving: 50 * time.Millisecond}
	n.metrics.with.NewGaugeFunc(prometheus.GaugeOpts{
		Name: "rookery_load_delay_seconds", Help: "How long work has lately waited for this process, up to 0.4.",
	}, func() float64 { return n.load.Delay().Seconds() })
	n.tasks.Go(func() {
		if err := n.load.Run(n.ctx, n.config.Clock, n.scheduler, admission.OSPipe); err != nil {
			n.log.Error("could not measure the load, so the limits on work no longer follow it", "err", err)
		}
	})
}

// fromClient is false for letters, batches of votes and the cluster's own
// calls, which are bounded where they start.
func (d delivery) fromClient() bool { return d.request != nil && d.call.GetCaller() != nil }
