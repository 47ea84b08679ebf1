package socket

import (
	"sync/atomic"
	"time"

	"example.com/rookery/gateway/internal/wire"
)

const (
	// silentBeats is how many heartbeats of silence end a socket.
	silentBeats = 3
	// lagBeats is how far apart a client that is not silent is pinged, to measure its lag.
	lagBeats = 3
)

// uptime is a clock, in nanoseconds, that fits an atomic and cannot jump.
func (e *env) uptime() int64 { return int64(time.Since(e.started)) }

// liveness tracks whether a client is there, and how far away. Its times are uptimes.
type liveness struct {
	opened       int64
	lastHeard    atomic.Int64
	lastPing     atomic.Int64
	awaitingPong atomic.Bool
	lag          atomic.Int64
}

func (l *liveness) start(now int64) {
	l.opened = now
	l.heard(now)
}

func (l *liveness) heard(now int64) { l.lastHeard.Store(now) }

func (s *socket) ping() {
	s.liveness.lastPing.Store(s.uptime())
	s.liveness.awaitingPong.Store(true)
	s.Send(wire.Ping)
}

func (s *socket) ponged() {
	l, now := &s.liveness, s.uptime()
	if l.heard(now); l.awaitingPong.Swap(false) {
		l.lag.Store(now - l.lastPing.Load())
	} else {
		s.chargeControlFrame()
	}
}

// keepAlive pings and drops all sockets on one timer.
func (srv *Server) keepAlive() {
	every := int64(srv.Heartbeat)
	for last := srv.uptime(); srv.Clock.Wait(srv.ctx, min(time.Second, srv.Heartbeat/2)); {
		now := srv.uptime()
		paused := now-last > every
		last = now
		for _, s := range srv.open.all() {
			if paused { // This process was stopped, so the silence is not the client's.
				s.liveness.heard(now)
			}
			since := s.liveness.lastHeard.Load()
			if s.session.Load() == nil {
				since = s.liveness.opened
			}
			if now-since > silentBeats*every {
				srv.metrics.dropped.WithLabelValues("silent").Inc()
				s.conn.Close()
			} else if pinged := now - s.liveness.lastPing.Load(); pinged >= every && now-since >= every || pinged >= lagBeats*every {
				s.ping()
			}
		}
		srv.Addresses.Prune()
	}
}
