package lichess

import (
	"maps"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"example.com/rookery/gateway/internal/auth"
	"example.com/rookery/gateway/internal/fanout"
	"example.com/rookery/internal/address"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
)

// HTTP has no connection to hold what a socket holds, so the server keeps it here.

// registry is the set of requests in hand.
type registry struct {
	running sync.WaitGroup

	mu       sync.Mutex
	requests map[*request]*auth.Session
	closed   bool
}

// add reports false once the registry is closed.
func (g *registry) add(r *request) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.closed {
		return false
	}
	if g.requests == nil {
		g.requests = map[*request]*auth.Session{}
	}
	g.requests[r] = r.client.Session
	g.running.Add(1)
	return true
}

func (g *registry) remove(r *request) {
	g.mu.Lock()
	defer g.mu.Unlock()
	delete(g.requests, r)
	g.running.Done()
}

func (g *registry) end(why error, matches func(*auth.Session) bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for r, who := range g.requests {
		if matches(who) {
			r.cancel(why)
		}
	}
}

func (g *registry) close() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.closed = true
}

// rates has a socket's limit on requests for each account or address that has lately made any.
type rates struct {
	perSecond int

	mu       sync.Mutex
	limiters map[any]*rate.Limiter
	pruned   time.Time
}

func (rs *rates) fresh() *rate.Limiter {
	return rate.NewLimiter(rate.Limit(rs.perSecond), 2*rs.perSecond)
}

func (rs *rates) of(payer any) *rate.Limiter {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	if time.Since(rs.pruned) > 10*time.Second {
		rs.pruned = time.Now()
		maps.DeleteFunc(rs.limiters, func(_ any, l *rate.Limiter) bool { return l.Tokens() >= float64(l.Burst()) })
	}
	if rs.limiters == nil {
		rs.limiters = map[any]*rate.Limiter{}
	}
	if rs.limiters[payer] == nil {
		rs.limiters[payer] = rs.fresh()
	}
	return rs.limiters[payer]
}

// viewers finds the stream on which this node shows a player their game, so that
// their moves are timed here, as a socket's are.
type viewers struct{ watchers sync.Map }

type viewer struct{ player, table string }

func (v *viewers) add(who viewer, w *fanout.Watcher) (remove func()) {
	v.watchers.Store(who, w)
	return func() { v.watchers.CompareAndDelete(who, w) }
}

func (v *viewers) stopwatch(who viewer, at time.Time) *nodev1.Stopwatch {
	if w, ok := v.watchers.Load(who); ok {
		return w.(*fanout.Watcher).Stopwatch(address.Table(who.table), at)
	}
	return nil
}
