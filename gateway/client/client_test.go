package client

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"
	"google.golang.org/protobuf/proto"

	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

func TestCallInBothEncodings(t *testing.T) {
	for _, json := range []bool{false, true} {
		t.Run(fmt.Sprint("JSON=", json), func(t *testing.T) {
			c, k := newServer(t).dial(Options{JSON: json}, nil)
			if (k.encoding == jsonEncoding) != json || c.Player() != "ann" || c.Token() != "secret" {
				t.Fatalf("%s, player %q, token %q", k.encoding.subprotocol, c.Player(), c.Token())
			}
			var created rookeryv1.RoomCreated
			done := call(t, c, &rookeryv1.CreateRoom{WindowMs: 700}, &created)
			id, create := expect[*rookeryv1.CreateRoom](k)
			k.reply(id, &rookeryv1.RoomCreated{Room: "r"})
			succeed(t, done)
			if create.WindowMs != 700 || created.Room != "r" {
				t.Errorf("sent %v and got %v", create, &created)
			}

			done = call(t, c, &rookeryv1.Vote{}, nil)
			id, _ = expect[*rookeryv1.Vote](k)
			k.reply(id, rookeryv1.Code_CODE_VOTE_LATE.Errorf("too late"))
			if err := receive(t, done); rookeryv1.CodeOf(err) != rookeryv1.Code_CODE_VOTE_LATE {
				t.Errorf("got %v, want the refusal", err)
			}

			done = call(t, c, &rookeryv1.CreateRoom{}, new(rookeryv1.Pong))
			id, _ = expect[*rookeryv1.CreateRoom](k)
			k.reply(id, &rookeryv1.RoomCreated{})
			if err := receive(t, done); err == nil || !strings.Contains(err.Error(), "RoomCreated") {
				t.Errorf("got %v for a result of another type", err)
			}
		})
	}
}

func TestFieldsOfLaterReleasesAreIgnored(t *testing.T) {
	c, k := newServer(t).dial(Options{JSON: true}, nil)
	done := call(t, c, &rookeryv1.Vote{}, nil)
	id, _ := expect[*rookeryv1.Vote](k)
	for _, frame := range []string{`{"novelty": {}}`, fmt.Sprintf(`{"reply": {"id": "%d", "novelty": {}}}`, id)} {
		check(t, k.conn.Write(t.Context(), websocket.MessageText, []byte(frame)))
	}
	succeed(t, done)
}

