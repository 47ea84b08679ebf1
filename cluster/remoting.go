package cluster

import (
	"context"
	"fmt"
	"log/slog"
	"math"
	"net"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/asynkron/protoactor-go/actor"
	protocluster "github.com/asynkron/protoactor-go/cluster"
	"github.com/asynkron/protoactor-go/remote"
	"golang.org/x/time/rate"
	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/status"

	"example.com/rookery/cluster/internal/peer"
	"example.com/rookery/cluster/internal/port"
	"example.com/rookery/internal/sched"
)

const (
	doorName = "door"
	// flowWindow is fixed, which also turns off gRPC's pings to measure the link.
	flowWindow = 4 << 20
)

// remoting is Proto.Actor's cluster, set up to avoid the traps of this version.
type remoting struct {
	system   *actor.ActorSystem
	cluster  *protocluster.Cluster
	requests *requester
	doors    sync.Map // address → *actor.PID
	backlogs sync.Map // address → *atomic.Int64
}

func (n *Node) startRemoting() error {
	// It logs message bodies, and each lost connection as an error.
	system := actor.NewActorSystem(actor.WithLoggerFactory(func(*actor.ActorSystem) *slog.Logger { return slog.New(slog.DiscardHandler) }))
	foldRegistry(system.ProcessRegistry.LocalPIDs)
	r := &remoting{system: system, requests: newRequester(n)}
	system.ProcessRegistry.Add(door{n}, doorName)
	system.EventStream.Subscribe(r.forgetBacklog)

	var kinds []*protocluster.Kind
	for _, kind := range n.kinds {
		kinds = append(kinds, protocluster.NewKind(kind, actor.PropsFromFunc(receive, actor.WithDispatcher(paced{n.scheduler}))))
	}
	config := protocluster.Configure("rookery", n.gossip, leaderLookup{n}, n.remoteConfig(), protocluster.WithKinds(kinds...))
	config.ClusterContextProducer = func(*protocluster.Cluster) protocluster.Context { return r.requests }
	// Its own gossip would block healthy nodes after a pause. Zero panics.
	config.GossipInterval = math.MaxInt64 / 2
	r.cluster = protocluster.New(system, config)
	n.remoting = r

	// StartMember panics if it cannot listen, and sleeps for a second once it has.
	failed := make(chan any, 1)
	go func() {
		defer func() { failed <- recover() }()
		r.cluster.StartMember()
	}()
	select {
	case <-n.gossip.started:
	case cause := <-failed:
		if cause != nil {
			n.remoting = nil
			return fmt.Errorf("--cluster: %v", cause)
		}
	}
	n.metrics.countActors(r.cluster, n.kinds)
	n.tasks.Go(n.watchHealth)
	return nil
}

// foldRegistry leaves one of the 1,024 maps of processes, each of 32 parts. They
// would come to 12 MB, filling slowly enough to pass for a leak.
func foldRegistry(r *actor.SliceMap) {
	for _, other := range r.LocalPIDs[1:] {
		other.IterCb(r.LocalPIDs[0].Set)
	}
	r.LocalPIDs = slices.Clone(r.LocalPIDs[:1])
}

// stop closes the port. The graceful way takes seconds and has data races.
func (r *remoting) stop() { r.cluster.Remote.Shutdown(false) }

func (n *Node) remoteConfig() *remote.Config {
	host, portText, _ := net.SplitHostPort(n.config.Listen)
	number, _ := strconv.Atoi(portText)
	c := remote.Configure(bracketed(host), number, remote.WithAdvertisedHost(n.config.Advertise))
	c.EndpointWriterQueueSize, c.EndpointManagerQueueSize = 1024, 1024 // or 16 MB for each peer
	c.MaxRetryCount = 1

	complain := rate.Sometimes{Interval: time.Minute}
	refused := func(from net.Addr, err error) {
		complain.Do(func() { n.log.Warn("refused a connection to the cluster port", "from", from, "err", err) })
	}
	c.ServerOptions = []grpc.ServerOption{
		grpc.Creds(n.port.Credentials(n.serve, refused)),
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
			conn, _, err := n.port.Dial(ctx, address, port.Actors)
			return conn, err
		}),
		grpc.WithConnectParams(grpc.ConnectParams{
			Backoff:           backoff.Config{BaseDelay: 50 * time.Millisecond, Multiplier: 1.5, Jitter: 0.2, MaxDelay: 100 * time.Millisecond},
			MinConnectTimeout: 5 * time.Second,
		}),
		grpc.WithStaticStreamWindowSize(flowWindow), grpc.WithStaticConnWindowSize(flowWindow),
		grpc.WithStreamInterceptor(n.openStream),
	}
	return c
}

// bracketed spells an IPv6 host for Proto.Actor, which only appends the port.
func bracketed(host string) string {
	if strings.Contains(host, ":") {
		return "[" + host + "]"
	}
	return host
}

// doorAt is the PID of a node's door. Equal addresses give the same pointer.
func (r *remoting) doorAt(address string) *actor.PID {
	pid, ok := r.doors.Load(address)
	if !ok {
		pid, _ = r.doors.LoadOrStore(address, actor.NewPID(address, doorName))
	}
	return pid.(*actor.PID)
}

// door is the one process that other nodes address. It has no mailbox: it runs
// on the sender's goroutine, so it must never block, and what it cannot queue
// it refuses.
type door struct{ node *Node }

func (d door) SendUserMessage(_ *actor.PID, message any) {
	envelope, _ := message.(*peer.Envelope)
	switch body := envelope.GetBody().(type) {
	case *peer.Envelope_Request:
		d.node.handle(body.Request)
	case *peer.Envelope_Reply:
		d.node.remoting.requests.resolve(body.Reply)
	case *peer.Envelope_Accession:
		d.node.hearAccession(body.Accession)
	case *peer.Envelope_Push:
		if int(body.Push.Group) < len(d.node.groups) {
			d.node.groups[body.Push.Group].line.hear(body.Push)
		}
	}
}

func (door) SendSystemMessage(*actor.PID, any) {}
func (door) Stop(*actor.PID)                   {}

// paced is Proto.Actor's default dispatcher, but for the pace and the size of the stack.
type paced struct{ *sched.Scheduler }

func (p paced) Schedule(turn func()) { p.Actors.Queue(turn) }
func (paced) Throughput() int        { return 300 }
