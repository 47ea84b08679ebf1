// Package network is a node's way to other machines. A test can replace it.
package network

import (
	"context"
	"io"
	"net"
	"os"
)

// Network is one machine's TCP.
type Network interface {
	Listen(address string) (net.Listener, error)
	Dial(ctx context.Context, address string) (net.Conn, error)
	// Pipe returns a local channel of bytes whose reader is woken as a socket's is.
	Pipe() (io.ReadCloser, io.WriteCloser, error)
}

// OS is the operating system's network.
type OS struct{}

// Listen implements Network.
func (OS) Listen(address string) (net.Listener, error) { return net.Listen("tcp", address) }

// Dial implements Network.
func (OS) Dial(ctx context.Context, address string) (net.Conn, error) {
	return (&net.Dialer{}).DialContext(ctx, "tcp", address)
}

// Pipe implements Network.
func (OS) Pipe() (io.ReadCloser, io.WriteCloser, error) { return os.Pipe() }
