// Package wire lies under a server's WebSocket, and is made for crowds: a write
// never blocks, an idle socket has no writing goroutine and waits on the
// smallest of stacks, and a message is framed once for all who get it.
package wire

import (
	"bufio"
	"errors"
	"net"
	"sync"
)

// Backlog is how many bytes may wait for a client before it is dropped.
const Backlog = 1 << 20

// ErrBehind means that the client had stopped reading, and has been dropped.
var ErrBehind = errors.New("the client fell too far behind")

// Conn is a connection whose writes are whole frames and never block.
type Conn struct {
	net.Conn
	kernel *kernel       // nil if it cannot be asked directly
	in     *bufio.Reader // shared with the WebSocket library

	mu       sync.Mutex
	backlog  []byte
	draining int // bytes that the goroutine has in hand; 0 if there is none
	closing  bool
}

// NewConn wraps a connection.
func NewConn(conn net.Conn) *Conn {
	c := &Conn{Conn: conn, kernel: kernelOf(conn)}
	if tcp, ok := conn.(*net.TCPConn); ok {
		// Left to itself, the kernel would hold megabytes for each stalled client.
		_ = tcp.SetWriteBuffer(64 << 10)
	}
	return c
}

// Read implements net.Conn.
func (c *Conn) Read(into []byte) (int, error) {
	if c.kernel == nil {
		return c.Conn.Read(into)
	}
	return c.kernel.read(into)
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
	if c.draining == 0 && c.kernel != nil {
		rest = frames[c.kernel.writeNow(frames):]
	}
	switch {
	case len(rest) == 0:
	case c.draining == 0:
		c.draining = len(rest)
		go c.drain(append([]byte(nil), rest...))
	case c.draining+len(c.backlog)+len(rest) > Backlog:
		c.closing, c.backlog = true, nil
		go c.Close()
		return 0, ErrBehind
	default:
		c.backlog = append(c.backlog, rest...)
	}
	return len(frames), nil
}

func (c *Conn) drain(chunk []byte) {
	for len(chunk) > 0 {
		_, err := c.Conn.Write(chunk)
		c.mu.Lock()
		if err != nil {
			c.closing, c.backlog = true, nil
		}
		chunk, c.backlog = c.backlog, nil
		c.draining = len(chunk)
		c.mu.Unlock()
		if err != nil {
			c.Close()
		}
	}
}
