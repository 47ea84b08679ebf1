package rawtcp

import (
	"net"
	"syscall"
	"time"
)

// SinceReceived is how long ago the kernel last received data on a connection,
// whether or not that has been read. It is good to a few milliseconds, works
// under TLS too, and is 0 if the kernel cannot tell.
func SinceReceived(conn net.Conn) (since time.Duration) {
	ask := func(fd uintptr) {
		if info, errno := tcpInfo(fd); errno == 0 {
			since = time.Duration(info.Last_data_recv) * time.Millisecond
		}
	}
	switch c := conn.(type) {
	case *polled:
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.fd >= 0 {
			ask(uintptr(c.fd))
		}
	case interface{ NetConn() net.Conn }:
		return SinceReceived(c.NetConn())
	case syscall.Conn:
		if raw, err := c.SyscallConn(); err == nil {
			_ = raw.Control(ask) // It fails only on a closed connection.
		}
	}
	return since
}
