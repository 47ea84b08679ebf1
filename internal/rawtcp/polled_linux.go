package rawtcp

import (
	"errors"
	"io"
	"net"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/sys/unix"
)

// polled owns its descriptor, so that Go's poller knows nothing of it.
type polled struct {
	poller        *epoll
	local, remote netip.AddrPort

	// mu is held through each system call, so none meets a number that has been reused.
	mu      sync.Mutex
	fd      int // -1 once closed
	in, out readiness
	// ending is set by the peer's last event, which may have more behind it than one read finds.
	ending bool
}

// readiness follows one direction. Events tell only of changes, so it is ready
// until a call has come up short.
type readiness struct {
	drained bool
	// One of these is set while something waits.
	then    func()
	blocked chan struct{}
}

func (r *readiness) signal(queue func(func())) {
	if r.then != nil {
		queue(r.then)
	} else if r.blocked != nil {
		close(r.blocked)
	}
	*r = readiness{}
}

// adopt leaves the connection as it is if the process is out of descriptors.
func (p *epoll) adopt(tcp *net.TCPConn) net.Conn {
	raw, err := tcp.SyscallConn()
	if err != nil {
		return tcp
	}
	c := &polled{poller: p, local: compact(tcp.LocalAddr()), remote: compact(tcp.RemoteAddr())}
	if raw.Control(func(fd uintptr) { c.fd, err = unix.FcntlInt(fd, unix.F_DUPFD_CLOEXEC, 0) }) != nil || err != nil {
		return tcp
	}
	if p.add(c) != nil {
		unix.Close(c.fd)
		return tcp
	}
	tcp.Close()
	return c
}

func (c *polled) notify(events uint32) {
	const ended = unix.EPOLLRDHUP | unix.EPOLLHUP | unix.EPOLLERR
	c.mu.Lock()
	defer c.mu.Unlock()
	c.ending = c.ending || events&ended != 0
	if events&(unix.EPOLLIN|ended) != 0 {
		c.in.signal(c.poller.queue)
	}
	if events&(unix.EPOLLOUT|ended) != 0 {
		c.out.signal(c.poller.queue)
	}
}

func (c *polled) WhenReadable(then func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.in.then = then; c.fd < 0 || !c.in.drained && readable(uintptr(c.fd)) {
		c.in.signal(c.poller.queue)
	}
}

// wait needs c.mu, and gives it up until the direction is ready.
func (c *polled) wait(r *readiness) {
	ready := make(chan struct{})
	r.drained, r.blocked = true, ready
	c.mu.Unlock()
	<-ready
	c.mu.Lock()
}

func (c *polled) Read(into []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for ; ; c.wait(&c.in) {
		if n, err := c.read(into); !errors.Is(err, ErrWouldBlock) {
			return n, err
		}
	}
}

func (c *polled) ReadNow(into []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.read(into)
}

// read needs c.mu.
func (c *polled) read(into []byte) (int, error) {
	if c.fd < 0 {
		return 0, net.ErrClosed
	}
	switch n, errno := receive(uintptr(c.fd), into); {
	case errno == unix.EAGAIN:
		c.ending = false // A stale epoll event, from before this descriptor was reused.
		return 0, ErrWouldBlock
	case errno != 0:
		return 0, errno
	case n == 0 && len(into) > 0:
		return 0, io.EOF
	default:
		c.in.drained = n < len(into) && !c.ending
		return n, nil
	}
}

func (c *polled) WriteNow(data []byte) (n int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.fd >= 0 {
		n, _ = send(uintptr(c.fd), data)
	}
	return n
}

// Write must not overlap another.
func (c *polled) Write(data []byte) (sent int, _ error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for sent < len(data) {
		if c.fd < 0 {
			return sent, net.ErrClosed
		}
		n, errno := send(uintptr(c.fd), data[sent:])
		if sent += n; errno == unix.EAGAIN {
			c.wait(&c.out)
		} else if errno != 0 {
			return sent, errno
		}
	}
	return sent, nil
}

func (c *polled) Close() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.fd < 0 {
		return net.ErrClosed
	}
	c.poller.remove(c.fd)
	err := unix.Close(c.fd)
	c.fd = -1
	c.in.signal(c.poller.queue)
	c.out.signal(c.poller.queue)
	return err
}

func (c *polled) LocalAddr() net.Addr  { return net.TCPAddrFromAddrPort(c.local) }
func (c *polled) RemoteAddr() net.Addr { return net.TCPAddrFromAddrPort(c.remote) }

// compact is a third of the size.
func compact(address net.Addr) netip.AddrPort {
	tcp, _ := address.(*net.TCPAddr)
	return tcp.AddrPort()
}

func (*polled) SetDeadline(time.Time) error      { return errors.ErrUnsupported }
func (*polled) SetReadDeadline(time.Time) error  { return errors.ErrUnsupported }
func (*polled) SetWriteDeadline(time.Time) error { return errors.ErrUnsupported }
