// Package httpapi has the plain HTTP endpoints: the upload of PGN files, and the
// probes of a node's health.
package httpapi

import (
	"fmt"
	"net/http"
)

// HandleProbes serves /healthz, and /readyz by what ready says.
func HandleProbes(mux *http.ServeMux, ready func() error) {
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	mux.HandleFunc("GET /readyz", func(w http.ResponseWriter, _ *http.Request) {
		if err := ready(); err != nil {
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
			return
		}
		fmt.Fprintln(w, "ready")
	})
}
