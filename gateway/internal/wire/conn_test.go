package wire

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"net"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"example.com/rookery/internal/rawtcp"
)

func pair(t *testing.T) (*Conn, net.Conn) { return pairWithin(t, &Budget{Size: 4 * Backlog}) }

func pairWithin(t *testing.T, budget *Budget) (server *Conn, client net.Conn) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	if client, err = net.Dial("tcp", listener.Addr().String()); err != nil {
		t.Fatal(err)
	}
	accepted, err := listener.Accept()
	if err != nil {
		t.Fatal(err)
	}
	poller := &rawtcp.Poller{Queue: func(work func()) { go work() }}
	t.Cleanup(poller.Close)
	server = NewConn(accepted, budget, poller)
	t.Cleanup(func() { client.Close(); server.Close() })
	return server, client
}

func TestQueuedBytesArriveInOrder(t *testing.T) {
	server, client := pair(t)
	var sent []byte
	for i := 0; server.queued() < Backlog/2; i++ {
		frame := AppendMessage(nil, false, bytes.Repeat([]byte{byte(i)}, 10_001))
		if _, err := server.Write(frame); err != nil {
			t.Fatal(err)
		}
		sent = append(sent, frame...)
	}
	got := make([]byte, len(sent))
	if _, err := io.ReadFull(client, got); err != nil || !bytes.Equal(got, sent) {
		t.Fatalf("what arrived is not what was sent (%v)", err)
	}
}

func (c *Conn) queued() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.draining + len(c.backlog)
}

func TestStalledClientIsDroppedWithoutBlocking(t *testing.T) {
	server, client := pair(t)
	frame := AppendMessage(nil, false, make([]byte, 10_000))
	var err error
	for err == nil {
		if _, err = server.Write(frame); server.queued() > Backlog {
			t.Fatalf("%d bytes are queued", server.queued())
		}
	}
	if !errors.Is(err, ErrBehind) {
		t.Fatal(err)
	}
	if _, err := io.Copy(io.Discard, client); err != nil {
		t.Fatalf("the connection did not end cleanly: %v", err)
	}
}

func TestNothingFollowsACloseFrame(t *testing.T) {
	server, _ := pair(t)
	if _, err := server.Write([]byte{finalClose, 0}); err != nil {
		t.Fatal(err)
	}
	if _, err := server.Write(Ping); !errors.Is(err, net.ErrClosed) {
		t.Fatalf("got %v", err)
	}
}

// A pipe, like TLS, takes no write at once.
func TestCloseLetsAQueuedCloseFrameGoFirst(t *testing.T) {
	for wait, want := range map[time.Duration][]byte{lingerTime / 2: slices.Concat(Ping, Close(1000, "")), 2 * lingerTime: {}} {
		synctest.Test(t, func(t *testing.T) {
			accepted, client := net.Pipe()
			server := NewConn(accepted, &Budget{Size: Backlog}, &rawtcp.Poller{})
			_, first := server.Write(Ping)
			_, second := server.Write(Close(1000, ""))
			if err := errors.Join(first, second, server.Close()); err != nil {
				t.Fatal(err)
			}
			time.Sleep(wait)
			began := time.Now()
			if got, err := io.ReadAll(client); err != nil || !bytes.Equal(got, want) || time.Since(began) > 0 {
				t.Errorf("a client that reads after %v got %x and %v, in %v", wait, got, err, time.Since(began))
			}
		})
	}
}

func TestStalledClientsShareOneBudget(t *testing.T) {
	const stalled = 64
	budget := &Budget{Size: 4 * Backlog}
	reader, client := pairWithin(t, budget)
	var crowd []*Conn
	for range stalled {
		server, _ := pairWithin(t, budget)
		crowd = append(crowd, server)
	}
	frame := AppendMessage(nil, false, make([]byte, 10_000))
	got, most := make([]byte, len(frame)), int64(0)
	for len(crowd) > 0 {
		crowd = slices.DeleteFunc(crowd, func(c *Conn) bool {
			_, err := c.Write(frame)
			most = max(most, budget.Queued())
			return err != nil
		})
		if _, err := reader.Write(frame); err != nil {
			t.Fatalf("the client that reads was dropped: %v", err)
		}
		if _, err := io.ReadFull(client, got); err != nil {
			t.Fatal(err)
		}
	}
	if most < budget.Size/2 || most > budget.Size+stalled*allowance {
		t.Errorf("up to %d bytes waited, on a budget of %d", most, budget.Size)
	}
	for deadline := time.Now().Add(time.Minute); budget.Queued() != 0; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("%d bytes are still counted after all were dropped", budget.Queued())
		}
	}
}

func TestAFirstWriteNeedsOnlyRoomInTheBudget(t *testing.T) {
	budget := &Budget{Size: 4 * Backlog}
	budget.queued.Store(budget.Size - Backlog/2)
	if budget.take(Backlog/4, 1) || !budget.take(Backlog/4, 0) || budget.take(Backlog/2, 0) {
		t.Errorf("%d bytes are queued, of %d", budget.Queued(), budget.Size)
	}
}

func TestOnlyAWholeShortFrameHasArrived(t *testing.T) {
	for _, c := range []struct {
		name string
		sent []byte
		want bool
	}{
		{"a message", []byte{finalBinary, 0x82, 0, 0, 0, 0, 'h', 'i'}, true},
		{"a pong", []byte{finalPong, 0x80, 0, 0, 0, 0}, true},
		{"nothing", nil, false},
		{"half a header", []byte{finalBinary}, false},
		{"half a message", []byte{finalBinary, 0x82, 0, 0, 0, 0, 'h'}, false},
		{"a first fragment", []byte{0x02, 0x82, 0, 0, 0, 0, 'h', 'i'}, false},
		{"the start of a long message", append([]byte{finalBinary, 0x80 | 126, 1, 0}, make([]byte, 200)...), false},
	} {
		server, _ := pair(t)
		server.in = bufio.NewReaderSize(io.MultiReader(bytes.NewReader(c.sent), server), inputSize)
		if got := server.Arrived(); got != c.want {
			t.Errorf("with %s, Arrived is %v", c.name, got)
		}
	}
}
