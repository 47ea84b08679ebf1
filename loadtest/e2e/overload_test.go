//go:build unix

package e2e

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"

	"example.com/rookery/loadtest/internal/worker"
	"example.com/rookery/loadtest/local"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

// One node, since on a machine that other tests keep busy an election among three would prove nothing.
func TestLoadPastCapacity(t *testing.T) {
	t.Parallel()
	expectSome(t, loadTest(t, "overload --nodes 1 --clients 300 --tables 3 --duration 2s"), "busy")
	expectSome(t, loadTest(t, "reconnect --nodes 1 --clients 100 --duration 1s"), "storms", "all_back_ms")
}

// lout is a client that behaves badly, from a loopback address of its own.
type lout struct {
	*testing.T
	node *local.Node
}

const handshake = "GET /ws HTTP/1.1\r\nHost: node\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n" +
	"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Protocol: rookery.v1.json\r\n\r\n"

func TestOneBadClientDisturbsNoOther(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("needs more loopback addresses than 127.0.0.1")
	}
	t.Parallel()
	c := newCluster(t, 1, "--request-rate", "50", "--create-rate", "30", "--sockets-per-address", "50")
	n := c.Nodes()[0]
	g := c.newGame(t, time.Hour)
	spectator := g.watch(t, only(t, n))
	for name, misbehave := range map[string]func(lout){
		"a flood":                     lout.flood,
		"endless tables":              lout.makeTables,
		"endless subscriptions":       lout.subscribe,
		"an endless message":          lout.sendFragments,
		"half-open sockets":           lout.holdSockets,
		"connections that never ask":  func(l lout) { l.holdConnections(n.Listen, 4096) },
		"the same at the admin port":  func(l lout) { l.holdConnections(n.Admin, 256) },
		"and at the cluster port":     func(l lout) { l.holdConnections(n.Peer, 1024) },
		"uploads that never finish":   lout.holdUploads,
		"sizes far beyond any limits": lout.claimSizes,
	} {
		// What the lout holds stays open until its test ends.
		t.Run(name, func(t *testing.T) {
			done := make(chan struct{})
			var playing sync.WaitGroup
			playing.Go(func() { playUntil(t, g, done) })
			func() {
				defer playing.Wait()
				defer close(done)
				misbehave(lout{t, n})
			}()
			newGame(t, only(t, n), only(t, n), time.Hour).play(t, 1)
			status(t, n)
			g.play(t, 1)
		})
	}
	until(t, spectator, atPly(g.acked.Load()))
	g.verify(t, only(t, n))
}

func playUntil(t *testing.T, g *game, done <-chan struct{}) {
	for {
		if err := g.move(deadline(t)); err != nil {
			t.Error(err)
			return
		}
		select {
		case <-done:
			return
		case <-time.After(200 * time.Millisecond):
		}
	}
}

// send opens a connection and writes to it. The node may have closed it by then.
func (l lout) send(address, text string) net.Conn {
	l.Helper()
	conn, err := (&net.Dialer{LocalAddr: &net.TCPAddr{IP: net.IPv4(127, 0, 0, 2)}}).DialContext(l.Context(), "tcp", address)
	check(l.T, err)
	l.Cleanup(func() { conn.Close() })
	check(l.T, conn.SetDeadline(time.Now().Add(patience)))
	_, _ = io.WriteString(conn, text)
	return conn
}

func (l lout) status(conn net.Conn) int {
	l.Helper()
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	check(l.T, err)
	return response.StatusCode
}

func (l lout) socket() typist {
	l.Helper()
	from := &http.Client{Transport: &worker.Line{Number: 4000}}
	conn, _, err := websocket.Dial(deadline(l.T), l.node.URL(), &websocket.DialOptions{HTTPClient: from, Subprotocols: []string{"rookery.v1.json"}})
	check(l.T, err)
	l.Cleanup(func() { _ = conn.CloseNow() })
	return typist{conn, l.T}.greeted()
}

func (l lout) dropped(cause string) {
	l.Helper()
	eventually(l.T, func() error {
		page, err := l.node.Get(deadline(l.T), "/metrics")
		if err == nil && !strings.Contains(page, fmt.Sprintf("rookery_sockets_dropped_total{cause=%q}", cause)) {
			err = fmt.Errorf("no socket was dropped as %q", cause)
		}
		return err
	})
}

// flood never reads, either, and goes on until the node hangs up.
func (l lout) flood() {
	c, ctx := l.socket(), deadline(l.T)
	var hungUp error
	for id := 2; hungUp == nil; id++ {
		hungUp = c.Write(ctx, websocket.MessageText, fmt.Appendf(nil, `{"id":%d,"listTables":{}}`, id))
	}
	check(l.T, ctx.Err())
}

