// Package router gives each connection and each message from another node to
// the part of this node that handles it.
package router

import (
	"context"
	"log/slog"

	"example.com/rookery/cluster/internal/backup"
	"example.com/rookery/cluster/internal/feeds"
	"example.com/rookery/cluster/internal/gossip"
	"example.com/rookery/cluster/internal/inspect"
	"example.com/rookery/cluster/internal/keys"
	"example.com/rookery/cluster/internal/membership"
	"example.com/rookery/cluster/internal/peer"
	"example.com/rookery/cluster/internal/placement"
	"example.com/rookery/cluster/internal/recovery"
	"example.com/rookery/cluster/internal/rpc"
	"example.com/rookery/cluster/internal/runtime"
	"example.com/rookery/cluster/internal/status"
	"example.com/rookery/cluster/internal/topology"
	"example.com/rookery/cluster/internal/transport"
	"example.com/rookery/persistence"
)

// Router has the parts of a node that other nodes speak to.
type Router struct {
	// Context ends with the node.
	Context    context.Context
	Log        *slog.Logger
	View       *topology.View
	Store      *persistence.Store
	Gossip     *gossip.Gossip
	Endpoint   *rpc.Endpoint
	Runtime    *runtime.Runtime
	Subscriber *feeds.Subscriber
	Member     *membership.Member
	Placement  *placement.Reconciler
	Recovery   *recovery.Guard
	Status     *status.Reporter
	Keys       *keys.Ring
	Backup     *backup.Coordinator
	Inspector  *inspect.Inspector
}

// Receive runs on the sender's goroutine, and so never blocks.
func (r *Router) Receive(envelope *peer.Envelope) {
	switch body := envelope.Body.(type) {
	case *peer.Envelope_Request:
		r.request(body.Request)
	case *peer.Envelope_Reply:
		r.Endpoint.Resolve(body.Reply)
	case *peer.Envelope_LeaderElected:
		r.Endpoint.Leaders.Hear(body.LeaderElected)
	case *peer.Envelope_Push:
		r.Subscriber.Hear(body.Push)
	case *peer.Envelope_Bundle:
		transport.Unbundle(body.Bundle, r.Receive)
	}
}

func (r *Router) request(request *peer.Request) {
	switch shard := r.Runtime.Shard(request.Group); {
	case request.GetHash() != nil:
		go func() { r.Endpoint.Reply(request, r.Backup.ServeHash(request)) }()
	case request.GetMeasure() != nil:
		go func() { r.Endpoint.Reply(request, r.Status.ServeMeasure(request)) }()
	case shard == nil:
		r.Endpoint.Reply(request, nil)
	case request.GetAsk() != nil:
		shard.Ask(request)
	case request.GetSync() != nil:
		shard.Sync(request)
	default:
		go func() { r.Endpoint.Reply(request, r.serveAsLeader(shard, request)) }()
	}
}

// serveAsLeader may block. A nil reply has the caller try again.
func (r *Router) serveAsLeader(shard *runtime.Shard, request *peer.Request) *peer.Reply {
	switch body := request.Body.(type) {
	case *peer.Request_Describe:
		return r.Status.ServeDescribe(shard, request)
	case *peer.Request_MakeCut:
		if shard.Leader.MakeCut(body.MakeCut.Cut) == nil {
			return r.Status.ServeDescribe(shard, request)
		}
	case *peer.Request_Survey:
		return r.Backup.ServeSurvey(shard, request)
	case *peer.Request_Export:
		return r.Backup.ServeExport(shard, request)
	case *peer.Request_ConfirmBackup:
		return r.Backup.ServeConfirm(shard, request)
	case *peer.Request_Inspect:
		return r.Inspector.Serve(shard, request)
	case *peer.Request_Claim:
		return r.Placement.ServeClaim(shard, request)
	case *peer.Request_DropReplica:
		return r.Placement.ServeDrop(shard, request)
	case *peer.Request_Drain, *peer.Request_Remove:
		return r.Member.ServeChange(shard, request)
	case *peer.Request_AskKeys:
		return r.Keys.Serve(shard, request)
	}
	return nil
}
