package gateway

import (
	"bufio"
	"errors"
	"net"

	"example.com/rookery/gateway/internal/wire"
)

const (
	// intakeLimit is how many bytes may carry one request, framing included.
	intakeLimit = 2 * requestLimit
	// controlFrameSize is that of the largest ping or pong.
	controlFrameSize = 131
)

var errEndless = errors.New("the message is all framing")

// intake bounds what is read for one message. The WebSocket library would read
// empty fragments for ever, out of sight of the limits on size and rate. Only
// the socket's reader uses it.
type intake struct {
	net.Conn
	left int
}

func (in *intake) Read(into []byte) (int, error) {
	if in.left <= 0 {
		return 0, errEndless
	}
	n, err := in.Conn.Read(into)
	in.left -= n
	return n, err
}

// hijacker gives the WebSocket library its connection through an intake.
type hijacker struct {
	wire.Hijacker
	intake *intake
}

func (h *hijacker) Hijack() (_ net.Conn, buffers *bufio.ReadWriter, err error) {
	h.intake.Conn, buffers, err = h.Hijacker.Hijack()
	return h.intake, buffers, err
}
