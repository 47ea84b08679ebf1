package admin

import (
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"strings"

	"connectrpc.com/connect"
)

// Guard admits only those who have the token, and no page of another origin.
func Guard(next http.Handler, token string) http.Handler {
	origins := http.NewCrossOriginProtection()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := origins.Check(r); err != nil {
			_ = connect.NewErrorWriter().Write(w, r, connect.NewError(connect.CodePermissionDenied, err))
			return
		}
		if err := authorize(r, token); err != nil {
			_ = connect.NewErrorWriter().Write(w, r, connect.NewError(connect.CodeUnauthenticated, err))
			return
		}
		next.ServeHTTP(w, r)
	})
}

func authorize(r *http.Request, token string) error {
	if token == "" {
		// Against DNS rebinding: a web page can point its own name at loopback, but that name is not localhost.
		host, _, _ := net.SplitHostPort(r.Host)
		if _, err := netip.ParseAddr(host); err != nil && host != "localhost" {
			return errors.New("with no --admin-token, the admin API answers only to localhost or an IP address")
		}
		return nil
	}
	given, want := sha256.Sum256([]byte(strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "))), sha256.Sum256([]byte(token))
	if subtle.ConstantTimeCompare(given[:], want[:]) != 1 {
		return errors.New("the admin token is missing or wrong; give the node's --admin-token")
	}
	return nil
}
