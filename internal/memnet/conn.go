package memnet

import (
	"bytes"
	"io"
	"net"
	"net/netip"
	"os"
	"syscall"
	"time"
)

// window is how many unread bytes make a writer wait.
const window = 1 << 20

// segment is one write on its way. With no data it is the end of the stream.
type segment struct {
	data []byte
	due  time.Time
	held bool // behind a cut
}

// pipe is one direction of a connection.
type pipe struct {
	from, to netip.Addr
	segments []segment
	unread   int
	// These wake the reader and the writer to look again.
	readable, writable chan struct{}
	// reset fails both ends.
	reset bool
}

func newPipe(from, to netip.Addr) *pipe {
	return &pipe{from: from, to: to, readable: make(chan struct{}, 1), writable: make(chan struct{}, 1)}
}

func signal(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

func (p *pipe) wake() {
	signal(p.readable)
	signal(p.writable)
}

func (p *pipe) push(s segment) {
	p.unread += len(s.data)
	if p.segments = append(p.segments, s); len(p.segments) == 1 {
		signal(p.readable)
	}
}

func (p *pipe) release(due time.Time) {
	for i := range p.segments {
		if s := &p.segments[i]; s.held {
			s.held, s.due = false, due
		}
	}
	signal(p.readable)
}

// take copies what has arrived. If nothing has, it says when something will, if it knows.
func (p *pipe) take(into []byte) (count int, next time.Time, _ error) {
	for now := time.Now(); len(p.segments) > 0 && count < len(into); {
		switch s := &p.segments[0]; {
		case s.held:
			return count, next, nil
		case s.due.After(now):
			return count, s.due, nil
		case s.data == nil && count == 0:
			return 0, next, io.EOF
		case s.data == nil:
			return count, next, nil
		default:
			copied := copy(into[count:], s.data)
			count, p.unread = count+copied, p.unread-copied
			if s.data = s.data[copied:]; len(s.data) == 0 {
				p.segments = p.segments[1:]
			}
			signal(p.writable)
		}
	}
	return count, next, nil
}

// conn is one end of a connection. The network's mutex guards it and its pipes.
type conn struct {
	host            *Host
	number          int
	local, remote   netip.AddrPort
	in, out         *pipe
	readBy, writeBy time.Time
	closed          bool
}

func (c *conn) lock() (unlock func()) {
	c.host.network.mu.Lock()
	return c.host.network.mu.Unlock
}

func (c *conn) check(op string, deadline time.Time) error {
	switch {
	case c.closed:
		return failure(op, net.ErrClosed)
	case c.in.reset:
		return failure(op, syscall.ECONNRESET)
	case !deadline.IsZero() && !deadline.After(time.Now()):
		return failure(op, os.ErrDeadlineExceeded)
	}
	return nil
}

// wait gives up the lock until a signal, or the earliest of the times that are set.
func (c *conn) wait(woken chan struct{}, until, deadline time.Time) {
	c.host.network.mu.Unlock()
	defer c.host.network.mu.Lock()
	if until.IsZero() || !deadline.IsZero() && deadline.Before(until) {
		until = deadline
	}
	if until.IsZero() {
		<-woken
		return
	}
	timer := time.NewTimer(time.Until(until))
	defer timer.Stop()
	select {
	case <-woken:
	case <-timer.C:
	}
}

func (c *conn) Read(into []byte) (int, error) {
	defer c.lock()()
	for {
		if err := c.check("read", c.readBy); err != nil {
			signal(c.in.readable) // for any other reader
			return 0, err
		}
		count, next, err := c.in.take(into)
		if count > 0 || err != nil || len(into) == 0 {
			return count, err
		}
		c.wait(c.in.readable, next, c.readBy)
	}
}

func (c *conn) Write(data []byte) (int, error) {
	defer c.lock()()
	for {
		if err := c.check("write", c.writeBy); err != nil || len(data) == 0 {
			signal(c.out.writable) // for any other writer
			return 0, err
		}
		switch {
		case c.out.reset: // The peer has closed.
			return 0, failure("write", syscall.EPIPE)
		case c.out.unread >= window:
			c.wait(c.out.writable, time.Time{}, c.writeBy)
		case c.host.network.send(c.out, segment{data: bytes.Clone(data)}):
			return len(data), nil
		default:
			c.in.reset, c.out.reset = true, true
			c.in.wake()
			c.out.wake()
		}
	}
}

func (c *conn) Close() error {
	defer c.lock()()
	if c.closed {
		return failure("close", net.ErrClosed)
	}
	c.close()
	return nil
}

func (c *conn) close() {
	if c.closed {
		return
	}
	c.closed = true
	delete(c.host.conns, c.number)
	c.host.network.send(c.out, segment{})
	c.in.reset, c.in.segments = true, nil
	c.in.wake()
	c.out.wake()
}

func (c *conn) LocalAddr() net.Addr  { return net.TCPAddrFromAddrPort(c.local) }
func (c *conn) RemoteAddr() net.Addr { return net.TCPAddrFromAddrPort(c.remote) }

func (c *conn) SetDeadline(t time.Time) error {
	_ = c.SetReadDeadline(t)
	return c.SetWriteDeadline(t)
}

func (c *conn) SetReadDeadline(t time.Time) error {
	defer c.lock()()
	c.readBy = t
	signal(c.in.readable)
	return nil
}

func (c *conn) SetWriteDeadline(t time.Time) error {
	defer c.lock()()
	c.writeBy = t
	signal(c.out.writable)
	return nil
}
