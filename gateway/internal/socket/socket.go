package socket

import (
	"bytes"
	"context"
	"errors"
	"io"
	"sync"
	"sync/atomic"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"

	"example.com/rookery/gateway/internal/auth"
	"example.com/rookery/gateway/internal/fanout"
	"example.com/rookery/gateway/internal/limits"
	"example.com/rookery/gateway/internal/wire"
	"example.com/rookery/protos/oneof"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	// requestLimit is the size of the largest request, in bytes.
	requestLimit = 16 << 10
	// floodLimit is how far a socket may run over its rate before it is closed.
	floodLimit = 1000
)

// socket is one client's connection. At most one goroutine at a time reads it,
// and that is called its reader.
type socket struct {
	*env
	ws       *websocket.Conn
	conn     *wire.Conn
	input    limitedConn
	from     *limits.Address
	liveness liveness
	watcher  fanout.Watcher
	// barred is why the client may not play other people from where it is, if so.
	barred *pb.Error

	rate     *rate.Limiter
	excess   int // grows with each request over the rate
	refusals limits.Refusals
	lastMove timedMove
	inFlight atomic.Int32
	// session is set by Hello.
	session atomic.Pointer[auth.Session]
	revoked atomic.Bool
	// closing is set once the socket is being closed, or has ended.
	closing atomic.Pointer[closing]
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// awaitFrame gives up the goroutine until there is something to read. Most sockets
// are idle most of the time, and need not keep the stack that their last request grew.
func (s *socket) awaitFrame() {
	s.input.left = framedLimit
	s.conn.Next(s.onReadable)
}

// onReadable keeps out of the run queue what may wait: for the rest of a frame, or for a Hello's check.
func (s *socket) onReadable() {
	if s.session.Load() != nil && s.conn.Arrived() {
		s.readFrame()
	} else {
		s.Scheduler.Go(s.readFrame)
	}
}

// readFrame takes only one frame, so that a busy socket cannot starve the others.
func (s *socket) readFrame() {
	switch s.conn.Classify() {
	case wire.Pong:
		s.ponged()
		s.awaitFrame()
	case wire.Control:
		go s.read() // The next message may be hours away, too long to hold a worker.
	case wire.Message:
		s.read()
	}
}

func (s *socket) read() {
	if s.readMessage() {
		s.awaitFrame()
	} else {
		s.end()
	}
}

// readMessage handles one message, and reports whether there can be more.
func (s *socket) readMessage() bool {
	// A context that can end would cost a timer for each read. The heartbeat
	// closes the connection instead.
	kind, message, err := s.ws.Reader(context.Background())
	if err != nil {
		return false
	}
	buffer := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(buffer)
	buffer.Reset()
	if _, err := buffer.ReadFrom(io.LimitReader(message, requestLimit+1)); err != nil {
		return false
	}
	s.liveness.heard(s.uptime())
	if buffer.Len() > requestLimit {
		s.respond(0, nil, pb.Code_CODE_TOO_LARGE.Errorf("a request may have %d bytes at most", requestLimit))
		s.drop(websocket.StatusMessageTooBig, "too_large", "the request was too large")
		return false
	}
	allowed := s.charge()
	if s.excess > floodLimit {
		s.drop(websocket.StatusPolicyViolation, "flood", "too many requests over the rate limit")
		return false
	}
	request, err := s.watcher.Encoding.Decode(kind, buffer.Bytes())
	switch {
	case err != nil:
		s.respond(request.GetId(), nil, err)
	case !allowed:
		s.respond(request.Id, nil, pb.Code_CODE_RATE_LIMITED.Errorf("a socket may make %d requests a second", s.RequestRate))
	default:
		s.handle(request.Id, oneof.Get(request))
	}
	return true
}

// charge counts a request, and reports whether it is within the socket's rate.
func (s *socket) charge() bool {
	allowed := s.rate.Allow()
	if allowed {
		s.excess = max(0, s.excess-floodLimit/50)
	} else {
		s.excess++
	}
	return allowed
}

// chargeControlFrame counts an unsolicited ping or pong as a request.
func (s *socket) chargeControlFrame() bool {
	s.input.left += controlFrameSize
	allowed := s.charge()
	if s.excess > floodLimit {
		s.conn.Close()
	}
	return allowed
}

// Send implements fanout.Sink.
func (s *socket) Send(messages []byte) {
	if _, err := s.conn.Write(messages); errors.Is(err, wire.ErrBehind) {
		s.metrics.dropped.WithLabelValues("behind").Inc()
	}
}

// Hold implements fanout.Sink.
func (s *socket) Hold(messages []byte) { s.conn.Hold(messages) }
