//go:build !linux

package rawtcp

import (
	"net"
	"time"
)

func wrap(tcp *net.TCPConn) net.Conn { return tcp }

type epoll struct{}

func newEpoll(func(func())) *epoll             { return nil }
func (*epoll) adopt(tcp *net.TCPConn) net.Conn { return tcp }
func (*epoll) close()                          {}

// SinceReceived is 0, as only Linux tells.
func SinceReceived(net.Conn) time.Duration { return 0 }
