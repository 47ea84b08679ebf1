// Package fanout delivers actors' streams to a node's clients. The node
// subscribes once to each stream, however many of its clients watch it.
package fanout

import (
	"context"
	"sync"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"example.com/rookery/gateway/internal/rpc"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/address"
	"example.com/rookery/internal/sched"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
)

// Cluster brings actors' streams to this node.
type Cluster interface {
	// Subscribe is called at most once for a stream, until that Subscription is closed.
	Subscribe(id actor.ID, listener Listener) (Subscription, error)
	// Epoch changes when streams are numbered afresh, as after a restore.
	Epoch() string
	// HomeURL is the socket of the node that runs an actor, if clients can go there.
	HomeURL(id actor.ID) string
}

// Listener is told of a stream. Its methods do not block.
type Listener interface {
	// Hear is given the items of each of the actor's turns, in order.
	Hear(items []*nodev1.Item)
	// Missed says that items may have been lost.
	Missed()
	// Lost says that this node may be cut off from the actor.
	Lost()
}

// Subscription is this node's interest in one stream.
type Subscription interface {
	// Live is closed once the node is sent all that the actor publishes.
	Live() <-chan struct{}
	// Enter and Leave count a player's watches, so that the actor knows who is there.
	Enter(player string)
	Leave(player string)
	Close()
}

// Config is what a Hub needs.
type Config struct {
	Cluster   Cluster
	Actors    rpc.Client
	Scheduler *sched.Scheduler
	Metrics   prometheus.Registerer
	// MaxWatches is how many streams one Watcher may watch.
	MaxWatches int
}

// Hub holds one subscription for each stream that any client here watches.
type Hub struct {
	env        *env
	cluster    Cluster
	maxWatches int
	watches    prometheus.Gauge
	crowd      crowd

	mu      sync.Mutex
	streams map[actor.ID]*stream
}

// env is what streams need of the node.
type env struct {
	ctx       context.Context
	actors    rpc.Client
	scheduler *sched.Scheduler
}

// NewHub returns a hub that delivers until ctx ends.
func NewHub(ctx context.Context, c Config) *Hub {
	return &Hub{
		env: &env{ctx, c.Actors, c.Scheduler}, cluster: c.Cluster, maxWatches: c.MaxWatches, streams: map[actor.ID]*stream{},
		watches: promauto.With(c.Metrics).NewGauge(prometheus.GaugeOpts{Name: "rookery_watches", Help: "Subscriptions of this node's sockets."}),
	}
}

// acquire counts one more watch of a stream, and subscribes for the first.
func (h *Hub) acquire(id actor.ID, player string) (*stream, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	st := h.streams[id]
	if st == nil {
		st = &stream{env: h.env, id: id}
		var err error
		if st.subscription, err = h.cluster.Subscribe(id, st); err != nil {
			return nil, err
		}
		h.streams[id] = st
	}
	st.references++
	if address.TracksPresence(id.Kind) {
		st.subscription.Enter(player)
	}
	h.watches.Inc()
	return st, nil
}

// release undoes one acquire.
func (h *Hub) release(st *stream, player string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if address.TracksPresence(st.id.Kind) {
		st.subscription.Leave(player)
	}
	if st.references--; st.references == 0 {
		delete(h.streams, st.id)
		st.subscription.Close()
		st.close()
	}
}
