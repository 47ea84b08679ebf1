package gateway

import (
	"bufio"
	"context"
	"io"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"google.golang.org/protobuf/types/known/anypb"

	"example.com/rookery/gateway/internal/fanout"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/clock"
	"example.com/rookery/internal/sched"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// botNode takes any API token for one with bot:play, and can lose touch with its streams.
type botNode struct {
	*fakeNode
	fakeStreams
	listeners chan fanout.Listener
	cutOff    atomic.Bool
}

func (n *botNode) Ask(ctx context.Context, to actor.ID, call *nodev1.Call) (*nodev1.Answer, error) {
	switch {
	case n.cutOff.Load():
		return &nodev1.Answer{Error: pb.Code_CODE_UNAVAILABLE.Errorf("no leader")}, nil
	case call.GetCommand().MessageIs(&nodev1.CheckApiToken{}):
		grant, err := anypb.New(&nodev1.ApiGrant{Scopes: []string{"bot:play"}, Profile: &pb.Profile{Bot: true}})
		return &nodev1.Answer{Result: grant}, err
	}
	return n.fakeNode.Ask(ctx, to, call)
}

func (n *botNode) Subscribe(_ actor.ID, listener fanout.Listener) (fanout.Subscription, error) {
	select {
	case n.listeners <- listener:
	default:
	}
	return n.fakeStreams, nil
}

// serveBots starts a gateway, and returns a way to make requests of it with a token.
func serveBots(t *testing.T, config Config) (*botNode, *Gateway, func(method, path string) *http.Response) {
	node := &botNode{fakeNode: &fakeNode{clock: clock.New(), scheduler: sched.New()}, listeners: make(chan fanout.Listener, 1)}
	g, listener := start(backend{node: node, streams: node, keys: fakeKeys{}}, config), pipes{make(chan net.Conn), make(chan struct{})}
	server := g.Server()
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(func() {
		server.Close()
		g.Close()
		node.scheduler.Close()
	})
	web := &http.Client{Transport: &http.Transport{DialContext: func(context.Context, string, string) (net.Conn, error) { return listener.dial() }}}
	return node, g, func(method, path string) *http.Response {
		request, _ := http.NewRequest(method, "http://node"+path, nil)
		request.Header.Set("Authorization", "Bearer rk_"+strings.Repeat("b", 48))
		response, err := web.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { response.Body.Close() })
		return response
	}
}

// keptAlive reads a stream for a while, and reports whether it lasted. It fails on a silence.
func keptAlive(t *testing.T, stream *bufio.Reader, span time.Duration) bool {
	t.Helper()
	for end := time.Now().Add(span); time.Now().Before(end); {
		before := time.Now()
		line, err := stream.ReadString('\n')
		if err != nil {
			return false
		}
		if silence := time.Since(before); line != "\n" || silence > 5*time.Second {
			t.Fatalf("got %q after %v", line, silence)
		}
	}
	return true
}

func TestAStreamOutlastsTheServersTimeoutsAndAnOutageButNotBeingCutOff(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		node, _, send := serveBots(t, DefaultConfig())
		stream := bufio.NewReader(send("GET", "/api/stream/event").Body)
		if !keptAlive(t, stream, 2*responseTime) {
			t.Fatal("an idle stream ended")
		}
		listener := <-node.listeners
		node.cutOff.Store(true)
		listener.Lost()
		if !keptAlive(t, stream, 15*time.Second) {
			t.Fatal("the stream ended in a short outage")
		}
		<-node.listeners // from a try that failed
		node.cutOff.Store(false)
		if !keptAlive(t, stream, time.Minute) {
			t.Fatal("the stream ended after the outage")
		}
		node.cutOff.Store(true)
		(<-node.listeners).Lost()
		if keptAlive(t, stream, time.Minute) {
			t.Error("a node that is cut off kept its client")
		}
	})
}

func TestStreamsAndSocketsShareTheirLimits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config := DefaultConfig()
		config.SocketsPerAddress = 2
		_, g, send := serveBots(t, config)
		streams := []*http.Response{send("GET", "/api/stream/event"), send("GET", "/api/stream/event")}
		third := send("GET", "/api/stream/event")
		if why, _ := io.ReadAll(third.Body); third.StatusCode != http.StatusTooManyRequests || !strings.Contains(string(why), "--sockets-per-address") {
			t.Errorf("a third stream got %s: %s", third.Status, why)
		}
		if got := g.addresses.Sockets(); got != 2 {
			t.Errorf("two streams count as %d sockets", got)
		}
		g.SendAway()
		for _, stream := range streams {
			if _, err := io.ReadAll(stream.Body); err == nil {
				t.Error("a stream that was cut short looked whole")
			}
		}
		if synctest.Wait(); g.addresses.Sockets() != 0 {
			t.Errorf("%d sockets are left", g.addresses.Sockets())
		}
	})
}

func TestAnAccountHasASocketsRateOverHTTP(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config := DefaultConfig()
		config.RequestRate = 1
		_, _, send := serveBots(t, config)
		for i, want := range []int{http.StatusOK, http.StatusOK, http.StatusTooManyRequests} {
			if got := send("POST", "/api/bot/game/g/chat").StatusCode; got != want {
				t.Errorf("request %d got %d, want %d", i, got, want)
			}
		}
	})
}
