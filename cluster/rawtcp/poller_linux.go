package rawtcp

import (
	"errors"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"example.com/rookery/persistence/beat"
)

const (
	// busyEvents is how many in a second make the poller gather them.
	busyEvents = 500
	// roundLimit bounds the events that one round takes.
	roundLimit = 256
)

// poller is the process's epoll for Polled connections. Go's own would wake for
// every packet, and has Raft's links wait behind all the clients.
type poller struct {
	fd int

	mu    sync.Mutex
	conns map[int32]*polled
}

var thePoller = sync.OnceValues(func() (*poller, error) {
	fd, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	if err != nil {
		return nil, err
	}
	p := &poller{fd: fd, conns: map[int32]*polled{}}
	go p.run()
	return p, nil
})

func (p *poller) add(c *polled) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	event := unix.EpollEvent{Fd: int32(c.fd), Events: unix.EPOLLIN | unix.EPOLLOUT | unix.EPOLLRDHUP | unix.EPOLLET}
	err := unix.EpollCtl(p.fd, unix.EPOLL_CTL_ADD, c.fd, &event)
	if err == nil {
		p.conns[event.Fd] = c
	}
	return err
}

// remove must come before the descriptor is closed, and can be another's.
func (p *poller) remove(fd int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	_ = unix.EpollCtl(p.fd, unix.EPOLL_CTL_DEL, fd, nil)
	delete(p.conns, int32(fd))
}

func (p *poller) run() {
	events := make([]unix.EpollEvent, roundLimit)
	gatherer := beat.Gatherer{Busy: busyEvents}
	for {
		n, err := unix.EpollWait(p.fd, events, -1)
		if errors.Is(err, unix.EINTR) {
			continue
		} else if err != nil {
			panic(err) // Only a wrong argument can cause it.
		}
		began := time.Now()
		for _, event := range events[:n] {
			p.mu.Lock()
			c := p.conns[event.Fd]
			p.mu.Unlock()
			if c != nil {
				c.notify(event.Events)
			}
		}
		if gatherer.Count(n); n < roundLimit {
			gatherer.Rest(began)
		}
	}
}
