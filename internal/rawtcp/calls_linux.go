package rawtcp

import (
	"errors"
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

// poll returns how many events an epoll has, waiting for the first if asked to.
func poll(epoll int, events []unix.EpollEvent, wait bool) int {
	if wait {
		n, err := unix.EpollWait(epoll, events, -1)
		if err != nil && !errors.Is(err, unix.EINTR) {
			panic(err) // Only a wrong argument can cause it.
		}
		return max(n, 0)
	}
	n, _, _ := unix.RawSyscall6(unix.SYS_EPOLL_PWAIT, uintptr(epoll), uintptr(unsafe.Pointer(&events[0])), uintptr(len(events)), 0, 0, 0)
	return max(int(n), 0)
}

func tcpInfo(fd uintptr) (info unix.TCPInfo, errno syscall.Errno) {
	size := uint32(unix.SizeofTCPInfo)
	_, _, errno = unix.RawSyscall6(unix.SYS_GETSOCKOPT, fd, unix.IPPROTO_TCP, unix.TCP_INFO, uintptr(unsafe.Pointer(&info)), uintptr(unsafe.Pointer(&size)), 0)
	return info, errno
}
