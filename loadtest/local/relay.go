package local

import (
	"errors"
	"net/http"
	"net/http/httputil"
	"sync/atomic"

	"connectrpc.com/connect"
)

// relay passes each request to the admin listener of a node, and keeps to that
// node until it dies, since one that has just restarted knows little.
func relay(nodes []*Node) http.Handler {
	unavailable := func(w http.ResponseWriter, r *http.Request, err error) {
		_ = connect.NewErrorWriter().Write(w, r, connect.NewError(connect.CodeUnavailable, err))
	}
	var chosen atomic.Int64
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		first := int(chosen.Load())
		for i := range nodes {
			at := (first + i) % len(nodes)
			if n := nodes[at]; n.active() {
				chosen.Store(int64(at))
				// The request keeps its Host, by which the node judges its origin.
				aim := func(r *httputil.ProxyRequest) { r.Out.URL.Scheme, r.Out.URL.Host = "http", n.Admin }
				(&httputil.ReverseProxy{Rewrite: aim, Transport: operator.Transport, ErrorHandler: unavailable}).ServeHTTP(w, r)
				return
			}
		}
		unavailable(w, r, errors.New("no node is running"))
	})
}
