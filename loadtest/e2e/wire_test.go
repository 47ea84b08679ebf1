//go:build unix

package e2e

import (
	"context"
	"net"
	"sync/atomic"
	"testing"

	"github.com/coder/websocket"
	"google.golang.org/protobuf/proto"

	"example.com/rookery/loadtest/local"
	"example.com/rookery/protos/oneof"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

// socket speaks the protocol with none of the client's healing.
type socket struct {
	conn    *websocket.Conn
	frames  chan *rookeryv1.Frame
	welcome *rookeryv1.Welcome
}

func openSocket(t *testing.T, n *local.Node, hello *rookeryv1.Hello) *socket {
	t.Helper()
	s := connectSocket(t, n)
	reply := s.ask(t, 1, hello)
	if s.welcome = reply.GetWelcome(); s.welcome == nil {
		t.Fatalf("%s answered Hello with %v", n.Name, reply)
	}
	return s
}

// connectSocket says no Hello.
func connectSocket(t *testing.T, n *local.Node) *socket {
	t.Helper()
	conn, _, err := websocket.Dial(deadline(t), n.URL(), &websocket.DialOptions{Subprotocols: []string{"rookery.v1.proto"}})
	check(t, err)
	s := &socket{conn: conn, frames: make(chan *rookeryv1.Frame, 1024)}
	t.Cleanup(s.close)
	go func() { // Reading also answers the server's pings.
		defer close(s.frames)
		for {
			frame := new(rookeryv1.Frame)
			if _, data, err := conn.Read(context.Background()); err != nil || proto.Unmarshal(data, frame) != nil {
				return
			}
			s.frames <- frame
		}
	}()
	return s
}

func (s *socket) close() { _ = s.conn.CloseNow() }

func (s *socket) send(t *testing.T, id uint64, call proto.Message) {
	t.Helper()
	request := &rookeryv1.Request{Id: id}
	check(t, oneof.Set(request, call))
	data, err := proto.Marshal(request)
	check(t, err)
	check(t, s.conn.Write(deadline(t), websocket.MessageBinary, data))
}

// next returns the next frame that holds a T, skipping others.
func next[T proto.Message](t *testing.T, s *socket) T {
	t.Helper()
	for {
		frame := await(t, "a frame", s.frames)
		if frame == nil {
			t.Fatal("the socket closed")
		}
		if body, ok := oneof.Get(frame).(T); ok {
			return body
		}
	}
}

func (s *socket) ask(t *testing.T, id uint64, call proto.Message) *rookeryv1.Reply {
	t.Helper()
	s.send(t, id, call)
	return next[*rookeryv1.Reply](t, s)
}

// wire is a loopback proxy for one socket, which can lose what is sent on it.
type wire struct {
	url string
	// deaf loses what the server sends. Cut loses everything, hang-ups too.
	deaf, cut              atomic.Bool
	clientLeft, serverLeft chan struct{}
}

func newWire(t *testing.T, n *local.Node) *wire {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	t.Cleanup(func() { listener.Close() })
	w := &wire{url: "ws://" + listener.Addr().String() + "/ws", clientLeft: make(chan struct{}), serverLeft: make(chan struct{})}
	go func() {
		near, err := listener.Accept()
		if listener.Close(); err != nil {
			return
		}
		defer near.Close()
		far, err := net.Dial("tcp", n.Listen)
		if err != nil {
			return
		}
		defer far.Close()
		go w.carry(near, far, w.clientLeft, w.cut.Load)
		go w.carry(far, near, w.serverLeft, func() bool { return w.cut.Load() || w.deaf.Load() })
		<-t.Context().Done()
	}()
	return w
}

func (w *wire) carry(from, to net.Conn, left chan struct{}, lose func() bool) {
	defer close(left)
	for buffer := make([]byte, 4096); ; {
		size, err := from.Read(buffer)
		if !lose() {
			_, _ = to.Write(buffer[:size]) // The other direction sees the same failure.
		}
		if err != nil {
			if !w.cut.Load() {
				to.Close()
			}
			return
		}
	}
}
