package rawtcp

import (
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

func send(fd uintptr, data []byte) (int, syscall.Errno) {
	return transfer(unix.SYS_SENDTO, fd, data, unix.MSG_NOSIGNAL)
}

func receive(fd uintptr, into []byte) (int, syscall.Errno) {
	return transfer(unix.SYS_RECVFROM, fd, into, 0)
}

// readable reports whether a read would find data, the end or an error.
func readable(fd uintptr) bool {
	var one [1]byte
	_, errno := transfer(unix.SYS_RECVFROM, fd, one[:], unix.MSG_PEEK)
	return errno != unix.EAGAIN
}

func transfer(call, fd uintptr, data []byte, flags uintptr) (int, syscall.Errno) {
	n, _, errno := unix.RawSyscall6(call, fd, uintptr(unsafe.Pointer(unsafe.SliceData(data))), uintptr(len(data)), flags, 0, 0)
	if errno != 0 {
		return 0, errno
	}
	return int(n), 0
}
