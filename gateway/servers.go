package gateway

import (
	"crypto/tls"
	"log/slog"
	"net"
	"net/http"
	"runtime"
	"time"

	"github.com/prometheus/client_golang/prometheus"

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

// socketsAllowed leaves a tenth of the process's files, for the lobbies and for
// the store, which could not go on without them.
func socketsAllowed() int { return admission.OpenFiles() / 10 * 9 }

// Server returns the server of the public listener.
func (g *Gateway) Server() *http.Server {
	lobby, allowed := admission.NewLobby(4096, 25), socketsAllowed()
	lobby.Spare = func() int { return allowed - g.addresses.count() }
	server := g.server(g.handler(), lobby)
	server.WriteTimeout = responseTime
	return server
}

// AdminServer returns the server of the admin listener, where an answer such as
// a backup may take any time. With no token, which suits only a listener on
// loopback, it asks for none.
func (g *Gateway) AdminServer(token string, metrics prometheus.Gatherer) *http.Server {
	return g.server(g.adminHandler(token, metrics), admission.NewLobby(256, 100))
}

func (g *Gateway) server(handler http.Handler, lobby *admission.Lobby) *http.Server {
	crowdedOut := g.metrics.shed.WithLabelValues("connection")
	return &http.Server{
		Handler: handler, MaxHeaderBytes: headerLimit,
		ReadHeaderTimeout: headerTime, ReadTimeout: requestTime, IdleTimeout: idleTime,
		ErrorLog: slog.NewLogLogger(g.config.Log.Handler(), slog.LevelWarn),
		ConnState: func(conn net.Conn, state http.ConnState) {
			// Closing TLS would wait to say goodbye, and this is the listener's one goroutine.
			if secured, ok := conn.(*tls.Conn); ok {
				conn = secured.NetConn()
			}
			switch state {
			case http.StateNew:
				if surplus := lobby.Enter(conn); surplus != nil {
					crowdedOut.Inc()
					surplus.Close()
				}
				// Or a crowd that arrives together would all be runnable ahead of Raft.
				runtime.Gosched()
			case http.StateHijacked, http.StateClosed:
				lobby.Leave(conn)
			}
		},
	}
}
