// Package limits decides what a gateway turns away: what is over one network
// address's share, and what an overloaded node cannot serve.
package limits

import (
	"fmt"
	"net/http"
	"net/netip"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"example.com/rookery/internal/admission"
)

// maxIdle is how many addresses are remembered with no socket.
const maxIdle = 100_000

// Config has the limits that an operator sets, as in gateway.Config.
type Config struct {
	MaxSockets, SocketsPerAddress                                int
	CreateRate, SignUpRate, RecoveryRate, ReportRate, ReviewRate int
}

// Addresses keeps the limits that a client could escape by opening another socket.
type Addresses struct {
	config Config

	mu      sync.Mutex
	sockets int
	known   map[netip.Prefix]*Address
}

// Address is what one IPv4 address or IPv6 network is using.
type Address struct {
	sockets    int // guarded by Addresses.mu
	allowances [quotas]*rate.Limiter
	arrivals   *rate.Limiter
	inFlight   [classes]admission.Share
}

// NewAddresses returns Addresses that know of none yet.
func NewAddresses(c Config) *Addresses {
	return &Addresses{config: c, known: map[netip.Prefix]*Address{}}
}

// Enter counts a socket or an HTTP request, which must then Leave. Or it returns
// the HTTP status and the reason with which to refuse it.
func (as *Addresses) Enter(client netip.Addr) (*Address, int, error) {
	as.mu.Lock()
	defer as.mu.Unlock()
	c, network := as.config, admission.Network(client)
	if as.sockets >= c.MaxSockets {
		return nil, http.StatusServiceUnavailable, fmt.Errorf("this node has all the %d sockets that --max-sockets and its limit on open files allow; try another", c.MaxSockets)
	}
	a := as.known[network]
	if a == nil {
		a = &Address{allowances: c.allowances(), arrivals: per(time.Second, arrivalRate/2)}
		as.known[network] = a
	}
	if a.sockets >= c.SocketsPerAddress {
		return nil, http.StatusTooManyRequests, fmt.Errorf("your address has all the %d sockets that --sockets-per-address allows", c.SocketsPerAddress)
	}
	a.sockets++
	as.sockets++
	return a, 0, nil
}

// Leave undoes one Enter.
func (as *Addresses) Leave(a *Address) {
	as.mu.Lock()
	defer as.mu.Unlock()
	a.sockets--
	as.sockets--
}

// Sockets is how many have entered and not left.
func (as *Addresses) Sockets() int {
	as.mu.Lock()
	defer as.mu.Unlock()
	return as.sockets
}

// Prune forgets the addresses that have no socket. It keeps up to maxIdle whose
// quotas have yet to refill, so that reconnecting does not reset them.
func (as *Addresses) Prune() {
	as.mu.Lock()
	defer as.mu.Unlock()
	idle := 0
	for network, a := range as.known {
		switch {
		case a.sockets > 0:
		case idle < maxIdle && a.refilling():
			idle++
		default:
			delete(as.known, network)
		}
	}
}

func (a *Address) refilling() bool {
	return slices.ContainsFunc(a.allowances[:], func(l *rate.Limiter) bool { return l != nil && l.Tokens() < float64(l.Burst()) })
}
