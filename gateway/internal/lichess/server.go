// Package lichess serves the part of Lichess's HTTP API that bots, boards and
// exporters use. It only translates: each endpoint makes requests of the route
// table, as a socket would, and package shape writes the answers. table.go has a
// line for each endpoint.
package lichess

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"example.com/rookery/gateway/internal/auth"
	"example.com/rookery/gateway/internal/fanout"
	"example.com/rookery/gateway/internal/limits"
	"example.com/rookery/gateway/internal/proxy"
	"example.com/rookery/gateway/internal/routes"
	"example.com/rookery/gateway/internal/rpc"
	"example.com/rookery/internal/address"
	pb "example.com/rookery/protos/rookery/v1"
)

// Config is what a Server needs.
type Config struct {
	// Open reports whether this node takes clients.
	Open      func() bool
	Auth      *auth.Authenticator
	Router    *routes.Router
	Hub       *fanout.Hub
	Addresses *limits.Addresses
	Shedder   *limits.Shedder
	Log       *slog.Logger
	// Settle is told of a request that has become a stream, and so is as good as a socket.
	Settle func(*http.Request)

	// These are as in gateway.Config.
	Proxies     proxy.Config
	Heartbeat   time.Duration
	RequestRate int
}

// Server serves the endpoints.
type Server struct{ *env }

// env is what all of a server's requests share.
type env struct {
	Config
	rates   rates
	open    registry
	viewers viewers
}

// anonymous is the guest for whom a request with no token is made. No token names it.
var anonymous = &auth.Session{Player: strings.Repeat("a", address.NameLength)}

var (
	errNoToken      = pb.Code_CODE_UNAUTHENTICATED.Errorf("this needs an API token, in the header Authorization: Bearer TOKEN; make one in Profile")
	errOutOfService = pb.Code_CODE_UNAVAILABLE.Errorf("this node is not in service; try another")
	errRevoked      = pb.Code_CODE_UNAVAILABLE.Errorf("this API token may have been revoked; try again to find out")
)

// NewServer returns a server, which must be closed.
func NewServer(c Config) *Server {
	return &Server{&env{Config: c, rates: rates{perSecond: c.RequestRate}}}
}

// Handle adds the endpoints to a mux, and a 404 for all other paths under /api.
func (s *Server) Handle(mux *http.ServeMux) {
	for _, line := range table {
		mux.HandleFunc(line.pattern, func(w http.ResponseWriter, r *http.Request) { s.serve(line, w, r) })
	}
	unknown := func(w http.ResponseWriter, r *http.Request) {
		s.refuse(w, pb.Code_CODE_NOT_FOUND.Errorf("%s %.100s is not offered here; Rookery has only a part of Lichess's API", r.Method, r.URL.Path))
	}
	for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete, http.MethodOptions} {
		for _, path := range []string{"/api", "/api/", "/game/export/"} {
			mux.HandleFunc(method+" "+path, unknown)
		}
	}
}

// Revoke ends the streams of revoked tokens.
func (s *Server) Revoke(revoked auth.Revoked) {
	s.open.end(errRevoked, func(who *auth.Session) bool { return who.Grant != nil && revoked.Covers(who) })
}

// SendAway ends every stream, so that its client goes to another node.
func (s *Server) SendAway() { s.open.end(errOutOfService, func(*auth.Session) bool { return true }) }

// Close takes no more requests, and waits for those in hand.
func (s *Server) Close() {
	s.open.close()
	s.SendAway()
	s.open.running.Wait()
}

func (s *Server) serve(line endpoint, w http.ResponseWriter, in *http.Request) {
	who, err := claimedBy(in)
	if err != nil {
		s.refuse(w, err)
		return
	}
	r := &request{env: s.env, in: in, out: &response{w: w}, client: routes.Client{Session: who, Barred: s.Proxies.Barred(in)}}
	leave, err := r.enter(in.Context())
	if err != nil {
		s.refuse(w, err)
		return
	}
	defer leave()
	defer r.out.finish()
	if err = r.admit(line); err == nil {
		err = line.serve(r)
	}
	switch {
	case err == nil:
	case !r.out.begun:
		s.refuse(w, err)
	default:
		// Only a broken connection tells the client that the stream is not whole.
		_ = rpc.Refusal(s.Log, err)
		panic(http.ErrAbortHandler)
	}
}

