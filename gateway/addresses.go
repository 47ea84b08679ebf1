package gateway

import (
	"fmt"
	"net/http"
	"net/netip"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"example.com/rookery/internal/admission"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
)

// debtorLimit is how many addresses are remembered with no socket.
const debtorLimit = 100_000

// addresses keeps the limits that a client could escape by opening another socket.
type addresses struct {
	config *Config

	mu      sync.Mutex
	sockets int
	known   map[addressKey]*address
}

// addressKey is an IPv4 address, or an IPv6 network, as one customer has many.
type addressKey = netip.Prefix

type address struct {
	sockets                               int // guarded by addresses.mu
	creates, signUps, recoveries, reports *rate.Limiter
	reviews, evaluations, uploads         *rate.Limiter
	arrivals                              *rate.Limiter
	work                                  [classes]admission.Share
	uploading                             admission.Share
}

func (a *address) owes() bool {
	return slices.ContainsFunc([]*rate.Limiter{a.creates, a.signUps, a.recoveries, a.reports, a.reviews, a.evaluations, a.uploads}, func(l *rate.Limiter) bool {
		return l.Tokens() < float64(l.Burst())
	})
}

func (as *addresses) keyOf(r *http.Request) addressKey {
	return admission.Network(as.config.Proxies.client(r))
}

// enter counts a socket, or returns the HTTP status and the reason to refuse it.
func (as *addresses) enter(key addressKey) (*address, int, error) {
	as.mu.Lock()
	defer as.mu.Unlock()
	c := as.config
	if as.sockets >= c.MaxSockets {
		return nil, http.StatusServiceUnavailable, fmt.Errorf("this node has all the %d sockets that --max-sockets and its limit on open files allow; try another", c.MaxSockets)
	}
	a := as.known[key]
	if a == nil {
		a = &address{
			creates: per(time.Minute, c.CreateRate), signUps: per(time.Hour, c.SignUpRate),
			recoveries: per(time.Hour, c.RecoveryRate), reports: per(time.Hour, c.ReportRate),
			reviews: per(time.Hour, c.ReviewRate), evaluations: per(time.Hour, c.ReviewRate*nodev1.EvaluationsPerReview),
			uploads: per(time.Minute, uploadRate), arrivals: per(time.Second, arrivalRate/2),
		}
		as.known[key] = a
	}
	if a.sockets >= c.SocketsPerAddress {
		return nil, http.StatusTooManyRequests, fmt.Errorf("your address has all the %d sockets that --sockets-per-address allows", c.SocketsPerAddress)
	}
	a.sockets++
	as.sockets++
	return a, 0, nil
}

func (as *addresses) leave(a *address) {
	as.mu.Lock()
	defer as.mu.Unlock()
	a.sockets--
	as.sockets--
}

func (as *addresses) count() int {
	as.mu.Lock()
	defer as.mu.Unlock()
	return as.sockets
}

// forget drops the addresses that have no socket and owe nothing, and any debtors
// beyond the limit.
func (as *addresses) forget() {
	as.mu.Lock()
	defer as.mu.Unlock()
	debtors := 0
	for key, a := range as.known {
		switch {
		case a.sockets > 0:
		case debtors < debtorLimit && a.owes():
			debtors++
		default:
			delete(as.known, key)
		}
	}
}

func per(period time.Duration, n int) *rate.Limiter {
	return rate.NewLimiter(rate.Limit(float64(n)/period.Seconds()), n)
}
