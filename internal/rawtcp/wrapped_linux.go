package rawtcp

import (
	"io"
	"net"
	"syscall"

	"golang.org/x/sys/unix"
)

// wrapped still waits in Go's poller.
type wrapped struct {
	net.Conn
	raw syscall.RawConn
}

func wrap(tcp *net.TCPConn) net.Conn {
	raw, err := tcp.SyscallConn()
	if err != nil {
		return tcp
	}
	return &wrapped{tcp, raw}
}

func (c *wrapped) Write(data []byte) (int, error) {
	var (
		sent  int
		errno syscall.Errno
	)
	err := c.raw.Write(func(fd uintptr) bool {
		for errno = 0; sent < len(data) && errno == 0; {
			var n int
			n, errno = send(fd, data[sent:])
			sent += n
		}
		return errno != unix.EAGAIN
	})
	if err == nil && errno != 0 {
		err = errno
	}
	return sent, err
}

func (c *wrapped) Read(into []byte) (int, error) {
	var (
		n     int
		errno syscall.Errno
	)
	err := c.raw.Read(func(fd uintptr) bool {
		n, errno = receive(fd, into)
		return errno != unix.EAGAIN
	})
	switch {
	case err != nil:
		return 0, err
	case errno != 0:
		return 0, errno
	case n == 0 && len(into) > 0:
		return 0, io.EOF
	}
	return n, nil
}
