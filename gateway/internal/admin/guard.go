package admin

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"strings"

	"connectrpc.com/connect"

	"example.com/rookery/internal/address"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
)

// secretPrefix begins the secret of every named token, so that no other text costs a call to the cluster.
const secretPrefix = "rookery_admin_"

var (
	root = identity{name: address.RootToken, root: true}

	errWrongToken = errors.New("the admin token is missing or wrong; give a named token, or the node's --admin-token")
)

type identityKey struct{}

// identityOf is nobody's, who may do nothing, outside a guard.
func identityOf(ctx context.Context) identity {
	who, _ := ctx.Value(identityKey{}).(identity)
	return who
}

// Guard admits only those who have the node's own token, and no page of another origin.
func Guard(next http.Handler, token string) http.Handler {
	return guard(next, func(r *http.Request) (identity, error) { return root, checkRoot(r, token) })
}

// guardStaff is Guard that also admits the named tokens. It asks the cluster
// each time, so that a revocation holds at once.
func guardStaff(next http.Handler, token string, s staff) http.Handler {
	return guard(next, func(r *http.Request) (identity, error) {
		secret, err := bearer(r), checkRoot(r, token)
		if !strings.HasPrefix(secret, secretPrefix) || token != "" && err == nil {
			return root, err
		}
		if err := s.log.available(); err != nil {
			return identity{}, err
		}
		found, err := command[*adminv1.AdminToken](r.Context(), s.actors, address.AdminTokens(), &nodev1.FindAdminToken{Hash: hashOf(secret)})
		switch {
		case connect.CodeOf(err) == connect.CodeNotFound:
			return identity{}, connect.NewError(connect.CodeUnauthenticated, errors.New("this admin token is wrong, or was revoked"))
		case err != nil:
			return identity{}, unavailable(fmt.Errorf("named tokens cannot be checked now, and only the node's --admin-token works: %w", err))
		}
		return identity{name: found.Name, roles: found.Roles}, nil
	})
}

func guard(next http.Handler, identify func(*http.Request) (identity, error)) http.Handler {
	origins := http.NewCrossOriginProtection()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := origins.Check(r); err != nil {
			_ = connect.NewErrorWriter().Write(w, r, connect.NewError(connect.CodePermissionDenied, err))
			return
		}
		who, err := identify(r)
		if err != nil {
			_ = connect.NewErrorWriter().Write(w, r, err)
			return
		}
		next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), identityKey{}, who)))
	})
}

func bearer(r *http.Request) string {
	return strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
}

func hashOf(secret string) []byte {
	sum := sha256.Sum256([]byte(secret))
	return sum[:]
}

func checkRoot(r *http.Request, token string) error {
	if token == "" {
		// Against DNS rebinding: a web page can point its own name at loopback, but that name is not localhost.
		host, _, _ := net.SplitHostPort(r.Host)
		if _, err := netip.ParseAddr(host); err != nil && host != "localhost" {
			return connect.NewError(connect.CodeUnauthenticated, errors.New("with no --admin-token, the admin API answers only to localhost or an IP address"))
		}
		return nil
	}
	if subtle.ConstantTimeCompare(hashOf(bearer(r)), hashOf(token)) != 1 {
		return connect.NewError(connect.CodeUnauthenticated, errWrongToken)
	}
	return nil
}
