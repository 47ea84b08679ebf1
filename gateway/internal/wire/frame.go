package wire

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"io"
	"math"
	"net"
	"net/http"

	"example.com/rookery/internal/rawtcp"
)

// The first bytes of frames (RFC 6455, section 5.2).
const (
	finalText   = 0x81
	finalBinary = 0x82
	finalClose  = 0x88
	finalPing   = 0x89
	finalPong   = 0x8a
)

// Ping is a ping frame.
var Ping = []byte{finalPing, 0}

// Close makes a close frame. Its reason may have 123 bytes.
func Close(code uint16, reason string) []byte {
	return append(binary.BigEndian.AppendUint16([]byte{finalClose, byte(2 + len(reason))}, code), reason...)
}

// Next queues read for when a frame has begun to arrive, or the connection has ended.
func (c *Conn) Next(read func()) {
	if c.in.Buffered() > 0 {
		c.poller.Queue(read)
	} else if polled, ok := c.Conn.(rawtcp.Polled); ok && c.begun {
		polled.WhenReadable(read)
	} else {
		// The library may hold a first frame that came early, which only a read finds.
		c.begun = true
		go func() {
			_, _ = c.in.Peek(1) // An error will come again.
			c.poller.Queue(read)
		}()
	}
}

// Arrived reports whether a short message or control frame is here in full, so
// that reading it will not wait. It must not overlap the library's reading.
func (c *Conn) Arrived() bool {
	const final, sizeBits, longSize, headerSize = 0x80, 0x7f, 126, 6
	c.nonblocking = true
	header, err := c.in.Peek(2) // An error will come again.
	c.nonblocking = false
	if err != nil {
		return false
	}
	size := int(header[1] & sizeBits)
	return header[0]&final != 0 && size < longSize && c.in.Buffered() >= headerSize+size
}

// FrameKind says who is to read the next frame.
type FrameKind int

const (
	// Message is for the library to read, as is an error.
	Message FrameKind = iota
	// Control is also for the library, but the library will then go on to wait for a message.
	Control
	// Pong was the answer to a Ping, and has been taken.
	Pong
)

// Classify looks at the next frame. It must not overlap the library's reading.
func (c *Conn) Classify() FrameKind {
	const masked, maskSize = 0x80, 4
	switch header, err := c.in.Peek(2); {
	case err != nil || header[0] != finalPing && header[0] != finalPong:
		return Message
	case header[0] == finalPing || header[1] != masked:
		return Control
	}
	if _, err := c.in.Discard(2 + maskSize); err != nil {
		return Message
	}
	return Pong
}

// MaxHeader is the most that framing adds to a message.
const MaxHeader = 10

// AppendMessage appends a message as one frame.
func AppendMessage(to []byte, text bool, message []byte) []byte {
	first := byte(finalBinary)
	if text {
		first = finalText
	}
	switch size := len(message); {
	case size < 126:
		to = append(to, first, byte(size))
	case size <= math.MaxUint16:
		to = binary.BigEndian.AppendUint16(append(to, first, 126), uint16(size))
	default:
		to = binary.BigEndian.AppendUint64(append(to, first, 127), uint64(size))
	}
	return append(to, message...)
}

const (
	// inputSize holds most requests.
	inputSize = 256
	// outputSize holds any control frame, so that the WebSocket library writes each in one piece.
	outputSize = 128
)

// Hijacker has the WebSocket library take over a request's connection as a
// Conn, with small buffers in place of the HTTP server's.
type Hijacker struct {
	http.ResponseWriter
	Budget *Budget
	Poller *rawtcp.Poller
	Conn   *Conn
}

// Hijack implements http.Hijacker.
func (h *Hijacker) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := http.NewResponseController(h.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	h.Conn = NewConn(conn, h.Budget, h.Poller)
	// A client may have sent frames without waiting for the handshake's end.
	early, _ := buffers.Peek(buffers.Reader.Buffered())
	in := bufio.NewReaderSize(io.MultiReader(bytes.NewReader(bytes.Clone(early)), h.Conn), max(inputSize, len(early)))
	_, _ = in.Peek(len(early))
	h.Conn.in = in
	return h.Conn, bufio.NewReadWriter(in, bufio.NewWriterSize(h.Conn, outputSize)), nil
}
