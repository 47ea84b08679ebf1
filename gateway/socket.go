package gateway

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"

	"example.com/rookery/gateway/internal/wire"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

const (
	// requestLimit is the size of the largest request, in bytes.
	requestLimit = 16 << 10
	// inFlightLimit is how many of a socket's requests may be unanswered.
	inFlightLimit = 16
	// floodLimit is how far a socket may run over its rate before it is closed.
	floodLimit = 1000
)

// socket is one client's connection. At most one goroutine at a time reads it.
type socket struct {
	gateway *Gateway
	ws      *websocket.Conn
	conn    *wire.Conn
	intake  intake
	json    bool
	address *address
	pulse   pulse
	// barred is why the client may not play other people from where it is, if so.
	barred *rookeryv1.Error

	rate     *rate.Limiter
	excess   int
	inFlight atomic.Int32
	// session is set by Hello.
	session atomic.Pointer[session]
	revoked atomic.Bool

	mu      sync.Mutex
	watches []*watch // few, and a map would be a tenth of the socket
}

func (g *Gateway) accept(w http.ResponseWriter, r *http.Request) {
	offered := strings.Join(r.Header.Values("Sec-WebSocket-Protocol"), ",")
	switch {
	case !offers(offered, protoProtocol) && !offers(offered, jsonProtocol):
		http.Error(w, fmt.Sprintf("open a WebSocket with the subprotocol %s or %s", protoProtocol, jsonProtocol), http.StatusBadRequest)
		return
	case !g.node.Open() || g.ctx.Err() != nil:
		http.Error(w, "this node is not in service; try another", http.StatusServiceUnavailable)
		return
	}
	from, status, err := g.addresses.enter(g.addresses.keyOf(r))
	if err != nil {
		http.Error(w, err.Error(), status)
		return
	}
	if !g.door.admitsSocket(from) {
		g.addresses.leave(from)
		answerBusy(w)
		return
	}
	s := &socket{gateway: g, address: from, rate: rate.NewLimiter(rate.Limit(g.config.RequestRate), 2*g.config.RequestRate)}
	s.barred = g.config.Proxies.bars(r)
	options := &websocket.AcceptOptions{
		Subprotocols:   []string{protoProtocol, jsonProtocol},
		OnPingReceived: func(context.Context, []byte) bool { return s.controlFrame() },
		OnPongReceived: func(context.Context, []byte) { s.ponged() },
	}
	if r.Header.Get("Origin") != "" {
		options.OriginPatterns = g.origins()
	}
	hijacker := &hijacker{wire.Hijacker{ResponseWriter: w, Budget: &g.output, Poller: g.poller}, &s.intake}
	if s.ws, err = websocket.Accept(hijacker, r, options); err != nil {
		g.addresses.leave(from)
		return
	}
	s.conn, s.json = hijacker.Conn, strings.EqualFold(s.ws.Subprotocol(), jsonProtocol)
	s.ws.SetReadLimit(-1) // next has its own, and can say why
	s.pulse.start()
	g.mu.Lock()
	g.sockets[s] = struct{}{}
	g.mu.Unlock()
	g.metrics.sockets.Inc()
	// Returning frees the request, and the HTTP server's goroutine and buffers.
	s.await()
}

func offers(list, protocol string) bool {
	for offer := range strings.SplitSeq(list, ",") {
		if strings.EqualFold(strings.TrimSpace(offer), protocol) {
			return true
		}
	}
	return false
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// await leaves the socket until there is something to read. Most sockets are
// waiting most of the time, and need not keep the stack that their last request grew.
func (s *socket) await() {
	s.intake.left = intakeLimit
	s.conn.Next(s.serve)
}

// serve takes one frame, so that busy sockets take turns.
func (s *socket) serve() {
	switch s.conn.Look() {
	case wire.Pong:
		s.ponged()
		s.await()
	case wire.Control:
		go s.take() // It may wait for hours, which is not for one of the crew.
	case wire.Message:
		s.take()
	}
}

func (s *socket) take() {
	if s.next() {
		s.await()
	} else {
		s.end()
	}
}

func (s *socket) end() {
	g := s.gateway
	if s.intake.left <= 0 {
		g.metrics.dropped.WithLabelValues("endless").Inc()
	}
	_ = s.ws.CloseNow()
	s.unwatchAll()
	g.mu.Lock()
	delete(g.sockets, s)
	g.mu.Unlock()
	g.addresses.leave(s.address)
	g.metrics.sockets.Dec()
}

// next handles one message, and reports whether there can be more.
func (s *socket) next() bool {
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
	s.pulse.heard()
	if buffer.Len() > requestLimit {
		s.fail(0, rookeryv1.Code_CODE_TOO_LARGE.Errorf("a request may have %d bytes at most", requestLimit))
		return s.dismiss(websocket.StatusMessageTooBig, "too_large", "the request was too large")
	}
	allowed := s.allow()
	if s.excess > floodLimit {
		return s.dismiss(websocket.StatusPolicyViolation, "flood", "too many requests over the rate limit")
	}
	request, err := decode(s.json, kind, buffer.Bytes())
	switch {
	case err != nil:
		s.fail(request.GetId(), err)
	case !allowed:
		s.fail(request.Id, rookeryv1.Code_CODE_RATE_LIMITED.Errorf("a socket may make %d requests a second", s.gateway.config.RequestRate))
	default:
		s.handle(request)
	}
	return true
}

func (s *socket) allow() bool {
	allowed := s.rate.Allow()
	if allowed {
		s.excess = max(0, s.excess-floodLimit/50)
	} else {
		s.excess++
	}
	return allowed
}

// controlFrame charges an unasked ping or pong like a request.
func (s *socket) controlFrame() bool {
	s.intake.left += controlFrameSize
	allowed := s.allow()
	if s.excess > floodLimit {
		s.conn.Close()
	}
	return allowed
}

func (s *socket) ponged() {
	if !s.pulse.ponged() {
		s.controlFrame()
	}
}

// sendAway closes the socket from outside its reader. A client that does not
// answer is not waited for.
func (s *socket) sendAway(code websocket.StatusCode, reason string) {
	s.write(wire.Close(uint16(code), reason))
	time.AfterFunc(time.Second, func() { s.conn.Close() })
}

// dismiss closes the socket from its reader.
func (s *socket) dismiss(code websocket.StatusCode, cause, reason string) (more bool) {
	s.gateway.metrics.dropped.WithLabelValues(cause).Inc()
	s.intake.left = math.MaxInt / 2 // It has a few seconds to reach the client's goodbye.
	_ = s.ws.Close(code, reason)
	return false
}

func (s *socket) write(frames []byte) {
	if _, err := s.conn.Write(frames); errors.Is(err, wire.ErrBehind) {
		s.gateway.metrics.dropped.WithLabelValues("behind").Inc()
	}
}
