// Package wire lies under a server's WebSocket, and is made for crowds: a write
// never blocks, a silent socket has no goroutine (or under TLS one with the
// smallest of stacks), and a message is framed once for all who get it.
package wire

import (
	"bufio"
	"errors"
	"net"
	"sync"
	"time"

	"example.com/rookery/internal/rawtcp"
)

// ErrBehind means that the client had stopped reading, and has been dropped.
var ErrBehind = errors.New("the client fell too far behind")

// lingerTime is how long Close lets a close frame wait for a client that is not reading.
const lingerTime = time.Second

// Conn is a connection whose writes are whole frames and never block.
type Conn struct {
	net.Conn
	in          *bufio.Reader // shared with the WebSocket library
	begun       bool          // Next has been called
	nonblocking bool          // Read is not to wait
	budget      *Budget
	poller      *rawtcp.Poller

	mu       sync.Mutex
	held     []byte
	backlog  []byte
	draining int // bytes that the goroutine has in hand; 0 if there is none
	closing  bool
	// closeQueued says that the queue ends in a close frame, and lingering that Close has been called since.
	closeQueued, lingering bool
}

// NewConn wraps a connection, whose queue then counts against a budget.
func NewConn(conn net.Conn, budget *Budget, poller *rawtcp.Poller) *Conn {
	if tcp, ok := conn.(*net.TCPConn); ok {
		// Left to itself, the kernel would hold megabytes for each stalled client.
		_ = tcp.SetWriteBuffer(64 << 10)
	}
	return &Conn{Conn: poller.Adopt(conn), budget: budget, poller: poller}
}

func (c *Conn) Read(into []byte) (int, error) {
	if !c.nonblocking {
		return c.Conn.Read(into)
	} else if polled, ok := c.Conn.(rawtcp.Polled); ok {
		return polled.ReadNow(into)
	}
	return 0, rawtcp.ErrWouldBlock
}

// Hold keeps frames to go first in the next Write, which may be of nothing.
func (c *Conn) Hold(frames []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.held = append(c.held, frames...)
}

// Write gives the kernel what it will take now, and queues the rest.
func (c *Conn) Write(frames []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closing {
		return 0, net.ErrClosed
	}
	// Nothing may follow a close frame.
	c.closing = len(frames) > 0 && frames[0] == finalClose
	rest := frames
	if c.held != nil {
		c.held = append(c.held, frames...)
		rest, c.held = c.held, nil
	}
	if polled, ok := c.Conn.(rawtcp.Polled); ok && c.draining == 0 && len(rest) > 0 {
		rest = rest[polled.WriteNow(rest):]
	}
	switch {
	case len(rest) == 0:
	case !c.budget.take(len(rest), c.draining+len(c.backlog)):
		c.abandon()
		go c.Close()
		return 0, ErrBehind
	case c.draining == 0:
		c.draining = len(rest)
		go c.drain(append([]byte(nil), rest...))
	default:
		c.backlog = append(c.backlog, rest...)
	}
	c.closeQueued = c.closing && c.draining > 0
	return len(frames), nil
}

// Close does not wait, but lets a close frame that is still queued go first.
// Under TLS every write is queued, so otherwise hardly any would be sent.
func (c *Conn) Close() error {
	c.mu.Lock()
	queued := c.closeQueued
	if queued && !c.lingering {
		c.lingering = true
		time.AfterFunc(lingerTime, c.Cut)
	}
	c.mu.Unlock()
	if queued {
		return nil
	}
	return c.Conn.Close()
}

// Cut closes the connection, whatever is queued.
func (c *Conn) Cut() { c.Conn.Close() }

// abandon needs c.mu.
func (c *Conn) abandon() {
	c.budget.give(len(c.backlog))
	c.closing, c.backlog = true, nil
}

func (c *Conn) drain(chunk []byte) {
	for len(chunk) > 0 {
		_, err := c.Conn.Write(chunk)
		c.budget.give(len(chunk))
		c.mu.Lock()
		if err != nil {
			c.abandon()
		}
		chunk, c.backlog = c.backlog, nil
		c.draining = len(chunk)
		c.closeQueued = c.closeQueued && c.draining > 0
		over := err != nil || c.lingering && c.draining == 0
		c.mu.Unlock()
		if over {
			c.Close()
		}
	}
}
