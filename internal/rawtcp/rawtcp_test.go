package rawtcp

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"net"
	"os"
	"runtime"
	"testing"
	"time"
)

func pair(t *testing.T, convert func(net.Conn) net.Conn) (a, b net.Conn) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	if a, err = net.Dial("tcp", listener.Addr().String()); err == nil {
		b, err = listener.Accept()
	}
	if err != nil {
		t.Fatal(err)
	}
	a, b = convert(a), convert(b)
	t.Cleanup(func() { a.Close(); b.Close() })
	return a, b
}

func newPoller(t *testing.T) *Poller {
	p := &Poller{Queue: func(work func()) { go work() }}
	t.Cleanup(p.Close)
	return p
}

func TestMoreThanTheKernelHoldsArrivesWhole(t *testing.T) {
	t.Run("wrapped", func(t *testing.T) { pour(t, Wrap) })
	t.Run("polled", func(t *testing.T) { pour(t, newPoller(t).Adopt) })
}

func pour(t *testing.T, convert func(net.Conn) net.Conn) {
	a, b := pair(t, convert)
	sent := make([]byte, 16<<20)
	_, _ = rand.NewChaCha8([32]byte{1}).Read(sent)
	go func() {
		defer a.Close()
		if n, err := a.Write(sent); n != len(sent) || err != nil {
			t.Errorf("wrote %d bytes: %v", n, err)
		}
	}()
	if got, err := io.ReadAll(b); err != nil || !bytes.Equal(got, sent) {
		t.Fatalf("%d bytes arrived, and not those sent (%v)", len(got), err)
	}
}

func TestDeadlinesAndClosingEndAWait(t *testing.T) {
	a, b := pair(t, Wrap)
	_ = a.SetDeadline(time.Now().Add(20 * time.Millisecond))
	if _, err := a.Write(make([]byte, 64<<20)); !errors.Is(err, os.ErrDeadlineExceeded) {
		t.Errorf("a write that nobody reads: %v", err)
	}
	if _, err := a.Read(make([]byte, 1)); !errors.Is(err, os.ErrDeadlineExceeded) {
		t.Errorf("a read of nothing: %v", err)
	}
	b.Close()
	_ = a.SetDeadline(time.Time{})
	if _, err := a.Write(make([]byte, 64<<20)); err == nil {
		t.Error("a write to a closed peer succeeded")
	}
}

func polledPair(t *testing.T, p *Poller) (a, b Polled) {
	near, far := pair(t, p.Adopt)
	if _, ok := near.(Polled); !ok && runtime.GOOS != "linux" {
		t.Skip("only Linux has polled connections")
	}
	return near.(Polled), far.(Polled)
}

// follow reads as a gateway does, with no goroutine in between, and reports all that came.
func follow(c Polled, size int) <-chan string {
	var (
		all  []byte
		next func()
		done = make(chan string, 1)
	)
	next = func() {
		part := make([]byte, size)
		n, err := c.Read(part)
		if all = append(all, part[:n]...); err != nil {
			done <- string(all)
		} else {
			c.WhenReadable(next)
		}
	}
	c.WhenReadable(next)
	return done
}

func TestNoByteAndNoEndIsMissed(t *testing.T) {
	chance, poller := rand.New(rand.NewPCG(1, 0)), newPoller(t)
	// The numbers of closed descriptors are used again, while news of them may be on its way.
	for range 200 {
		a, b := polledPair(t, poller)
		done, sent := follow(b, 1+chance.IntN(16)), ""
		for range chance.IntN(6) {
			part := "abcdefghijklmnop"[:1+chance.IntN(16)]
			sent += part[:a.WriteNow([]byte(part))]
			time.Sleep(time.Duration(chance.IntN(3)*chance.IntN(300)) * time.Microsecond)
		}
		a.Close()
		if got := <-done; got != sent {
			t.Fatalf("got %q, want %q", got, sent)
		}
		b.Close()
	}
}

func TestClosingEndsEveryWaitOnAPolledConnection(t *testing.T) {
	a, _ := polledPair(t, newPoller(t))
	read := follow(a, 1)
	time.AfterFunc(20*time.Millisecond, func() { a.Close() })
	if _, err := a.Write(make([]byte, 64<<20)); !errors.Is(err, net.ErrClosed) {
		t.Errorf("a write that nobody reads: %v", err)
	}
	if got := <-read; got != "" || a.WriteNow([]byte("late")) != 0 {
		t.Errorf("a closed connection read %q, or took a write", got)
	}
}
