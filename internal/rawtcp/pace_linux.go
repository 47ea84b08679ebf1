package rawtcp

import (
	"os"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Waking up costs more than a request does. So as the events in a second rise
// from calmRate to busyRate, the poller's rounds move apart from minGap to maxGap,
// and what has arrived meanwhile runs together. Below calmRate it wakes for each.
const (
	calmRate, busyRate = 500, 2000
	minGap, maxGap     = time.Millisecond, 2500 * time.Microsecond
	// rateSpan is how long the rate is averaged over, so that a burst is not held up.
	rateSpan = time.Second
)

// pacer spaces the poller's rounds. It sleeps on a timerfd, since an idle Go
// process rounds its own timers to a millisecond, and wakes twice to do so.
type pacer struct {
	fd    int
	timer *os.File

	since time.Time
	count int
	gap   time.Duration
}

func newPacer() (*pacer, error) {
	fd, err := unix.TimerfdCreate(unix.CLOCK_MONOTONIC, unix.TFD_CLOEXEC|unix.TFD_NONBLOCK)
	if err != nil {
		return nil, err
	}
	return &pacer{fd: fd, timer: os.NewFile(uintptr(fd), "timerfd")}, nil
}

// note counts a round's events, and reports whether rounds are being spaced.
func (p *pacer) note(events int, now time.Time) (busy bool) {
	p.count += events
	if span := now.Sub(p.since); span >= rateSpan {
		p.gap = 0
		if load := (float64(p.count)/span.Seconds() - calmRate) / (busyRate - calmRate); load >= 0 {
			p.gap = minGap + time.Duration(min(load, 1)*float64(maxGap-minGap))
		}
		p.since, p.count = now, 0
	}
	return p.gap > 0
}

// rest sleeps for the gap. Its calls are raw, so that Go's monitor thread sleeps on.
func (p *pacer) rest() {
	wake := unix.ItimerSpec{Value: unix.NsecToTimespec(int64(p.gap))}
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
