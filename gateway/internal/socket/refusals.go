package socket

import (
	"fmt"
	"net/http"
	"time"
)

// A refusalKind is a cause of refused handshakes. Each has its own share of the
// log, so that a flood of one hides no other.
type refusalKind int

const (
	noSubprotocol refusalKind = iota
	outOfService
	overLimit
	overloaded
	badHandshake // which includes an origin that is not allowed
	refusalKinds
)

const refusalLogEvery = 10 * time.Second

// logRefusal tells the operator why a handshake failed, which a browser does not tell its page.
func (srv *Server) logRefusal(r *http.Request, kind refusalKind, why string) {
	srv.refusals[kind].Do(func() {
		details := []any{"why", fmt.Sprintf("%.300s", why)}
		if origin := r.Header.Get("Origin"); kind == badHandshake && origin != "" {
			details = append(details, "origin", fmt.Sprintf("%.100s", origin), "allowed", srv.origins())
		}
		srv.Log.Warn("refused a WebSocket", details...)
	})
}