func TestCallsThatCannotBeSent(t *testing.T) {
	c, k := newServer(t).dial(Options{}, nil)
	for want, request := range map[string]proto.Message{
		"cannot hold":   &rookeryv1.Pong{},
		"cannot send":   &rookeryv1.Watch{},
		"TOO_LARGE":     &rookeryv1.Vote{Move: strings.Repeat("x", maxRequest)},
		"invalid UTF-8": &rookeryv1.Vote{Move: "\xff"},
	} {
		if err := c.Call(deadline(t), request, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	k.sync(c)
}

func TestResendsToALearnedNodeUnderTheSameID(t *testing.T) {
	first, second := newServer(t), newServer(t)
	c, k := first.dial(Options{}, &rookeryv1.Welcome{Urls: []string{first.url, second.url}})
	done := call(t, c, &rookeryv1.Vote{Move: "e2e4"}, nil)
	id, _ := expect[*rookeryv1.Vote](k)
	k.hangUp()

	k, hello := second.greet(nil)
	if hello.Token != "secret" || hello.Session != "first" {
		t.Errorf("came back with %v", hello)
	}
	again, vote := expect[*rookeryv1.Vote](k)
	if again != id || vote.Move != "e2e4" {
		t.Errorf("sent request %d again as %d: %v", id, again, vote)
	}
	k.reply(id, nil)
	succeed(t, done)
	if c.URL() != second.url {
		t.Errorf("URL() = %s, want %s", c.URL(), second.url)
	}
}

func TestGoesWhereALeavingNodeSendsIt(t *testing.T) {
	first, second := newServer(t), newServer(t)
	c, k := first.dial(Options{}, nil)
	done := call(t, c, &rookeryv1.Vote{}, nil)
	id, _ := expect[*rookeryv1.Vote](k)
	k.send(&rookeryv1.Leaving{Urls: []string{second.url}}, nil)

	k, _ = second.greet(nil)
	if again, _ := expect[*rookeryv1.Vote](k); again != id {
		t.Errorf("sent request %d again as %d", id, again)
	}
	k.reply(id, nil)
	succeed(t, done)
}

func TestPinnedClientKeepsToItsDialer(t *testing.T) {
	var dials atomic.Int32
	transport := &http.Transport{DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
		dials.Add(1)
		return new(net.Dialer).DialContext(ctx, network, address)
	}}
	first, second := newServer(t), newServer(t)
	options := Options{Pinned: true, HTTPClient: &http.Client{Transport: transport}}
	c, k := first.dial(options, &rookeryv1.Welcome{Urls: []string{second.url}})
	k.hangUp()
	k, _ = first.greet(nil)
	k.sync(c)
	if len(second.sockets) != 0 || dials.Load() != 2 {
		t.Errorf("%d sockets to the other node, %d dials", len(second.sockets), dials.Load())
	}
}

func TestRetriesWhenToldTo(t *testing.T) {
	c, k := newServer(t).dial(Options{}, nil)
	done := call(t, c, &rookeryv1.Vote{}, nil)
	id, _ := expect[*rookeryv1.Vote](k)
	for _, code := range []rookeryv1.Code{rookeryv1.Code_CODE_BUSY, rookeryv1.Code_CODE_RATE_LIMITED, rookeryv1.Code_CODE_UNAVAILABLE} {
		k.reply(id, code.Errorf("not now"))
		if again, _ := expect[*rookeryv1.Vote](k); again != id {
			t.Fatalf("retried request %d as %d", id, again)
		}
	}
	k.reply(id, nil)
	succeed(t, done)
}

func TestLeavesANodeThatIsCutOff(t *testing.T) {
	t.Parallel()
	first, second := newServer(t), newServer(t)
	c, k := first.dial(Options{}, &rookeryv1.Welcome{Urls: []string{second.url}})
	done := call(t, c, &rookeryv1.Vote{}, nil)
	id, _ := expect[*rookeryv1.Vote](k)
	time.Sleep(steadyAge) // as a node does, trying to reach the others
	k.reply(id, rookeryv1.Code_CODE_UNAVAILABLE.Errorf("no leader"))
	k, _ = second.greet(nil)
	expect[*rookeryv1.Vote](k)
	k.reply(id, nil)
	succeed(t, done)
}

func TestNoticesASilentServer(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	c, k := s.dial(Options{}, &rookeryv1.Welcome{HeartbeatMs: 1000})
	id, _ := expect[*rookeryv1.Ping](k)
	k.reply(id, &rookeryv1.Pong{})
	expect[*rookeryv1.Ping](k)
	k, _ = s.greet(nil)
	k.sync(c)
}

func TestNoticesSoonerAtATable(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	c, k := s.dial(Options{}, nil) // Its heartbeat is longer than the test's patience.
	go func() { _, _ = c.Watch(t.Context(), "table/t") }()
	expect[*rookeryv1.Watch](k)
	expect[*rookeryv1.Ping](k)
	k, _ = s.greet(nil)
	expect[*rookeryv1.Watch](k)
}

func TestRequestsInFlightAreLimited(t *testing.T) {
	c, k := newServer(t).dial(Options{}, nil)
	ctx, cancel := context.WithCancel(t.Context())
	abandoned := start(func() error { return c.Call(ctx, &rookeryv1.Vote{}, nil) })
	id, _ := expect[*rookeryv1.Vote](k)
	cancel()
	if err := receive(t, abandoned); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}

	const calls = 100
	var results []<-chan error
	for range calls {
		results = append(results, call(t, c, &rookeryv1.Vote{}, nil))
	}
	// The server answers only when the window is full.
	open := []uint64{id}
	for range calls {
		if len(open) == maxInFlight {
			if n := inFlight(c); n != maxInFlight {
				t.Fatalf("%d in flight while %v are open", n, open)
			}
			k.reply(open[0], nil)
			open = open[1:]
		}
		id, _ := expect[*rookeryv1.Vote](k)
		open = append(open, id)
	}
	for _, id := range open {
		k.reply(id, nil)
	}
	for _, done := range results {
		succeed(t, done)
	}
}

func inFlight(c *Client) (n int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, r := range c.requests {
		if r.inFlight {
			n++
		}
	}
	return n
}