func (l lout) makeTables() {
	c := l.socket()
	for id := 2; id < 200; id++ {
		if c.send(`{"id":%d,"createTable":{}}`, id); c.says(`seated|tables and rooms a minute`) != "seated" {
			return
		}
	}
	l.Error("there is no end to its tables")
}

// subscribe watches what does not exist, which must leave nothing behind.
func (l lout) subscribe() {
	c := l.socket()
	for id := 2; id < 100; id++ {
		c.send(`{"id":%d,"watch":{"stream":"room/none%[1]d"}}`, id)
		c.says(`CODE_NOT_FOUND`)
	}
	eventually(l.T, func() error {
		if rooms := metric(l.T, l.node, `rookery_actors{kind="room"}`); rooms > 50 {
			return fmt.Errorf("%v rooms are in memory", rooms)
		}
		return nil
	})
}

func (l lout) sendFragments() {
	const opening, empty = "\x01\x80mask", "\x00\x80mask"
	conn := l.send(l.node.Listen, handshake)
	if status := l.status(conn); status != http.StatusSwitchingProtocols {
		l.Fatal("the handshake got", status)
	}
	_, _ = io.WriteString(conn, opening+strings.Repeat(empty, 10_000))
	l.dropped("endless")
}

// holdSockets says no hello, and sends half a frame.
func (l lout) holdSockets() {
	var conns []net.Conn
	for range 100 {
		conns = append(conns, l.send(l.node.Listen, handshake+"\x81\xfe"))
	}
	refused := 0
	for _, conn := range conns {
		if l.status(conn) == http.StatusTooManyRequests {
			refused++
		} else if _, err := io.Copy(io.Discard, conn); errors.Is(err, os.ErrDeadlineExceeded) {
			l.Fatal("a silent socket stayed open")
		}
	}
	if refused == 0 {
		l.Error("it had more sockets than an address may")
	}
}

// holdConnections opens more than a lobby takes. Were there no lobby, the last
// would outlast the first, which waits out a timeout.
func (l lout) holdConnections(address string, lobby int) {
	closed := make(chan int, 2*lobby)
	for i := range 2 * lobby {
		conn := l.send(address, "")
		go func() {
			_, _ = io.Copy(io.Discard, conn)
			closed <- i
		}()
		if len(closed) > 0 {
			break
		}
	}
	if first := await(l.T, "a connection to be closed", closed); first < 8 {
		l.Errorf("connection %d was the first to be closed, so none was turned away", first)
	}
}

func (l lout) holdUploads() {
	const header = "POST /pgn HTTP/1.1\r\nHost: node\r\nExpect: 100-continue\r\nContent-Length: 1000\r\n\r\n"
	for held := 0; l.status(l.send(l.node.Listen, header)) == http.StatusContinue; {
		if held++; held > 16 {
			l.Fatal("it holds more than half of the node's uploads")
		}
	}
	// Another's file is still read.
	if status := post(deadline(l.T), l.T, "http://"+l.node.Listen+"/pgn", []byte("1. e4 *")); status != http.StatusOK {
		l.Error("another's upload got", status)
	}
}

func post(ctx context.Context, t *testing.T, url string, body []byte) int {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(body))
	check(t, err)
	response, err := http.DefaultClient.Do(request)
	check(t, err)
	response.Body.Close()
	return response.StatusCode
}

// claimSizes announces far more than it sends, so only a node that waits for none of it answers.
func (l lout) claimSizes() {
	const huge = "Content-Length: 9000000000\r\n\r\n"
	for _, c := range []struct {
		address, request string
		status           int
	}{
		{l.node.Listen, "POST /pgn HTTP/1.1\r\nHost: node\r\n" + huge, http.StatusRequestEntityTooLarge},
		{l.node.Listen, "GET / HTTP/1.1\r\nHost: " + strings.Repeat("x", 32<<10), http.StatusRequestHeaderFieldsTooLarge},
	} {
		if status := l.status(l.send(c.address, c.request)); status != c.status {
			l.Errorf("%.30q got %d, want %d", c.request, status, c.status)
		}
	}
	conn := l.send(l.node.Listen, handshake+"\x81\xff\x7f\xff\xff\xff\xff\xff\xff\xffmask"+strings.Repeat(" ", 17<<10)+"\x88\x80mask")
	for heard, lines := "", bufio.NewReader(conn); !strings.Contains(heard, rookeryv1.Code_CODE_TOO_LARGE.String()); {
		var err error
		heard, err = lines.ReadString('}')
		check(l.T, err)
	}
}
