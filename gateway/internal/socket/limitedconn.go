package socket

import (
	"bufio"
	"errors"
	"net"

	"example.com/rookery/gateway/internal/wire"
)

const (
	// framedLimit is how many bytes may carry one request, framing included.
	framedLimit = 2 * requestLimit
	// controlFrameSize is that of the largest ping or pong.
	controlFrameSize = 131
)

var errEndless = errors.New("the message is all framing")

// limitedConn bounds what is read for one message. The WebSocket library would
// read empty fragments for ever, unseen by the limits on size and rate. Only the
// socket's reader uses it.
type limitedConn struct {
	net.Conn
	left int
}

func (c *limitedConn) Read(into []byte) (int, error) {
	if c.left <= 0 {
		return 0, errEndless
	}
	n, err := c.Conn.Read(into)
	c.left -= n
	return n, err
}

// hijacker gives the WebSocket library its connection as a limitedConn.
type hijacker struct {
	wire.Hijacker
	limited *limitedConn
}

func (h *hijacker) Hijack() (_ net.Conn, buffers *bufio.ReadWriter, err error) {
	h.limited.Conn, buffers, err = h.Hijacker.Hijack()
	return h.limited, buffers, err
}
