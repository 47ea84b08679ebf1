// Package web serves the browser client. Its source is in src/, and the bundle
// built from that is committed in dist/, so that building a node needs no Node.js.
package web

import (
	"net/http"
	"net/url"
	"path"
	"regexp"
	"strings"
	"sync"
)

// Handler serves the client. sockets gives the WebSocket addresses of the
// cluster's nodes, which are all that a page may connect to.
func Handler(sockets func() []string, stockfish Stockfish, site Site) http.Handler {
	return handler(sockets, sync.OnceValue(func() release { return newRelease(embedded, stockfish, site) }))
}

func handler(sockets func() []string, files func() release) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := r.URL.Path
		hashed := strings.HasPrefix(name, "/assets/")
		if !hashed && path.Ext(name) == "" {
			name = pagePath // The page knows which addresses are screens.
		}
		f, ok := files()[name]
		if !ok {
			http.NotFound(w, r)
			return
		}
		h := w.Header()
		if path.Ext(name) == ".js" {
			h.Set("Content-Security-Policy", workerPolicy)
		} else {
			h.Set("Content-Security-Policy", policy(r.Host, sockets()))
		}
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Referrer-Policy", "no-referrer") // A table's address is its invitation.
		h.Set("Cache-Control", "no-cache")
		if hashed {
			h.Set("Cache-Control", "public, max-age=31536000, immutable")
		}
		f.serve(w, r)
	})
}

// workerPolicy binds a script only when it runs as a worker. Those alone may compile WebAssembly.
const workerPolicy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'"

// plainHost is a host that cannot add words of its own to a policy.
var plainHost = regexp.MustCompile(`^[A-Za-z0-9.-]+(:[0-9]+)?$`)

func policy(ownHost string, sockets []string) string {
	connect := []string{"'self'"}
	if plainHost.MatchString(ownHost) { // Not every browser counts sockets as 'self'.
		connect = append(connect, "wss://"+ownHost, "ws://"+ownHost)
	}
	for _, socket := range sockets {
		u, err := url.Parse(socket)
		if err == nil && (u.Scheme == "ws" || u.Scheme == "wss") && plainHost.MatchString(u.Host) {
			connect = append(connect, u.Scheme+"://"+u.Host)
		}
	}
	return "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; manifest-src 'self'; " +
		"connect-src " + strings.Join(connect, " ") + "; " +
		"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
}
