package rawtcp

import (
	"os"
	"unsafe"

	"golang.org/x/sys/unix"

	"example.com/rookery/internal/clock"
)

// pacer spaces the poller's rounds. It sleeps on a timerfd, since an idle Go
// process rounds its own timers to a millisecond, and wakes twice to do so.
type pacer struct {
	clock.Rounds
	fd    int
	timer *os.File
}

func newPacer() (*pacer, error) {
	fd, err := unix.TimerfdCreate(unix.CLOCK_MONOTONIC, unix.TFD_CLOEXEC|unix.TFD_NONBLOCK)
	if err != nil {
		return nil, err
	}
	return &pacer{fd: fd, timer: os.NewFile(uintptr(fd), "timerfd")}, nil
}

// rest sleeps until the next round. Its calls are raw, so that Go's monitor thread sleeps on.
func (p *pacer) rest() {
	wake := unix.ItimerSpec{Value: unix.NsecToTimespec(int64(clock.UntilRound(p.Period(), 0)))}
	_, _, errno := unix.RawSyscall6(unix.SYS_TIMERFD_SETTIME, uintptr(p.fd), 0, uintptr(unsafe.Pointer(&wake)), 0, 0, 0)
	if raw, err := p.timer.SyscallConn(); errno == 0 && err == nil {
		_ = raw.Read(expired) // After an error the next round only comes early.
	}
}

func expired(timer uintptr) bool {
	var count uint64
	_, _, errno := unix.RawSyscall(unix.SYS_READ, timer, uintptr(unsafe.Pointer(&count)), unsafe.Sizeof(count))
	return errno != unix.EAGAIN
}
