// Package socket serves the WebSocket protocol: it accepts sockets, reads their
// requests, keeps them alive, and sends them away.
package socket

import (
	"context"
	"log/slog"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"
	"github.com/prometheus/client_golang/prometheus"
	"golang.org/x/time/rate"

	"example.com/rookery/gateway/internal/auth"
	"example.com/rookery/gateway/internal/codec"
	"example.com/rookery/gateway/internal/fanout"
	"example.com/rookery/gateway/internal/limits"
	"example.com/rookery/gateway/internal/proxy"
	"example.com/rookery/gateway/internal/routes"
	"example.com/rookery/gateway/internal/wire"
	"example.com/rookery/internal/clock"
	"example.com/rookery/internal/rawtcp"
	"example.com/rookery/internal/sched"
)

// outputLimit bounds the bytes that wait for all sockets together.
const outputLimit = 256 << 20

// Node is what sockets need to know of their node and its cluster.
type Node interface {
	// Open reports whether this node takes clients.
	Open() bool
	// URLs are the sockets to which a client may turn.
	URLs() []string
	// Sites are the addresses of all nodes, whose pages may connect.
	Sites() []string
}

// Config is what a Server needs.
type Config struct {
	Node      Node
	Clock     *clock.Clock
	Scheduler *sched.Scheduler
	Auth      *auth.Authenticator
	Router    *routes.Router
	Hub       *fanout.Hub
	Addresses *limits.Addresses
	Shedder   *limits.Shedder
	Log       *slog.Logger
	Metrics   prometheus.Registerer

	// These are as in gateway.Config.
	Proxies     proxy.Config
	Origins     []string
	Heartbeat   time.Duration
	RequestRate int
}

// env is what all of a server's sockets share.
type env struct {
	Config
	ctx     context.Context
	started time.Time
	metrics metrics
	open    registry
}

// Server is the http.Handler that opens sockets.
type Server struct {
	*env
	output wire.Budget
	poller rawtcp.Poller
	loops  sync.WaitGroup
	// draining admits one SendAway at a time. It is held while waiting, so it is no mutex.
	draining chan struct{}
	refusals [refusalKinds]rate.Sometimes
}

// NewServer starts a server. End ctx, and then call Close, to stop it.
func NewServer(ctx context.Context, c Config) *Server {
	srv := &Server{env: &env{Config: c, ctx: ctx, started: time.Now()}, draining: make(chan struct{}, 1)}
	srv.output.Size, srv.poller.Queue = outputLimit, c.Scheduler.Clients.Queue
	srv.metrics, srv.open.sockets = newMetrics(c.Metrics, &srv.output), map[*socket]struct{}{}
	for kind := range srv.refusals {
		srv.refusals[kind].Interval = refusalLogEvery
	}
	srv.loops.Go(srv.keepAlive)
	srv.loops.Go(srv.drainWhenClosed)
	return srv
}

// Close sends every client away, and waits for them and for the server's own goroutines.
func (srv *Server) Close() {
	srv.open.close()
	srv.SendAway()
	srv.loops.Wait()
	srv.poller.Close()
}

func (srv *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	subprotocols := []string{codec.Binary.Subprotocol(), codec.JSON.Subprotocol()}
	switch {
	case !offers(r, subprotocols):
		srv.logRefusal(r, noSubprotocol, "it offers no subprotocol of ours; a proxy must pass on Upgrade and Sec-WebSocket-Protocol")
		http.Error(w, "open a WebSocket with the subprotocol "+strings.Join(subprotocols, " or "), http.StatusBadRequest)
		return
	case !srv.Node.Open() || srv.ctx.Err() != nil:
		srv.logRefusal(r, outOfService, "this node is not in service")
		http.Error(w, "this node is not in service; try another", http.StatusServiceUnavailable)
		return
	}
	from, status, err := srv.Addresses.Enter(srv.Proxies.Client(r))
	if err != nil {
		srv.logRefusal(r, overLimit, err.Error())
		http.Error(w, err.Error(), status)
		return
	}
	if !srv.Shedder.AdmitSocket(from) {
		srv.Addresses.Leave(from)
		srv.logRefusal(r, overloaded, "this node is overloaded")
		limits.AnswerBusy(w)
		return
	}
	s := &socket{env: srv.env, from: from, barred: srv.Proxies.Barred(r), rate: rate.NewLimiter(rate.Limit(srv.RequestRate), 2*srv.RequestRate)}
	options := &websocket.AcceptOptions{
		Subprotocols:   subprotocols,
		OnPingReceived: func(context.Context, []byte) bool { return s.chargeControlFrame() },
		OnPongReceived: func(context.Context, []byte) { s.ponged() },
	}
	if r.Header.Get("Origin") != "" {
		options.OriginPatterns = srv.origins()
	}
	hijacker := &hijacker{wire.Hijacker{ResponseWriter: w, Budget: &srv.output, Poller: &srv.poller}, &s.input}
	if s.ws, err = websocket.Accept(hijacker, r, options); err != nil {
		srv.Addresses.Leave(from)
		srv.logRefusal(r, badHandshake, err.Error())
		return
	}
	s.conn, s.watcher.Hub, s.watcher.Sink = hijacker.Conn, srv.Hub, s
	if strings.EqualFold(s.ws.Subprotocol(), codec.JSON.Subprotocol()) {
		s.watcher.Encoding = codec.JSON
	}
	s.ws.SetReadLimit(-1) // readMessage has its own, and can tell the client why
	s.liveness.start(srv.uptime())
	srv.metrics.sockets.Inc()
	if !srv.open.add(s) {
		s.end()
		return
	}
	// Returning frees the request, and the HTTP server's goroutine and buffers.
	s.awaitFrame()
}

func offers(r *http.Request, subprotocols []string) bool {
	for offer := range strings.SplitSeq(strings.Join(r.Header.Values("Sec-WebSocket-Protocol"), ","), ",") {
		if slices.Contains(subprotocols, strings.ToLower(strings.TrimSpace(offer))) {
			return true
		}
	}
	return false
}

// origins admits the pages of every node, since a client moves between them.
func (srv *Server) origins() []string {
	patterns := slices.Clone(srv.Origins)
	for _, sibling := range srv.Node.Sites() {
		if u, err := url.Parse(sibling); err == nil {
			patterns = append(patterns, literal.Replace(u.Host))
		}
	}
	return patterns
}

// literal keeps the brackets of an IPv6 host from being read as a pattern.
var literal = strings.NewReplacer("[", `\[`, "]", `\]`)
