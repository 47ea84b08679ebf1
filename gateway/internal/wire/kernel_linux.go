package wire

import (
	"io"
	"net"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// kernel reads and writes a socket with raw system calls. They never block, so
// the scheduler need not hear of them. Told of each, its monitor thread stays
// awake through a broadcast and costs a fifth as much as the writes themselves.
type kernel struct{ raw syscall.RawConn }

// kernelOf returns nil for a connection that is more than a socket, as under TLS.
func kernelOf(conn net.Conn) *kernel {
	if tcp, ok := conn.(*net.TCPConn); ok {
		if raw, err := tcp.SyscallConn(); err == nil {
			return &kernel{raw}
		}
	}
	return nil
}

// writeNow returns how much the kernel took without waiting. An error is left
// for the blocking write that follows to find.
func (k *kernel) writeNow(data []byte) (n int) {
	_ = k.raw.Control(func(fd uintptr) { n, _ = transfer(unix.SYS_SENDTO, fd, data, unix.MSG_NOSIGNAL) })
	return n
}

func (k *kernel) read(into []byte) (n int, err error) {
	var errno syscall.Errno
	err = k.raw.Read(func(fd uintptr) bool {
		n, errno = transfer(unix.SYS_RECVFROM, fd, into, 0)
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

func transfer(call, fd uintptr, data []byte, flags uintptr) (int, syscall.Errno) {
	n, _, errno := unix.RawSyscall6(call, fd, uintptr(unsafe.Pointer(unsafe.SliceData(data))), uintptr(len(data)), flags, 0, 0)
	if errno != 0 {
		return 0, errno
	}
	return int(n), 0
}
