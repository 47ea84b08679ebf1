package protoactor

import (
	"context"
	"fmt"
	"math"
	"net"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/asynkron/protoactor-go/actor"
	"github.com/asynkron/protoactor-go/remote"
	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"example.com/rookery/cluster/internal/peer"
	"example.com/rookery/cluster/internal/port"
)

const (
	// endpointName is the one process that other nodes address. Earlier releases know it by this name.
	endpointName = "door"
	// flowWindow is fixed, which also turns off gRPC's pings to measure the link.
	flowWindow = 4 << 20
	// backlogLimit bounds the memory of the envelopes that wait for one node, as
	// Proto.Actor's queue does not. Requests and feeds recover from a loss.
	backlogLimit = 32 << 20
)

// RemoteConfig is what remoting needs of its node.
type RemoteConfig struct {
	Listen, Advertise string
	Port              *port.Port
	// Known reports whether an address is still worth waiting for.
	Known func(address string) bool
}

// Remote carries envelopes by Proto.Actor's remoting, which listens on the
// operating system's network and on no other. It implements rpc.Transport.
type Remote struct {
	RemoteConfig
	ctx      context.Context
	actors   *actor.ActorSystem
	remote   *remote.Remote
	pids     sync.Map // address → *actor.PID
	backlogs sync.Map // address → *atomic.Int64
}

// Remote returns the system's remoting, which waits for nodes until ctx ends.
func (s *System) Remote(ctx context.Context, c RemoteConfig) *Remote {
	return &Remote{RemoteConfig: c, ctx: ctx, actors: s.actors}
}

// Start opens the cluster port. It must come before the first Send or Spawn.
func (r *Remote) Start(server *port.Server, receive func(*peer.Envelope)) (err error) {
	r.actors.ProcessRegistry.Add(endpoint(receive), endpointName)
	r.actors.EventStream.Subscribe(func(event any) {
		// Proto.Actor drops that endpoint's queue.
		if ended, ok := event.(*remote.EndpointTerminatedEvent); ok {
			r.backlogs.Delete(ended.Address)
		}
	})
	defer func() {
		if cause := recover(); cause != nil { // which is how it reports that it cannot listen
			err = fmt.Errorf("%v", cause)
		}
	}()
	r.remote = remote.NewRemote(r.actors, r.config(server))
	r.remote.Start()
	return nil
}

// Close closes the port. The graceful way takes seconds and has data races.
func (r *Remote) Close() { r.remote.Shutdown(false) }

// Send queues an envelope, or drops it if too much is waiting.
func (r *Remote) Send(address string, envelope *peer.Envelope) {
	if address != r.Advertise {
		backlog := r.backlog(address)
		if backlog.Load() > backlogLimit {
			return
		}
		backlog.Add(weight(proto.Size(envelope)))
	}
	// A PID caches the way to its process, so each is kept.
	pid, ok := r.pids.Load(address)
	if !ok {
		pid, _ = r.pids.LoadOrStore(address, actor.NewPID(address, endpointName))
	}
	r.actors.Root.Send(pid.(*actor.PID), envelope)
}

// Reset drops the connection to an address, and what is waiting for it.
func (r *Remote) Reset(address string) {
	r.actors.EventStream.Publish(&remote.EndpointTerminatedEvent{Address: address})
}

// weight is roughly what a queued envelope of this size takes.
func weight(size int) int64 { return int64(size) + 512 }

func (r *Remote) backlog(address string) *atomic.Int64 {
	backlog, ok := r.backlogs.Load(address)
	if !ok {
		backlog, _ = r.backlogs.LoadOrStore(address, new(atomic.Int64))
	}
	return backlog.(*atomic.Int64)
}

func (r *Remote) config(server *port.Server) *remote.Config {
	host, portText, _ := net.SplitHostPort(r.Listen)
	if strings.Contains(host, ":") { // Proto.Actor only appends the port.
		host = "[" + host + "]"
	}
	number, _ := strconv.Atoi(portText)
	c := remote.Configure(host, number, remote.WithAdvertisedHost(r.Advertise))
	c.EndpointWriterQueueSize, c.EndpointManagerQueueSize = 1024, 1024 // or 16 MB for each peer
	c.MaxRetryCount = 1
	c.ServerOptions = []grpc.ServerOption{
		grpc.Creds(handshake{server}),
		// A message is a batch of up to a thousand, each bounded where it is made.
		grpc.MaxRecvMsgSize(math.MaxInt32),
		grpc.StaticStreamWindowSize(flowWindow), grpc.StaticConnWindowSize(flowWindow),
		// Its two unary methods only panic.
		grpc.UnaryInterceptor(func(context.Context, any, *grpc.UnaryServerInfo, grpc.UnaryHandler) (any, error) {
			return nil, status.Error(codes.Unimplemented, "not served")
		}),
	}
	c.DialOptions = []grpc.DialOption{
		// The port has done the encrypting by the time gRPC has the connection.
		grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithContextDialer(func(ctx context.Context, address string) (net.Conn, error) {
			conn, _, err := r.Port.Dial(ctx, address, port.Actors)
			return conn, err
		}),
		grpc.WithConnectParams(grpc.ConnectParams{
			Backoff:           backoff.Config{BaseDelay: 50 * time.Millisecond, Multiplier: 1.5, Jitter: 0.2, MaxDelay: 100 * time.Millisecond},
			MinConnectTimeout: 5 * time.Second,
		}),
		grpc.WithStaticStreamWindowSize(flowWindow), grpc.WithStaticConnWindowSize(flowWindow),
		grpc.WithStreamInterceptor(r.openStream),
	}
	return c
}

// endpoint is a process with no mailbox: it runs on the sender's goroutine.
type endpoint func(*peer.Envelope)

func (e endpoint) SendUserMessage(_ *actor.PID, message any) {
	if envelope, ok := message.(*peer.Envelope); ok {
		e(envelope)
	}
}

func (endpoint) SendSystemMessage(*actor.PID, any) {}
func (endpoint) Stop(*actor.PID)                   {}
