package gateway

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"net"
	"net/http"
	"net/http/pprof"
	"net/netip"
	"strings"

	"connectrpc.com/connect"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"example.com/rookery/cluster"
	"example.com/rookery/gateway/console"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

// adminRequestLimit is the size of the largest admin request, in bytes.
const adminRequestLimit = 1 << 20

func (g *Gateway) adminHandler(token string, metrics prometheus.Gatherer) http.Handler {
	mux := http.NewServeMux()
	handleProbes(mux, g.node)
	mux.Handle("GET /metrics", promhttp.HandlerFor(metrics, promhttp.HandlerOpts{}))
	path, api := adminv1.NewAdminServiceHandler(admin{g}, connect.WithReadMaxBytes(adminRequestLimit))
	mux.Handle(path, Guarded(api, token))
	path, api = adminv1.NewInspectionServiceHandler(admin{g}, connect.WithReadMaxBytes(adminRequestLimit))
	mux.Handle(path, Guarded(api, token))
	console.Handle(mux)
	mux.Handle("GET /debug/pprof/", Guarded(http.HandlerFunc(pprof.Index), token))
	mux.Handle("GET /debug/pprof/profile", Guarded(http.HandlerFunc(pprof.Profile), token))
	return mux
}

// Guarded admits only those who have the token, and no page of another origin.
func Guarded(next http.Handler, token string) http.Handler {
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
		// A web page can point a name of its own at loopback; it cannot be called localhost.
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

// admin implements adminv1.AdminServiceHandler and InspectionServiceHandler.
type admin struct{ *Gateway }

func (a admin) Status(ctx context.Context, _ *adminv1.StatusRequest) (*adminv1.StatusResponse, error) {
	return a.node.Admin().Status(ctx), nil
}

func (a admin) Audit(ctx context.Context, _ *adminv1.AuditRequest) (*adminv1.AuditResponse, error) {
	report, err := a.node.Admin().Audit(ctx)
	if err != nil {
		return nil, connect.NewError(connect.CodeUnavailable, err)
	}
	return report, nil
}

func (a admin) Locate(ctx context.Context, r *adminv1.LocateRequest) (*adminv1.LocateResponse, error) {
	id, err := cluster.ParseID(r.Actor)
	if err != nil {
		return nil, connect.NewError(connect.CodeInvalidArgument, err)
	}
	found, err := a.node.Admin().Locate(ctx, id)
	if err != nil {
		return nil, connect.NewError(connect.CodeUnavailable, err)
	}
	return found, nil
}
