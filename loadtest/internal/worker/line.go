package worker

import (
	"context"
	"net"
	"net/http"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"
)

// perAddress is far below the ports that one address has.
const perAddress = 2000

// Dial opens a connection.
type Dial = func(ctx context.Context, network, address string) (net.Conn, error)

// Line is one client's way to the cluster, which can be made to fail as a
// phone's does.
type Line struct {
	// Number is unique in the load test, and decides the source address.
	Number int
	// Dial, if set, takes the place of TCP.
	Dial Dial

	mu   sync.Mutex
	conn net.Conn // the latest
	// Dials wait until down, and all traffic until stalled, in Unix nanoseconds.
	down, stalled atomic.Int64
}

type lineKey struct{}

// transport is shared, since one for each line would outweigh its socket.
var transport = &http.Transport{
	Proxy: http.ProxyFromEnvironment, DisableCompression: true, DisableKeepAlives: true,
	// A WebSocket keeps the first of these for life.
	ReadBufferSize: 512, WriteBufferSize: 512,
	DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
		return ctx.Value(lineKey{}).(*Line).dial(ctx, network, address)
	},
}

// RoundTrip makes a Line the Transport of an http.Client.
func (l *Line) RoundTrip(r *http.Request) (*http.Response, error) {
	return transport.RoundTrip(r.WithContext(context.WithValue(r.Context(), lineKey{}, l)))
}

// Drop breaks the connection, and lets no other through for a while.
func (l *Line) Drop(span time.Duration) {
	l.down.Store(time.Now().Add(span).UnixNano())
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.conn != nil {
		l.conn.Close()
	}
}

// Stall leaves the connection open, and holds up its traffic for a while.
func (l *Line) Stall(span time.Duration) { l.stalled.Store(time.Now().Add(span).UnixNano()) }

func (l *Line) dial(ctx context.Context, network, address string) (net.Conn, error) {
	wait(&l.down)
	dial := l.Dial
	if dial == nil {
		dial = l.dialTCP
	}
	conn, err := dial(ctx, network, address)
	if err != nil {
		return nil, err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.conn = conn
	return &lineConn{conn, l}, nil
}

func (l *Line) dialTCP(ctx context.Context, network, address string) (net.Conn, error) {
	dialer := net.Dialer{KeepAlive: -1} // The client has a heartbeat.
	if to, err := netip.ParseAddrPort(address); err == nil && to.Addr().Is4() && to.Addr().IsLoopback() {
		n := l.Number/perAddress + 1
		setSource(&dialer, net.IPv4(127, 0, byte(n>>8), byte(n)))
	}
	return dialer.DialContext(ctx, network, address)
}

func wait(until *atomic.Int64) {
	if at := until.Load(); at != 0 {
		time.Sleep(time.Until(time.Unix(0, at)))
		until.CompareAndSwap(at, 0)
	}
}

type lineConn struct {
	net.Conn
	line *Line
}

func (c *lineConn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	wait(&c.line.stalled)
	return n, err
}

func (c *lineConn) Write(p []byte) (int, error) {
	wait(&c.line.stalled)
	return c.Conn.Write(p)
}
