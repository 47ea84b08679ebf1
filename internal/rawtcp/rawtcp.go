// Package rawtcp reads and writes sockets with raw system calls. They never
// block, so Go's scheduler need not hear of them. Told of each, its monitor
// thread stays awake, and costs a fifth as much as the writes themselves.
//
// It works only on Linux, and only on a connection that is no more than a
// socket. Any other, such as one under TLS, is handed back as it is.
package rawtcp

import (
	"errors"
	"net"
	"sync"
)

// ErrWouldBlock means that nothing has arrived yet.
var ErrWouldBlock = errors.New("the read would block")

// Wrap returns a connection that behaves the same.
func Wrap(conn net.Conn) net.Conn {
	if tcp, ok := conn.(*net.TCPConn); ok {
		return wrap(tcp)
	}
	return conn
}

// Polled is one of a crowd of connections. It needs no goroutine to wait for
// it, has no deadlines, and is read up to a round late while the crowd is busy.
type Polled interface {
	net.Conn
	// ReadNow is Read that returns ErrWouldBlock in place of waiting.
	ReadNow(into []byte) (int, error)
	// WriteNow returns how much the kernel took without waiting. An error is
	// left for Write to find.
	WriteNow(data []byte) int
	// WhenReadable gives then to the Poller's Queue once a Read is unlikely to wait.
	// It must not overlap a Read.
	WhenReadable(then func())
}

// Poller waits for Polled connections. Go's own poller would wake for every
// packet, and has Raft's links wait behind all the clients.
type Poller struct {
	// Queue runs the work that waited for a connection to be readable.
	Queue func(work func())

	start sync.Once
	epoll *epoll // nil if none could be made
}

// Adopt returns a Polled connection in place of this one.
func (p *Poller) Adopt(conn net.Conn) net.Conn {
	if tcp, ok := conn.(*net.TCPConn); ok {
		if p.start.Do(func() { p.epoll = newEpoll(p.Queue) }); p.epoll != nil {
			return p.epoll.adopt(tcp)
		}
	}
	return conn
}

// Close closes the connections that are still open, and stops polling.
func (p *Poller) Close() {
	if p.start.Do(func() {}); p.epoll != nil {
		p.epoll.close()
	}
}
