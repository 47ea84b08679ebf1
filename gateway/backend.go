package gateway

import (
	"io"

	"example.com/rookery/cluster"
	"example.com/rookery/gateway/internal/admin"
	"example.com/rookery/gateway/internal/auth"
	"example.com/rookery/gateway/internal/fanout"
	"example.com/rookery/gateway/internal/routes"
	"example.com/rookery/gateway/internal/rpc"
	"example.com/rookery/gateway/internal/socket"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/admission"
	"example.com/rookery/internal/clock"
	"example.com/rookery/internal/sched"
)

// backend is all that a gateway asks of its node, as the small interfaces of its parts.
type backend struct {
	node
	streams fanout.Cluster
	admin   admin.Cluster
	keys    interface {
		auth.Keys
		admin.Keys
	}
}

type node interface {
	rpc.Cluster
	socket.Node
	routes.Disk
	Ready() error
	Version() uint32
	Clock() *clock.Clock
	Scheduler() *sched.Scheduler
	Load() *admission.Gauge
	Entropy() io.Reader
}

func backendOf(n *cluster.Node) backend {
	return backend{node: n, streams: streams{n}, admin: n.Admin(), keys: n.Keys()}
}

// streams gives a node's subscriptions the types of fanout.Cluster.
type streams struct{ *cluster.Node }

func (s streams) Subscribe(id actor.ID, listener fanout.Listener) (fanout.Subscription, error) {
	subscription, err := s.Node.Subscribe(id, listener)
	if err != nil {
		return nil, err
	}
	return subscription, nil
}