func TestAbandonedCallIsNotResent(t *testing.T) {
	s := newServer(t)
	c, k := s.dial(Options{}, nil)
	ctx, cancel := context.WithCancel(t.Context())
	done := start(func() error { return c.Call(ctx, &rookeryv1.Vote{}, nil) })
	id, _ := expect[*rookeryv1.Vote](k)
	k.reply(id, rookeryv1.Code_CODE_BUSY.Errorf("not now"))
	expect[*rookeryv1.Vote](k)
	cancel()
	err := receive(t, done)
	if !errors.Is(err, context.Canceled) || !strings.Contains(err.Error(), "BUSY") || rookeryv1.CodeOf(err) != 0 {
		t.Errorf("got %v, want the context's error with the last answer as text", err)
	}
	k.hangUp()
	k, _ = s.greet(nil)
	k.sync(c)
}

func TestAsksABusyNodeAgainAndThenLeavesIt(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	c, k := s.dial(Options{}, nil)
	k.hangUp()
	k = s.accept()
	for range helloTries {
		id, _ := expect[*rookeryv1.Hello](k)
		k.reply(id, rookeryv1.Code_CODE_BUSY.Errorf("not now"))
	}
	if _, _, err := k.conn.Read(deadline(t)); err == nil {
		t.Fatal("the client went on asking")
	}
	k, _ = s.greet(nil)
	k.sync(c)
}

func TestRefusedTokenEndsTheClient(t *testing.T) {
	s := newServer(t)
	c, k := s.dial(Options{}, nil)
	done := call(t, c, &rookeryv1.Vote{}, nil)
	k.hangUp()
	for _, code := range []rookeryv1.Code{rookeryv1.Code_CODE_UNAVAILABLE, rookeryv1.Code_CODE_UNAUTHENTICATED} {
		k = s.accept()
		id, _ := expect[*rookeryv1.Hello](k)
		k.reply(id, code.Errorf("no"))
	}
	if err := receive(t, done); rookeryv1.CodeOf(err) != rookeryv1.Code_CODE_UNAUTHENTICATED {
		t.Errorf("got %v", err)
	}
}

func TestCloseEndsCallsAndStreams(t *testing.T) {
	c, k := newServer(t).dial(Options{}, nil)
	stream := watch(c, k)
	done := call(t, c, &rookeryv1.Vote{}, nil)
	expect[*rookeryv1.Vote](k)
	c.Close()
	_, fromStream := stream.Next(deadline(t))
	for _, err := range []error{receive(t, done), fromStream, c.Call(deadline(t), &rookeryv1.Ping{}, nil)} {
		if !errors.Is(err, ErrClosed) {
			t.Errorf("got %v, want ErrClosed", err)
		}
	}
}

func TestDialNamesWhatWentWrong(t *testing.T) {
	for _, urls := range [][]string{nil, {"127.0.0.1:8080"}, {"ftp://127.0.0.1"}} {
		if _, err := Dial(deadline(t), urls, Options{}); err == nil || !strings.Contains(err.Error(), "address") {
			t.Errorf("Dial(%q): %v", urls, err)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	tries := 0
	transport := &http.Transport{DialContext: func(context.Context, string, string) (net.Conn, error) {
		if tries++; tries == 3 {
			cancel()
		}
		return nil, errors.New("no cable")
	}}
	_, err := Dial(ctx, []string{"http://127.0.0.1"}, Options{HTTPClient: &http.Client{Transport: transport}})
	if !errors.Is(err, context.Canceled) || !strings.Contains(err.Error(), "ws://127.0.0.1/ws") || !strings.Contains(err.Error(), "no cable") {
		t.Errorf("got %v", err)
	}
}

func TestLearningNeverDropsTLS(t *testing.T) {
	var n nodes
	n.learn("wss://a.test/ws", []string{"ws://b.test/ws", "wss://c.test/ws", "nonsense"})
	if want := []string{"wss://c.test/ws"}; !slices.Equal(n.learned, want) {
		t.Errorf("learned %v, want %v", n.learned, want)
	}
}

func TestBackoffGrowsToALimit(t *testing.T) {
	for failures, ceiling := range map[int]time.Duration{0: 0, 1: firstPause, 3: 4 * firstPause, 1000: longestPause} {
		if pause := backoff(failures); pause < ceiling/2 || pause > ceiling {
			t.Errorf("backoff(%d) = %v, want %v to %v", failures, pause, ceiling/2, ceiling)
		}
	}
}
