package client

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

const (
	// maxFrame is far above the snapshot of the longest game.
	maxFrame = 16 << 20
	// steadyAge is how long a socket must last to count as a success.
	steadyAge        = time.Second
	defaultHeartbeat = 10 * time.Second
	// hurriedHeartbeat is for a client at a table, where others wait for it.
	hurriedHeartbeat = 3 * time.Second
)

// encoding is one of the protocol's two forms.
type encoding struct {
	subprotocol string
	kind        websocket.MessageType
	marshal     func(proto.Message) ([]byte, error)
	unmarshal   func([]byte, proto.Message) error
}

var (
	binaryEncoding = &encoding{"rookery.v1.proto", websocket.MessageBinary, proto.Marshal, proto.Unmarshal}
	jsonEncoding   = &encoding{
		"rookery.v1.json", websocket.MessageText, protojson.Marshal,
		protojson.UnmarshalOptions{DiscardUnknown: true}.Unmarshal,
	}
)

func (o Options) encoding() *encoding {
	if o.JSON {
		return jsonEncoding
	}
	return binaryEncoding
}

// link is one socket. Its reads and writes take no context, which would cost a
// timer each; the heartbeat ends them by closing the socket.
type link struct {
	url      string
	conn     *websocket.Conn
	encoding *encoding
	shared   *Broadcasts
	opened   time.Time
	heard    atomic.Int64 // the link's age at its last frame

	mu        sync.Mutex
	heartbeat *time.Timer
}

func open(ctx context.Context, address string, options Options) (*link, error) {
	enc := options.encoding()
	conn, _, err := websocket.Dial(ctx, address, &websocket.DialOptions{
		HTTPClient:   options.HTTPClient,
		Subprotocols: []string{enc.subprotocol},
	})
	if err != nil {
		return nil, err
	}
	conn.SetReadLimit(maxFrame)
	l := &link{url: address, conn: conn, encoding: enc, shared: options.Broadcasts, opened: time.Now()}
	if conn.Subprotocol() != enc.subprotocol {
		l.close()
		return nil, fmt.Errorf("the server does not speak %s", enc.subprotocol)
	}
	return l, nil
}

func (l *link) hello(ctx context.Context, hello *rookeryv1.Request) (*rookeryv1.Welcome, error) {
	data, err := l.encoding.marshal(hello)
	if err != nil {
		return nil, rookeryv1.Code_CODE_INVALID.Errorf("the token: %v", err)
	}
	stop := context.AfterFunc(ctx, l.close)
	l.write(data)
	frame, err := l.read()
	switch reply := frame.GetReply(); {
	case !stop():
		return nil, fmt.Errorf("waiting for Welcome: %w", ctx.Err())
	case err != nil:
		return nil, err
	case reply.GetError() != nil:
		return nil, reply.GetError()
	case reply.GetWelcome() == nil:
		return nil, errors.New("the server did not answer Hello with Welcome")
	default:
		return reply.GetWelcome(), nil
	}
}

func (l *link) read() (*rookeryv1.Frame, error) {
	_, message, err := l.conn.Reader(context.Background())
	if err != nil {
		return nil, err
	}
	data := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(data)
	data.Reset()
	if _, err := data.ReadFrom(message); err != nil {
		return nil, err
	}
	l.heard.Store(int64(l.age()))
	return l.shared.decode(l.encoding, data.Bytes())
}

// write closes the socket if it fails, and so the reader finds out.
func (l *link) write(data []byte) {
	if l.conn.Write(context.Background(), l.encoding.kind, data) != nil {
		l.close()
	}
}

// keepAlive pings after one heartbeat of silence, and hangs up after another.
// While hurried is true, a heartbeat is at most hurriedHeartbeat.
func (l *link) keepAlive(heartbeat time.Duration, hurried func() bool, ping func()) {
	heartbeat = cmp.Or(heartbeat, defaultHeartbeat)
	short := min(heartbeat, hurriedHeartbeat)
	var pinged time.Duration // the link's age at its last ping
	l.mu.Lock()
	defer l.mu.Unlock()
	l.heartbeat = time.AfterFunc(short, func() {
		patience := heartbeat
		if hurried() {
			patience = short
		}
		l.mu.Lock()
		now, heard := l.age(), time.Duration(l.heard.Load())
		then := func() {}
		switch left := max(heard, pinged) + patience - now; {
		case l.heartbeat == nil:
		case left > 0:
			l.heartbeat.Reset(min(left, short))
		case heard < pinged:
			then = l.close
		default:
			// The timer is set first, since the write may block.
			l.heartbeat.Reset(short)
			pinged, then = now, ping
		}
		l.mu.Unlock()
		then()
	})
}

func (l *link) age() time.Duration { return time.Since(l.opened) }

func (l *link) steady() bool { return l.age() >= steadyAge }

func (l *link) close() {
	l.mu.Lock()
	if l.heartbeat != nil {
		l.heartbeat.Stop()
		l.heartbeat = nil
	}
	l.mu.Unlock()
	_ = l.conn.CloseNow() // It fails only if the socket is closed already.
}
