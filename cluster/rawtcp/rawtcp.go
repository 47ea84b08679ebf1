// Package rawtcp reads and writes sockets with raw system calls. They never
// block, so Go's scheduler need not hear of them. Told of each, its monitor
// thread stays awake, and costs a fifth as much as the writes themselves.
//
// It works only on Linux, and only on a connection that is no more than a
// socket. Any other, such as one under TLS, is handed back as it is.
package rawtcp

import "net"

// Wrap returns a connection that behaves the same.
func Wrap(conn net.Conn) net.Conn {
	if tcp, ok := conn.(*net.TCPConn); ok {
		return wrap(tcp)
	}
	return conn
}

// Polled is one of a crowd of connections. It needs no goroutine to wait for
// it, has no deadlines, and is read some milliseconds late while the crowd is busy.
type Polled interface {
	net.Conn
	// WriteNow returns how much the kernel took without waiting. An error is
	// left for Write to find.
	WriteNow(data []byte) int
	// WhenReadable gives then to stack.Clients.Queue once a Read is unlikely to wait.
	// It must not overlap a Read.
	WhenReadable(then func())
}

// Adopt returns a Polled connection in place of this one.
func Adopt(conn net.Conn) net.Conn {
	if tcp, ok := conn.(*net.TCPConn); ok {
		return adopt(tcp)
	}
	return conn
}
