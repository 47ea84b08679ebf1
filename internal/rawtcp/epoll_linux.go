package rawtcp

import (
	"maps"
	"net"
	"slices"
	"sync"

	"golang.org/x/sys/unix"
)

// roundLimit bounds the events that one round takes.
const roundLimit = 256

// epoll is one instance of Linux's, and the goroutine that waits on it.
type epoll struct {
	fd    int
	stop  int // an eventfd, written to end the wait
	queue func(func())
	pacer *pacer

	mu     sync.Mutex
	conns  map[int32]*polled
	closed bool
}

// newEpoll returns nil if the process is out of descriptors.
func newEpoll(queue func(func())) *epoll {
	fd, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	if err != nil {
		return nil
	}
	stop, err := unix.Eventfd(0, unix.EFD_CLOEXEC)
	if err != nil || unix.EpollCtl(fd, unix.EPOLL_CTL_ADD, stop, &unix.EpollEvent{Fd: int32(stop), Events: unix.EPOLLIN}) != nil {
		unix.Close(fd)
		unix.Close(stop)
		return nil
	}
	p := &epoll{fd: fd, stop: stop, queue: queue, conns: map[int32]*polled{}}
	if p.pacer, err = newPacer(); err != nil {
		unix.Close(fd)
		unix.Close(stop)
		return nil
	}
	go p.run()
	return p
}

func (p *epoll) close() {
	p.mu.Lock()
	again, open := p.closed, slices.Collect(maps.Values(p.conns))
	p.closed = true
	p.mu.Unlock()
	if again {
		return
	}
	for _, c := range open {
		c.Close()
	}
	_, _ = unix.Write(p.stop, []byte{1, 0, 0, 0, 0, 0, 0, 1})
}

func (p *epoll) add(c *polled) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return net.ErrClosed
	}
	event := unix.EpollEvent{Fd: int32(c.fd), Events: unix.EPOLLIN | unix.EPOLLOUT | unix.EPOLLRDHUP | unix.EPOLLET}
	err := unix.EpollCtl(p.fd, unix.EPOLL_CTL_ADD, c.fd, &event)
	if err == nil {
		p.conns[event.Fd] = c
	}
	return err
}

// remove must come before the descriptor is closed, since its number may then be reused.
func (p *epoll) remove(fd int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	_ = unix.EpollCtl(p.fd, unix.EPOLL_CTL_DEL, fd, nil)
	delete(p.conns, int32(fd))
}

func (p *epoll) run() {
	defer unix.Close(p.fd)
	defer unix.Close(p.stop)
	defer p.pacer.timer.Close()
	events := make([]unix.EpollEvent, roundLimit)
	for busy := false; ; {
		n := poll(p.fd, events, !busy)
		for _, event := range events[:n] {
			if int(event.Fd) == p.stop {
				return
			}
			p.mu.Lock()
			c := p.conns[event.Fd]
			p.mu.Unlock()
			if c != nil {
				c.notify(event.Events)
			}
		}
		p.pacer.Count(n)
		if busy = p.pacer.Period() > 0; busy && n < roundLimit {
			p.pacer.rest()
		}
	}
}