// claimedBy reads a request's token, and does not yet check it.
func claimedBy(r *http.Request) (*auth.Session, error) {
	switch scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); {
	case scheme == "":
		return anonymous, nil
	case strings.EqualFold(scheme, "Bearer"):
		return auth.IdentifyProgram(token)
	}
	return nil, errNoToken
}

// enter counts a request as one of its address's sockets, and gives it a context
// that a revocation or a drain will end.
func (r *request) enter(parent context.Context) (leave func(), err error) {
	from, status, err := r.Addresses.Enter(r.Proxies.Client(r.in))
	if status == http.StatusTooManyRequests {
		return nil, pb.Code_CODE_RATE_LIMITED.Errorf("%v", err)
	} else if err != nil {
		return nil, pb.Code_CODE_BUSY.Errorf("%v", err)
	}
	r.client.Address = from
	r.ctx, r.cancel = context.WithCancelCause(parent)
	if !r.Open() || !r.open.add(r) {
		r.cancel(nil)
		r.Addresses.Leave(from)
		return nil, errOutOfService
	}
	return func() {
		r.cancel(nil)
		r.Addresses.Leave(from)
		r.open.remove(r)
	}, nil
}

// admit checks a request's token, rate and scopes, and reads its parameters.
func (r *request) admit(line endpoint) error {
	who := r.client.Session
	var payer any = r.client.Address
	var wrong error
	// A wrong token is charged to its address, and costs the cluster a call until that runs out.
	unchecked := who.Grant != nil && r.rates.of(payer).Tokens() < 1
	if who.Grant != nil && !unchecked {
		if wrong = r.check(who); wrong == nil {
			payer = who.Player
		}
	}
	if r.client.Rate = r.rates.of(payer); unchecked || !r.client.Rate.Allow() {
		return pb.Code_CODE_RATE_LIMITED.Errorf("an account, or an address with no token, may make %d requests a second", r.RequestRate)
	}
	if wrong != nil {
		return wrong
	}
	if err := line.allows(who.Grant); err != nil {
		return err
	}
	return r.readParameters()
}

// check is a Hello's check of a token.
func (r *request) check(who *auth.Session) error {
	class := routes.ClassOf(&pb.Hello{})
	if !r.Shedder.Enter(class, r.client.Address) {
		return limits.ErrBusy
	}
	defer r.Shedder.Leave(class, r.client.Address)
	ctx, cancel := context.WithTimeout(r.ctx, rpc.Timeout)
	defer cancel()
	return r.Auth.CheckSignIn(ctx, who)
}

// statuses has the codes that are not a plain 400. Clients retry from 500 up.
var statuses = map[pb.Code]int{
	pb.Code_CODE_UNAUTHENTICATED: http.StatusUnauthorized,
	pb.Code_CODE_FORBIDDEN:       http.StatusForbidden,
	pb.Code_CODE_NOT_SEATED:      http.StatusForbidden,
	pb.Code_CODE_COUNTRY_BARRED:  http.StatusForbidden,
	pb.Code_CODE_NOT_FOUND:       http.StatusNotFound,
	pb.Code_CODE_TOO_LARGE:       http.StatusRequestEntityTooLarge,
	pb.Code_CODE_RATE_LIMITED:    http.StatusTooManyRequests,
	pb.Code_CODE_INTERNAL:        http.StatusInternalServerError,
	pb.Code_CODE_BUSY:            http.StatusServiceUnavailable,
	pb.Code_CODE_UNAVAILABLE:     http.StatusServiceUnavailable,
	pb.Code_CODE_DISK_FULL:       http.StatusServiceUnavailable,
}

func (s *Server) refuse(w http.ResponseWriter, err error) {
	why := rpc.Refusal(s.Log, err)
	if why.Retry {
		w.Header().Set("Retry-After", "1")
	}
	if why.Code == pb.Code_CODE_UNAUTHENTICATED {
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	writeJSON(w, cmp.Or(statuses[why.Code], http.StatusBadRequest), map[string]string{"error": why.Message})
}

func retryable(err error) bool {
	why, _ := errors.AsType[*pb.Error](err)
	return why.GetRetry()
}
