package gateway

import (
	"context"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"
	"google.golang.org/protobuf/proto"

	"example.com/rookery/gateway/client"
	"example.com/rookery/gateway/internal/admin"
	"example.com/rookery/gateway/internal/codec"
	"example.com/rookery/gateway/internal/fanout"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/address"
	"example.com/rookery/internal/admission"
	"example.com/rookery/internal/clock"
	"example.com/rookery/internal/sched"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// fakeNode is a cluster whose tables never answer a move, and have one update.
type fakeNode struct {
	clock     *clock.Clock
	scheduler *sched.Scheduler
	gauge     admission.Gauge
}

func (*fakeNode) Open() bool                    { return true }
func (*fakeNode) Ready() error                  { return nil }
func (*fakeNode) URLs() []string                { return nil }
func (*fakeNode) Version() uint32               { return 2 }
func (*fakeNode) Sites() []string               { return nil }
func (*fakeNode) ShortOfSpace() bool            { return false }
func (*fakeNode) Entropy() io.Reader            { return rand.NewChaCha8([32]byte{}) }
func (n *fakeNode) Clock() *clock.Clock         { return n.clock }
func (n *fakeNode) Scheduler() *sched.Scheduler { return n.scheduler }
func (n *fakeNode) Load() *admission.Gauge      { return &n.gauge }

func (*fakeNode) Ask(ctx context.Context, to actor.ID, call *nodev1.Call) (*nodev1.Answer, error) {
	switch {
	case call.GetCatchUp() != nil:
		frame, err := proto.Marshal(&pb.Frame{Body: &pb.Frame_Update{Update: &pb.Update{Stream: to.String(), Seq: 1, Snapshot: true}}})
		return &nodev1.Answer{Head: 1, Items: []*nodev1.Item{{Seq: 1, Snapshot: true, Frame: frame}}}, err
	case to.Kind == address.PlayerKind:
		return &nodev1.Answer{}, nil
	}
	<-ctx.Done()
	return nil, ctx.Err()
}

func (n *fakeNode) AskAsync(ctx context.Context, to actor.ID, call *nodev1.Call, done func(*nodev1.Answer, error)) {
	go func() { done(n.Ask(ctx, to, call)) }()
}

type fakeKeys struct{ admin.Keys }

func (fakeKeys) Known() [][]byte { return [][]byte{[]byte("key")} }

type fakeStreams struct{}

func (s fakeStreams) Subscribe(actor.ID, fanout.Listener) (fanout.Subscription, error) { return s, nil }

func (fakeStreams) Epoch() string { return "epoch" }

func (fakeStreams) HomeURL(actor.ID) string { return "" }
func (fakeStreams) Enter(string)            {}
func (fakeStreams) Leave(string)            {}
func (fakeStreams) Close()                  {}

func (fakeStreams) Live() <-chan struct{} {
	live := make(chan struct{})
	close(live)
	return live
}

// pipes is a listener with no sockets.
type pipes struct {
	conns  chan net.Conn
	closed chan struct{}
}

func (p pipes) Addr() net.Addr { return &net.TCPAddr{} }
func (p pipes) Close() error   { close(p.closed); return nil }

func (p pipes) Accept() (net.Conn, error) {
	select {
	case conn := <-p.conns:
		return conn, nil
	case <-p.closed:
		return nil, net.ErrClosed
	}
}

func (p pipes) dial() (net.Conn, error) {
	near, far := net.Pipe()
	select {
	case p.conns <- far:
		return near, nil
	case <-p.closed:
		return nil, net.ErrClosed
	}
}

// serveInMemory starts gateways, each at the host of its name. The function that
// it returns stops one of them, its node first, as a crash would.
func serveInMemory(t *testing.T, hosts ...string) (_ *http.Client, stop func(host string)) {
	listeners, stops := map[string]pipes{}, map[string]func(){}
	for _, host := range hosts {
		node, listener := &fakeNode{clock: clock.New(), scheduler: sched.New()}, pipes{make(chan net.Conn), make(chan struct{})}
		node.clock.SetOffset(time.Hour)
		g := start(backend{node: node, streams: fakeStreams{}, keys: fakeKeys{}}, DefaultConfig())
		server := g.Server()
		go func() { _ = server.Serve(listener) }()
		listeners[host+":80"], stops[host] = listener, sync.OnceFunc(func() {
			node.scheduler.Close()
			server.Close()
			g.Close()
		})
		t.Cleanup(stops[host])
	}
	dial := func(_ context.Context, _, host string) (net.Conn, error) { return listeners[host].dial() }
	return &http.Client{Transport: &http.Transport{DialContext: dial}}, func(host string) { stops[host]() }
}

// The bubble fails the test if any goroutine outlives it.
func TestGatewaysRunInMemoryAndLeaveNothingBehind(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		network, stop := serveInMemory(t, "a", "b")
		c, err := client.Dial(t.Context(), []string{"ws://a", "ws://b"}, client.Options{HTTPClient: network})
		if err != nil {
			t.Fatal(err)
		}
		defer c.Close()
		if _, err := c.Watch(t.Context(), "table/t"); err != nil {
			t.Fatal(err)
		}
		// This client neither reads nor answers a close frame.
		deaf, _, err := websocket.Dial(t.Context(), "ws://a/ws", &websocket.DialOptions{HTTPClient: network, Subprotocols: []string{codec.Binary.Subprotocol()}})
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _ = deaf.CloseNow() }()
		for _, unanswered := range []proto.Message{&pb.Move{Table: "t"}, &pb.Vote{Room: "r"}} {
			go func() { _ = c.Call(t.Context(), unanswered, nil) }()
		}
		synctest.Wait()

		began := time.Now()
		if stop("a"); time.Since(began) > time.Second {
			t.Errorf("closing took %v", time.Since(began))
		}
		time.Sleep(2 * time.Second)
		var pong pb.Pong
		if err := c.Call(t.Context(), &pb.Ping{}, &pong); err != nil || c.URL() != "ws://b/ws" {
			t.Fatalf("the client is at %q: %v", c.URL(), err)
		}
		if want := time.Now().Add(time.Hour).UnixMilli(); pong.TimeMs != want {
			t.Errorf("the time is %d, and the node's clock says %d", pong.TimeMs, want)
		}
	})
}
