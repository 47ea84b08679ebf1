// Package gateway is a node's edge: the WebSocket protocol and Lichess's API for
// clients, and the API for operators. It holds no state that matters, so a client may lose
// one gateway and carry on at another.
//
// This package only wires together the parts under internal.
package gateway

import (
	"context"
	"sync"

	"example.com/rookery/cluster"
	"example.com/rookery/gateway/internal/admin"
	"example.com/rookery/gateway/internal/auth"
	"example.com/rookery/gateway/internal/backfill"
	"example.com/rookery/gateway/internal/fanout"
	"example.com/rookery/gateway/internal/lichess"
	"example.com/rookery/gateway/internal/limits"
	"example.com/rookery/gateway/internal/proxy"
	"example.com/rookery/gateway/internal/routes"
	"example.com/rookery/gateway/internal/rpc"
	"example.com/rookery/gateway/internal/socket"
	"example.com/rookery/internal/entropy"
)

// Gateway serves one node's clients.
type Gateway struct {
	config Config
	node   backend
	cancel func()
	loops  sync.WaitGroup

	actors    rpc.Client
	addresses *limits.Addresses
	shedder   *limits.Shedder
	router    *routes.Router
	sockets   *socket.Server
	adminLog  *admin.Log
	lichess   *lichess.Server
}

// New returns a gateway to a node's cluster.
func New(node *cluster.Node, c Config) *Gateway { return start(backendOf(node), c) }

func start(node backend, c Config) *Gateway {
	ctx, cancel := context.WithCancel(context.Background())
	g := &Gateway{config: c, node: node, cancel: cancel, actors: rpc.NewClient(node)}
	g.addresses = limits.NewAddresses(limits.Config{
		MaxSockets: min(c.MaxSockets, socketsAllowed()), SocketsPerAddress: c.SocketsPerAddress,
		CreateRate: c.CreateRate, SignUpRate: c.SignUpRate, RecoveryRate: c.RecoveryRate, ReportRate: c.ReportRate, ReviewRate: c.ReviewRate,
	})
	g.shedder = limits.NewShedder(node.Load(), c.Metrics)
	authenticator := &auth.Authenticator{Keys: node.keys, Actors: g.actors, Entropy: node.Entropy()}
	g.router = routes.NewRouter(ctx, routes.Config{
		Actors: g.actors, Disk: node, Auth: authenticator, Shedder: g.shedder,
		Clock: node.Clock(), Scheduler: node.Scheduler(), Metrics: c.Metrics,
	})
	hub := fanout.NewHub(ctx, fanout.Config{
		Cluster: node.streams, Actors: g.actors, Scheduler: node.Scheduler(), Metrics: c.Metrics, MaxWatches: c.MaxWatches,
	})
	g.sockets = socket.NewServer(ctx, socket.Config{
		Node: node, Clock: node.Clock(), Scheduler: node.Scheduler(),
		Auth: authenticator, Router: g.router, Hub: hub, Addresses: g.addresses, Shedder: g.shedder, Log: c.Log, Metrics: c.Metrics,
		Proxies: proxy.Config(c.Proxies), Origins: c.Origins, Heartbeat: c.Heartbeat, RequestRate: c.RequestRate,
	})
	g.lichess = lichess.NewServer(lichess.Config{
		Open: node.Open, Auth: authenticator, Router: g.router, Hub: hub, Addresses: g.addresses, Shedder: g.shedder, Log: c.Log,
		Settle: leaveLobby, Proxies: proxy.Config(c.Proxies), Heartbeat: c.Heartbeat, RequestRate: c.RequestRate,
	})
	g.loops.Go(func() {
		authenticator.FollowRevocations(ctx, func(revoked auth.Revoked) {
			g.sockets.Revoke(revoked)
			g.lichess.Revoke(revoked)
		})
	})
	g.loops.Go(func() { admin.CountParked(ctx, g.actors, c.Metrics) })
	g.adminLog = admin.NewLog(g.actors, node.Version, node.Clock(), c.Log)
	g.loops.Go(func() { g.adminLog.Run(ctx) })
	g.loops.Go(func() {
		backfill.Backfill{Version: node.Version, Store: node.admin, Actors: g.actors, Name: entropy.Name(node.Entropy(), 16), Log: c.Log}.Run(ctx)
	})
	return g
}

// SendAway tells every client to go to another node, and returns when all have
// gone. Each is served until it is told.
func (g *Gateway) SendAway() {
	g.sockets.SendAway()
	g.lichess.SendAway()
}

// Close gives up the clients' requests, sends them on to another node, and ends
// the gateway's goroutines and timers. The servers are their caller's to close.
func (g *Gateway) Close() {
	g.cancel()
	g.loops.Wait()
	g.sockets.Close()
	g.lichess.Close()
}
