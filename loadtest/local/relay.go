package local

import (
	"errors"
	"net/http"
	"net/http/httputil"

	"connectrpc.com/connect"
)

// relay passes each request to the admin listener of the first running node.
// One that dies on the way fails, and the next goes to another node.
func relay(nodes []*Node) http.Handler {
	unavailable := func(w http.ResponseWriter, r *http.Request, err error) {
		_ = connect.NewErrorWriter().Write(w, r, connect.NewError(connect.CodeUnavailable, err))
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for _, n := range nodes {
			if n.active() {
				// The request keeps its Host, by which the node judges its origin.
				aim := func(r *httputil.ProxyRequest) { r.Out.URL.Scheme, r.Out.URL.Host = "http", n.Admin }
				(&httputil.ReverseProxy{Rewrite: aim, Transport: operator.Transport, ErrorHandler: unavailable}).ServeHTTP(w, r)
				return
			}
		}
		unavailable(w, r, errors.New("no node is running"))
	})
}
