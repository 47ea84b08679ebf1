// Package runtime runs the virtual actors of the shards that this node leads. It
// loads an actor when it is called or its timer is due, gives it turns, commits
// what each turn decides, and drops it when it is idle or the term ends.
package runtime

import (
	"context"
	"log/slog"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"golang.org/x/time/rate"

	"example.com/rookery/cluster/internal/protoactor"
	"example.com/rookery/cluster/internal/rpc"
	"example.com/rookery/cluster/internal/topology"
	"example.com/rookery/internal/admission"
	"example.com/rookery/internal/clock"
	"example.com/rookery/internal/grain"
	"example.com/rookery/internal/sched"
	"example.com/rookery/persistence"
)

// Config is what the runtime needs of its node.
type Config struct {
	Activator grain.Activator
	System    *protoactor.System
	// Queue is the one in which the system's actors take their turns.
	Queue    *sched.RunQueue
	Store    *persistence.Store
	Endpoint *rpc.Endpoint
	View     *topology.View
	Clock    *clock.Clock
	Rand     *rand.Rand
	Load     *admission.Gauge
	Log      *slog.Logger
	Metrics  prometheus.Registerer
}

// services are what all of a node's shards share.
type services struct {
	Config
	// clientCalls bounds the clients' calls that wait for this node's actors. Each
	// gateway sheds by its own load, which says nothing of a leader that is
	// weaker or has more than its share.
	clientCalls admission.Gate
	inMemory    atomic.Int64
	byKind      map[string]prometheus.Gauge
	// lastDeath is the time.Time at which another node last closed its connections.
	lastDeath atomic.Value

	refused, failures prometheus.Counter
	failureLog        rate.Sometimes
}

// Runtime has a Shard for each group that the node leads.
type Runtime struct {
	services *services
	shards   [persistence.MaxShards + 1]atomic.Pointer[Shard]
}

// New returns a runtime with no shards.
func New(c Config) *Runtime {
	with := promauto.With(c.Metrics)
	s := &services{
		Config:      c,
		clientCalls: admission.Gate{Gauge: c.Load, Widest: 32_768, Narrowest: 2048, Halving: 50 * time.Millisecond},
		byKind:      map[string]prometheus.Gauge{},
		refused:     with.NewCounter(prometheus.CounterOpts{Name: "rookery_calls_refused_total", Help: "Calls turned away before they reached an actor."}),
		failures:    with.NewCounter(prometheus.CounterOpts{Name: "rookery_actor_failures_total", Help: "Actors that panicked or could not be loaded."}),
		failureLog:  rate.Sometimes{Interval: time.Second},
	}
	actors := with.NewGaugeVec(prometheus.GaugeOpts{Name: "rookery_actors", Help: "Actors in this node's memory."}, []string{"kind"})
	for _, kind := range c.Activator.Kinds() {
		s.byKind[kind] = actors.WithLabelValues(kind)
	}
	return &Runtime{services: s}
}

// Run starts a shard whenever the node becomes a group's leader, until ctx ends.
func (r *Runtime) Run(ctx context.Context) {
	var running sync.WaitGroup
	defer running.Wait()
	for store, endpoint := r.services.Store, r.services.Endpoint; ; {
		changed := store.Changed()
		for g := range persistence.Group(len(r.shards)) {
			leadership, old := store.Leadership(g), r.shards[g].Load()
			if leadership == nil || old != nil && old.Leader.Leadership == leadership {
				continue
			}
			term, end := context.WithCancel(ctx)
			s := newShard(r.services, rpc.Leader{Leadership: leadership, Group: g, Context: term})
			r.shards[g].Store(s)
			running.Go(func() {
				s.run()
				end()
				r.shards[g].CompareAndSwap(s, nil)
				s.wakeAll() // Each actor finds the term over, and stops.
			})
			endpoint.Announce(s.Leader)
		}
		endpoint.Leaders.Notify()
		select {
		case <-changed:
		case <-ctx.Done():
			return
		}
	}
}

// Shard returns nil unless this node leads the group.
func (r *Runtime) Shard(group uint32) *Shard {
	if int(group) < len(r.shards) {
		if s := r.shards[group].Load(); s != nil && s.Leader.Context.Err() == nil {
			return s
		}
	}
	return nil
}

// LoseGateway counts the players behind a node that has failed as cut off.
func (r *Runtime) LoseGateway(address string) {
	r.services.lastDeath.Store(time.Now())
	for g := range r.shards {
		if s := r.shards[g].Load(); s != nil {
			s.tell(s.feeds.CloseFeeds(address))
		}
	}
}
