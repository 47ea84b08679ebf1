// Package cluster joins nodes into one host for virtual actors.
//
// An actor runs on the leader of its shard, so placement, fencing and data
// locality are one fact, which Raft alone decides. memberlist says who is
// there, and Proto.Actor runs the actors and carries the calls between nodes.
//
// This package only wires together the parts under internal.
package cluster

import (
	"context"
	"errors"
	"io"
	"sync"
	"time"

	"example.com/rookery/cluster/internal/feeds"
	"example.com/rookery/cluster/internal/keys"
	"example.com/rookery/cluster/internal/membership"
	"example.com/rookery/cluster/internal/peer"
	"example.com/rookery/cluster/internal/port"
	"example.com/rookery/cluster/internal/recovery"
	"example.com/rookery/cluster/internal/router"
	"example.com/rookery/cluster/internal/vitals"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/admission"
	"example.com/rookery/internal/clock"
	"example.com/rookery/internal/grain"
	"example.com/rookery/internal/sched"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
)

type (
	// Activator brings actors into memory.
	Activator = grain.Activator
	// Listener receives an actor's stream for a whole node.
	Listener = feeds.Listener
	// Subscription brings one actor's stream to this node.
	Subscription = feeds.Subscription
)

// ErrRetired is the Err of a node that has been removed while it ran.
var ErrRetired = membership.ErrRetired

// ErrRebuild is in the Err of a node whose data is damaged or has gone back in
// time, once the others can do without it. Close sets the data aside, and the
// next Start rebuilds it.
var ErrRebuild = recovery.ErrRebuild

// Node is one member of a cluster. Several can share a process.
type Node struct {
	config    Config
	parts     router.Router
	port      *port.Port
	scheduler *sched.Scheduler
	vitals    *vitals.Monitor
	load      admission.Gauge

	cancel func()
	tasks  sync.WaitGroup
	// closePort is nil until the port is open.
	closePort func()
}

// Ask calls an actor, wherever it runs, and tries again through failovers until
// ctx ends. So the call may arrive more than once, and after an error it may
// have taken effect.
func (n *Node) Ask(ctx context.Context, to actor.ID, call *nodev1.Call) (*nodev1.Answer, error) {
	if err := to.Check(); err != nil {
		return nil, err
	}
	reply, err := n.parts.Endpoint.AskActor(ctx, to, call, 0)
	return reply.GetAnswer(), err
}

// AskAsync is Ask that does not wait. It calls done once, and done must not block.
func (n *Node) AskAsync(ctx context.Context, to actor.ID, call *nodev1.Call, done func(*nodev1.Answer, error)) {
	if err := to.Check(); err != nil {
		done(nil, err)
		return
	}
	n.parts.Endpoint.AskActorAsync(ctx, to, call, 0, func(reply *peer.Reply, err error) { done(reply.GetAnswer(), err) })
}

// Subscribe starts bringing a stream to a listener. A node has at most one
// subscription to a stream at a time.
func (n *Node) Subscribe(id actor.ID, listener Listener) (*Subscription, error) {
	return n.parts.Subscriber.Subscribe(id, listener)
}

// Epoch names the history to which streams' numbers belong.
func (n *Node) Epoch() string { return n.parts.View.Directory().GetEpoch() }

// Version is the cluster's. This node may learn late that it has risen; it never falls.
func (n *Node) Version() uint32 { return n.parts.View.Version() }

// Ready returns nil if the node can serve, and otherwise why not.
func (n *Node) Ready() error { return n.parts.Status.Ready(n.parts.Context) }

// Open reports whether the node may take clients.
func (n *Node) Open() bool { return n.parts.Status.Open() }

// ShortOfSpace reports whether a disk is so full that this node should start nothing new.
func (n *Node) ShortOfSpace() bool { return n.parts.View.ShortOfSpace() }

// URLs are the addresses of the gateways that clients should use.
func (n *Node) URLs() []string { return n.parts.View.URLs() }

// HomeURL is the one of the URLs at which an actor runs, or "" if that is this node's.
func (n *Node) HomeURL(id actor.ID) string {
	return n.parts.View.OtherURL(n.parts.Endpoint.Host(id))
}

// Sites are the addresses of all the gateways that an open page may have come
// from, or may be sent to.
func (n *Node) Sites() []string { return n.parts.View.Sites(n.config.Clock.Wall()) }

// Keys are those that sign players' tokens.
func (n *Node) Keys() *keys.Ring { return n.parts.Keys }

// Load says how saturated this node is.
func (n *Node) Load() *admission.Gauge { return &n.load }

// Clock is the node's wall clock, and the pace of its periodic work.
func (n *Node) Clock() *clock.Clock { return n.config.Clock }

// Scheduler runs the node's short pieces of work.
func (n *Node) Scheduler() *sched.Scheduler { return n.scheduler }

// Entropy is the source of ids and secrets.
func (n *Node) Entropy() io.Reader { return n.config.Entropy }

// SetSecrets replaces Config.Secrets in a running node. Connections that rest
// on a secret which is gone are ended, and made again with one that is left.
func (n *Node) SetSecrets(secrets []string) error { return n.port.SetSecrets(secrets) }

// Failed is closed if the node cannot go on. Err then says why.
func (n *Node) Failed() <-chan struct{} { return n.parts.Recovery.Failed() }

// Err is why the node cannot go on, such as a failure of its storage.
func (n *Node) Err() error { return n.parts.Recovery.Err() }

// Cooldown is how long it will be until every other node that shares this one's
// URL, and so its load balancer, has been up for a time. shared reports whether there is one.
func (n *Node) Cooldown(uptime time.Duration) (left time.Duration, shared bool) {
	return n.parts.Status.Cooldown(n.parts.Context, uptime)
}

// HandOver is the first step of stopping. The node is no longer ready or open,
// and passes each group that it leads to another, if there is one to take it. It
// carries its clients' calls until Close.
func (n *Node) HandOver() {
	n.parts.Gossip.Announce(func(self *peer.NodeMeta) { self.Stopping = true })
	n.parts.Placement.TransferAll(n.parts.Context)
}

// Close stops the node. What it still leads has an election, so call HandOver first.
func (n *Node) Close() (err error) {
	n.cancel()
	if n.closePort != nil {
		n.closePort()
	}
	n.tasks.Wait()
	if n.parts.Store != nil {
		err = n.parts.Store.Close()
	}
	if n.parts.Recovery != nil {
		err = errors.Join(err, n.parts.Recovery.Close())
	}
	if n.parts.Gossip != nil {
		err = errors.Join(err, n.parts.Gossip.Close())
	}
	n.scheduler.Close()
	return err
}
