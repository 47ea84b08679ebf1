package gateway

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

// uptime is the clock of pulses, which fits an atomic and cannot jump.
func uptime() int64 { return int64(time.Since(started)) }

var started = time.Now()

// pulse tracks whether a client is there, and how far away.
type pulse struct {
	opened    int64
	lastHeard atomic.Int64
	lastPing  atomic.Int64
	awaited   atomic.Bool
	lag       atomic.Int64
}

func (p *pulse) start() {
	p.opened = uptime()
	p.lastHeard.Store(p.opened)
}

func (p *pulse) heard() { p.lastHeard.Store(uptime()) }

// ponged reports whether the pong answers a ping.
func (p *pulse) ponged() bool {
	p.heard()
	awaited := p.awaited.Swap(false)
	if awaited {
		p.lag.Store(uptime() - p.lastPing.Load())
	}
	return awaited
}

func (s *socket) ping() {
	s.pulse.lastPing.Store(uptime())
	s.pulse.awaited.Store(true)
	s.write(wire.Ping)
}

// keepAlive is the one timer of all sockets.
func (g *Gateway) keepAlive() {
	every := int64(g.config.Heartbeat)
	for last := uptime(); g.node.Clock().Wait(g.ctx, min(time.Second, g.config.Heartbeat/2)); {
		now := uptime()
		paused := now-last > every
		last = now
		for _, s := range g.allSockets() {
			if paused { // this process was the silent one
				s.pulse.heard()
			}
			since := s.pulse.lastHeard.Load()
			if s.session.Load() == nil {
				since = s.pulse.opened
			}
			if now-since > silentBeats*every {
				g.metrics.dropped.WithLabelValues("silent").Inc()
				s.conn.Close()
			} else if pinged := now - s.pulse.lastPing.Load(); pinged >= every && now-since >= every || pinged >= lagBeats*every {
				s.ping()
			}
		}
		g.addresses.forget()
	}
}
