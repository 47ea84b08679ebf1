//go:build !linux

package rawtcp

import "net"

func wrap(tcp *net.TCPConn) net.Conn { return tcp }

type epoll struct{}

func newEpoll(func(func())) *epoll             { return nil }
func (*epoll) adopt(tcp *net.TCPConn) net.Conn { return tcp }
func (*epoll) close()                          {}
