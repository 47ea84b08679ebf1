package memnet

import (
	"context"
	"io"
	"maps"
	"net"
	"net/netip"
	"slices"
	"syscall"
	"time"
)

const (
	firstEphemeralPort = 32768
	acceptBacklog      = 4096
)

// Host is one machine, from its start until it loses power. It implements network.Network.
type Host struct {
	network *Network
	ip      netip.Addr

	// Guarded by network.mu.
	off       bool
	opened    int
	conns     map[int]*conn // by their order of opening
	listeners []*listener
}

// Host starts a machine at an address. An earlier one there must be off.
func (n *Network) Host(ip netip.Addr) *Host { return &Host{network: n, ip: ip, conns: map[int]*conn{}} }

// PowerOff closes all that the host has open, as the death of a process does,
// and lets it send nothing more.
func (h *Host) PowerOff() {
	h.network.mu.Lock()
	defer h.network.mu.Unlock()
	h.off = true
	for _, l := range h.listeners {
		l.close()
	}
	for _, number := range slices.Sorted(maps.Keys(h.conns)) {
		h.conns[number].close()
	}
}

// Pipe returns an io.Pipe.
func (*Host) Pipe() (io.ReadCloser, io.WriteCloser, error) {
	r, w := io.Pipe()
	return r, w, nil
}

// Listen takes an address of the form IP:port.
func (h *Host) Listen(address string) (net.Listener, error) {
	at, err := netip.ParseAddrPort(address)
	if err != nil {
		return nil, err
	}
	h.network.mu.Lock()
	defer h.network.mu.Unlock()
	switch {
	case h.off || at.Addr() != h.ip:
		return nil, failure("listen", syscall.EADDRNOTAVAIL)
	case h.network.listeners[at] != nil:
		return nil, failure("listen", syscall.EADDRINUSE)
	}
	l := &listener{host: h, at: at, arrivals: make(chan *conn, acceptBacklog)}
	h.network.listeners[at], h.listeners = l, append(h.listeners, l)
	return l, nil
}

// Dial takes a round trip, and waits while the link is cut either way.
func (h *Host) Dial(ctx context.Context, address string) (net.Conn, error) {
	to, err := netip.ParseAddrPort(address)
	if err != nil {
		return nil, failure("dial", err)
	}
	n := h.network
	for {
		n.mu.Lock()
		out, back, mended := n.link(h.ip, to.Addr()), n.link(to.Addr(), h.ip), n.mended
		var answered <-chan time.Time
		if !out.Cut && !back.Cut {
			answered, mended = time.After(2*n.latency()+out.Delay+back.Delay), nil
		}
		n.mu.Unlock()
		select {
		case <-answered:
			return h.connect(to)
		case <-mended:
		case <-ctx.Done():
			return nil, failure("dial", ctx.Err())
		}
	}
}

func (h *Host) connect(to netip.AddrPort) (net.Conn, error) {
	h.network.mu.Lock()
	defer h.network.mu.Unlock()
	l := h.network.listeners[to]
	if h.off || l == nil || len(l.arrivals) == acceptBacklog {
		return nil, failure("dial", syscall.ECONNREFUSED)
	}
	from := netip.AddrPortFrom(h.ip, uint16(firstEphemeralPort+h.opened%firstEphemeralPort))
	out, back := newPipe(h.ip, to.Addr()), newPipe(to.Addr(), h.ip)
	l.arrivals <- l.host.open(to, from, out, back)
	return h.open(from, to, back, out), nil
}

func (h *Host) open(local, remote netip.AddrPort, in, out *pipe) *conn {
	h.opened++
	c := &conn{host: h, number: h.opened, local: local, remote: remote, in: in, out: out}
	h.conns[c.number] = c
	return c
}

func failure(op string, err error) error { return &net.OpError{Op: op, Net: "tcp", Err: err} }

type listener struct {
	host     *Host
	at       netip.AddrPort
	arrivals chan *conn
	closed   bool
}

func (l *listener) Addr() net.Addr { return net.TCPAddrFromAddrPort(l.at) }

func (l *listener) Accept() (net.Conn, error) {
	if c, ok := <-l.arrivals; ok {
		return c, nil
	}
	return nil, failure("accept", net.ErrClosed)
}

func (l *listener) Close() error {
	l.host.network.mu.Lock()
	defer l.host.network.mu.Unlock()
	l.close()
	return nil
}

func (l *listener) close() {
	if l.closed {
		return
	}
	l.closed = true
	delete(l.host.network.listeners, l.at)
	close(l.arrivals)
	for c := range l.arrivals {
		c.close()
	}
}
