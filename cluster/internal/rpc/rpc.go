// Package rpc makes requests of other nodes, and above all of a group's leader,
// wherever that is and through any failover.
package rpc

import (
	"context"
	"errors"
	"sync"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"example.com/rookery/cluster/internal/peer"
	"example.com/rookery/cluster/internal/port"
	"example.com/rookery/cluster/internal/topology"
	"example.com/rookery/internal/actor"
	"example.com/rookery/persistence"
)

// ErrNoCluster means that the node is still empty.
var ErrNoCluster = errors.New("this node has not joined a cluster yet")

// Transport carries envelopes between nodes, and from a node to itself. Those
// for one address arrive in order, but any may be lost.
type Transport interface {
	// Start opens the cluster port. receive runs on the transport's goroutine, or
	// on a local sender's, so it must not block.
	Start(server *port.Server, receive func(*peer.Envelope)) error
	// Send must not block.
	Send(address string, envelope *peer.Envelope)
	// Reset drops the connection to a node that is down.
	Reset(address string)
	Close()
}

// Leader is this node while it leads one group, for one term.
type Leader struct {
	*persistence.Leadership
	Group persistence.Group
	// Context ends with the term.
	Context context.Context
}

// Config is what an endpoint needs of its node.
type Config struct {
	Transport Transport
	Store     *persistence.Store
	View      *topology.View
	// FirstID should be random, so that a reply to the node's last life matches nothing.
	FirstID uint64
	Metrics prometheus.Registerer
}

// Endpoint is one node's end of requests and replies.
type Endpoint struct {
	Leaders *Leaders

	transport Transport
	store     *persistence.Store
	view      *topology.View
	retries   prometheus.Counter

	mu     sync.Mutex
	lastID uint64
	// A request is in one of these until it is answered.
	waiting  map[uint64]chan *peer.Reply
	async    map[uint64]*asyncCall
	sweeping bool
}

// New returns an endpoint. Its node must give each reply that arrives to Resolve.
func New(c Config) *Endpoint {
	return &Endpoint{
		Leaders: newLeaders(c.Store, c.View), transport: c.Transport, store: c.Store, view: c.View,
		lastID: c.FirstID, waiting: map[uint64]chan *peer.Reply{}, async: map[uint64]*asyncCall{},
		retries: promauto.With(c.Metrics).NewCounter(prometheus.CounterOpts{Name: "rookery_call_retries_total", Help: "Calls to actors that were sent again."}),
	}
}

// GroupOf is the shard that holds an actor.
func (e *Endpoint) GroupOf(id actor.ID) (persistence.Group, error) {
	_, shards := e.store.Cluster()
	if shards == 0 {
		return 0, ErrNoCluster
	}
	return persistence.GroupOf(id, shards), nil
}

// Host is the node that runs an actor, or 0 if that is not known.
func (e *Endpoint) Host(id actor.ID) persistence.NodeID {
	if g, err := e.GroupOf(id); err == nil {
		if leader, sure := e.Leaders.of(g); sure {
			return leader
		}
	}
	return 0
}

// Reply answers a request. A nil reply, or one with no body, has the caller try
// again, at the node that this one takes for the leader.
func (e *Endpoint) Reply(to *peer.Request, reply *peer.Reply) {
	if reply == nil {
		reply = &peer.Reply{}
	}
	if reply.Id = to.Id; reply.Body == nil && to.Group <= persistence.MaxShards {
		reply.Leader = uint64(e.store.Leader(persistence.Group(to.Group)))
	}
	e.transport.Send(to.From, &peer.Envelope{Body: &peer.Envelope_Reply{Reply: reply}})
}

// Push sends a feed's items to a gateway.
func (e *Endpoint) Push(address string, push *peer.Push) {
	e.transport.Send(address, &peer.Envelope{Body: &peer.Envelope_Push{Push: push}})
}

// Announce tells every node that this one leads a group, so that whatever waits
// for a leader goes on at once.
func (e *Endpoint) Announce(l Leader) {
	news, live := &peer.LeaderElected{Group: uint32(l.Group), Leader: uint64(e.view.ID()), Term: l.Term()}, e.view.Live()
	for _, id := range live.IDs() {
		e.transport.Send(live[id].Address, &peer.Envelope{Body: &peer.Envelope_LeaderElected{LeaderElected: news}})
	}
}

// Resolve gives a reply to whoever is waiting for it.
func (e *Endpoint) Resolve(reply *peer.Reply) {
	e.mu.Lock()
	if c := e.async[reply.Id]; c != nil && reply.Body != nil {
		delete(e.async, reply.Id)
		e.mu.Unlock()
		c.done(reply, nil)
		return
	} else if c != nil {
		e.followUp(c)
	}
	replies := e.waiting[reply.Id]
	e.mu.Unlock()
	select {
	case replies <- reply:
	default:
	}
}

// open numbers a request, which must then be closed.
func (e *Endpoint) open(request *peer.Request) (*peer.Envelope, <-chan *peer.Reply) {
	e.mu.Lock()
	defer e.mu.Unlock()
	envelope := e.number(request)
	return envelope, e.expect(request)
}

// number needs e.mu.
func (e *Endpoint) number(request *peer.Request) *peer.Envelope {
	e.lastID++
	request.Id, request.From = e.lastID, e.view.Self().Address
	return &peer.Envelope{Body: &peer.Envelope_Request{Request: request}}
}

// expect needs e.mu.
func (e *Endpoint) expect(request *peer.Request) <-chan *peer.Reply {
	replies := make(chan *peer.Reply, 2) // A late refusal must not crowd out the answer to a resend.
	e.waiting[request.Id] = replies
	return replies
}

func (e *Endpoint) close(request *peer.Request) {
	e.mu.Lock()
	defer e.mu.Unlock()
	delete(e.waiting, request.Id)
}
