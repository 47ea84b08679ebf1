package gateway

import (
	"context"
	"crypto/tls"
	"log/slog"
	"net"
	"net/http"
	"net/http/pprof"
	"net/url"
	"runtime"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"example.com/rookery/gateway/console"
	"example.com/rookery/gateway/internal/admin"
	"example.com/rookery/gateway/internal/httpapi"
	"example.com/rookery/gateway/internal/proxy"
	"example.com/rookery/gateway/web"
	"example.com/rookery/internal/admission"
)

const (
	headerLimit = 16 << 10
	// headerTime and requestTime are for a request to arrive, and responseTime for
	// it to be answered too. None applies to a WebSocket once it is open.
	headerTime   = 10 * time.Second
	requestTime  = 30 * time.Second
	responseTime = 2 * time.Minute
	idleTime     = time.Minute
)

// socketsAllowed leaves a tenth of the process's files, for connections that are
// not yet sockets, and for the store, which fails without them.
func socketsAllowed() int { return admission.OpenFiles() / 10 * 9 }

// Server returns the server of the public listener.
func (g *Gateway) Server() *http.Server {
	lobby, allowed := admission.NewLobby(4096, 25), socketsAllowed()
	lobby.Spare = func() int { return allowed - g.addresses.Sockets() }
	mux := http.NewServeMux()
	mux.Handle("GET /ws", g.sockets)
	if public, err := url.Parse(g.config.SocketURL); err == nil && public.Path != "" && public.Path != "/ws" {
		mux.Handle("GET "+public.EscapedPath(), g.sockets)
	}
	mux.Handle("POST /pgn", &httpapi.Upload{
		Router: g.router, Addresses: g.addresses, Shedder: g.shedder, Proxies: proxy.Config(g.config.Proxies), Log: g.config.Log,
	})
	g.lichess.Handle(mux)
	// These are never shed: a page that cannot read its cookie becomes a new guest.
	mux.HandleFunc("GET "+web.SignInPath, web.SignIn)
	mux.HandleFunc("PUT "+web.SignInPath, web.SignIn)
	mux.Handle("GET /", g.shedder.GuardPages(web.Handler(g.node.Sites, g.config.WebStockfish, g.config.Site)))
	httpapi.HandleProbes(mux, g.node.Ready)
	server := g.server(mux, lobby)
	server.WriteTimeout = responseTime
	return server
}

// AdminServer returns the server of the admin listener, where an answer such as
// a backup may take any time. With no token, which suits only a listener on
// loopback, it asks for none.
func (g *Gateway) AdminServer(token string, metrics prometheus.Gatherer) *http.Server {
	mux := http.NewServeMux()
	admin.Handle(mux, admin.Config{Cluster: g.node.admin, Keys: g.node.keys, Disk: g.node, Actors: g.actors, Entropy: g.node.Entropy(), Log: g.adminLog}, token)
	console.Handle(mux)
	httpapi.HandleProbes(mux, g.node.Ready)
	mux.Handle("GET /metrics", promhttp.HandlerFor(metrics, promhttp.HandlerOpts{}))
	mux.Handle("GET /debug/pprof/", Guarded(http.HandlerFunc(pprof.Index), token))
	mux.Handle("GET /debug/pprof/profile", Guarded(http.HandlerFunc(pprof.Profile), token))
	return g.server(mux, admission.NewLobby(256, 100))
}

// Guarded admits only those who have the admin token, and no page of another origin.
func Guarded(next http.Handler, token string) http.Handler { return admin.Guard(next, token) }

func (g *Gateway) server(handler http.Handler, lobby *admission.Lobby) *http.Server {
	return &http.Server{
		Handler: handler, MaxHeaderBytes: headerLimit,
		ReadHeaderTimeout: headerTime, ReadTimeout: requestTime, IdleTimeout: idleTime,
		ErrorLog: slog.NewLogLogger(g.config.Log.Handler(), slog.LevelWarn),
		ConnContext: func(ctx context.Context, conn net.Conn) context.Context {
			return context.WithValue(ctx, lobbyExit{}, func() { lobby.Leave(underTLS(conn)) })
		},
		ConnState: func(conn net.Conn, state http.ConnState) {
			// Closing a TLS connection can block on its closing alert, and this is the accept loop.
			conn = underTLS(conn)
			switch state {
			case http.StateNew:
				if surplus := lobby.Enter(conn); surplus != nil {
					g.shedder.DropConnection(surplus)
				}
				// Yield, or a crowd that arrives together would all be runnable ahead of Raft.
				runtime.Gosched()
			case http.StateIdle: // It may have left for the length of a stream.
				if surplus := lobby.Enter(conn); surplus != nil {
					g.shedder.DropConnection(surplus)
				}
			case http.StateHijacked, http.StateClosed:
				lobby.Leave(conn)
			}
		},
	}
}

func underTLS(conn net.Conn) net.Conn {
	if secured, ok := conn.(*tls.Conn); ok {
		return secured.NetConn()
	}
	return conn
}

// lobbyExit is the key of a function in each connection's context.
type lobbyExit struct{}

// leaveLobby keeps a request's connection from being dropped to make room for new
// ones, until it is next idle.
func leaveLobby(r *http.Request) {
	if leave, ok := r.Context().Value(lobbyExit{}).(func()); ok {
		leave()
	}
}
