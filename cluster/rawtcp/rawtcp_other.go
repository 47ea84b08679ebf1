//go:build !linux

package rawtcp

import "net"

func wrap(tcp *net.TCPConn) net.Conn  { return tcp }
func adopt(tcp *net.TCPConn) net.Conn { return tcp }
