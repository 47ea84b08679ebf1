// Package routes takes a client's requests to the actors that decide them,
// whatever transport they came by. table.go has a line for each request.
package routes

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"golang.org/x/time/rate"
	"google.golang.org/protobuf/proto"

	"example.com/rookery/gateway/internal/auth"
	"example.com/rookery/gateway/internal/limits"
	"example.com/rookery/gateway/internal/rpc"
	"example.com/rookery/gateway/internal/votes"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/clock"
	"example.com/rookery/internal/sched"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// Disk says whether the cluster has room for new games.
type Disk interface{ ShortOfSpace() bool }

// Config is what a Router needs.
type Config struct {
	Actors    rpc.Client
	Disk      Disk
	Auth      *auth.Authenticator
	Shedder   *limits.Shedder
	Clock     *clock.Clock
	Scheduler *sched.Scheduler
	Metrics   prometheus.Registerer
}

// Client is who makes a request, as their transport has found out.
type Client struct {
	Session *auth.Session
	Address *limits.Address
	// Barred is why the client may not play other people from where it is, if so.
	Barred *pb.Error
	// Rate, if set, is the client's limit on requests. The transport charges one
	// for each, and a request that asks many actors is charged more.
	Rate *rate.Limiter
	// Refusals, if set, gives the client its turn on an overloaded node.
	Refusals *limits.Refusals
	// Lag is the client's measured round trip, if any.
	Lag time.Duration
	// Stopwatch is the time that the client took over this move, if that is known.
	Stopwatch *nodev1.Stopwatch
}

// Replier is given the outcome of a request: an error, a result, or neither.
type Replier interface {
	// Reply must not block.
	Reply(id uint64, request, result proto.Message, err error)
}

// Router serves the table of routes.
type Router struct {
	env       *env
	deadlines *rpc.Deadlines
	votes     *votes.Batcher
	latency   prometheus.Histogram
}

// env is what all of a router's calls share.
type env struct {
	Config
	rotation atomic.Uint32
}

// nextOf spreads calls over n actors that store nothing, and so over the nodes.
func (e *env) nextOf(n uint32) int { return int(e.rotation.Add(1) % n) }

// NewRouter returns a router, whose requests fail once ctx has ended.
func NewRouter(ctx context.Context, c Config) *Router {
	return &Router{
		env: &env{Config: c}, deadlines: rpc.NewDeadlines(ctx), votes: votes.NewBatcher(ctx, c.Actors),
		latency: promauto.With(c.Metrics).NewHistogram(prometheus.HistogramOpts{
			Name: "rookery_request_seconds", Help: "Time to answer a request other than a vote.", Buckets: prometheus.ExponentialBuckets(0.0005, 2, 15),
		}),
	}
}

// Start serves a request without blocking, and replies once. A request that is
// sent again with the same session and id takes effect once. With id 0 it takes
// effect each time, and must be one that neither creates an actor nor pays.
func (r *Router) Start(client Client, id uint64, request proto.Message, to Replier) {
	switch line, denied := find(request), Permit(client.Session, request); {
	case line == nil:
		to.Reply(id, request, nil, pb.Code_CODE_MALFORMED.Errorf("this server has no route for %s", proto.MessageName(request).Name()))
	case denied != nil:
		to.Reply(id, request, nil, denied)
	case line.batched:
		r.votes.Cast(client.Session.Player, id, request.(*pb.Vote), to)
	default:
		r.admit(client, id, request, line, to)
	}
}

func (r *Router) admit(client Client, id uint64, request proto.Message, line *route, to Replier) {
	switch class, admitted := r.env.Shedder.EnterFairly(line.class, client.Address, client.Refusals); {
	case !admitted:
		to.Reply(id, request, nil, limits.ErrBusy)
	case line.direct != nil && line.disk == noDisk && line.quota == unmetered:
		r.forward(client, id, request, line.direct(request), class, to)
	default:
		c := &call{env: r.env, client: client, route: line}
		r.env.Scheduler.Go(func() {
			var result proto.Message
			err := r.Run(c.client, id, func(ctx context.Context, caller *nodev1.Caller) (err error) {
				c.ctx, c.caller = ctx, caller
				result, err = c.serve(request)
				return err
			})
			r.env.Shedder.Leave(class, c.client.Address)
			to.Reply(id, request, result, err)
		})
	}
}

// forward serves a request, such as a move, that needs nothing but its actor's
// answer. No goroutine waits for that.
func (r *Router) forward(client Client, id uint64, request proto.Message, target actor.ID, class limits.Class, to Replier) {
	start, from := time.Now(), client.Address
	r.env.Actors.CommandAsync(r.deadlines.Next(start), target, client.caller(id), request, func(result proto.Message, err error) {
		r.latency.Observe(time.Since(start).Seconds())
		r.env.Shedder.Leave(class, from)
		to.Reply(id, request, result, err)
	})
}

// Call is Start for a transport that waits for the outcome, which takes
// rpc.Timeout or so at most. With an error there is no result.
func (r *Router) Call(client Client, id uint64, request proto.Message) (proto.Message, error) {
	done := make(waiter, 1)
	r.Start(client, id, request, done)
	got := <-done
	if got.err != nil {
		return nil, got.err
	}
	return got.result, nil
}

type outcome struct {
	result proto.Message
	err    error
}

type waiter chan outcome

func (w waiter) Reply(_ uint64, _, result proto.Message, err error) { w <- outcome{result, err} }

// Run does a request's work under its deadline, times it, and turns a panic into an error.
func (r *Router) Run(client Client, id uint64, work func(context.Context, *nodev1.Caller) error) (err error) {
	start := time.Now()
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
		r.latency.Observe(time.Since(start).Seconds())
	}()
	return work(r.deadlines.Next(start), client.caller(id))
}

func (c *Client) caller(request uint64) *nodev1.Caller {
	who := c.Session
	return &nodev1.Caller{
		Player: who.Player, Session: who.ID, SignIn: who.SignIn, Request: request, LagMs: uint32(c.Lag.Milliseconds()),
		Stopwatch: c.Stopwatch,
	}
}
