//go:build !linux

package wire

import "net"

// kernel is never used here: every write goes through the queue.
type kernel struct{ net.Conn }

func kernelOf(net.Conn) *kernel { return nil }

func (*kernel) writeNow([]byte) int             { return 0 }
func (k *kernel) read(into []byte) (int, error) { return k.Read(into) }
