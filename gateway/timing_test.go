package gateway

import (
	"context"
	"net"
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"example.com/rookery/gateway/client"
	"example.com/rookery/gateway/internal/fanout"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/address"
	"example.com/rookery/internal/clock"
	"example.com/rookery/internal/sched"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// busyTable takes 300 ms to admit a watch, is by then 4 s into ply 2, and turns each
// move away once. Its cluster takes 200 ms to check a token.
type busyTable struct {
	*fakeNode
	fakeStreams
	listener fanout.Listener
	readings []*nodev1.Stopwatch
}

func (b *busyTable) Subscribe(_ actor.ID, l fanout.Listener) (fanout.Subscription, error) {
	b.listener = l
	return b.fakeStreams, nil
}

func (b *busyTable) Ask(ctx context.Context, to actor.ID, call *nodev1.Call) (*nodev1.Answer, error) {
	switch {
	case to.Kind != address.TableKind:
		time.Sleep(200 * time.Millisecond)
		return b.fakeNode.Ask(ctx, to, call)
	case call.GetCatchUp() != nil:
		time.Sleep(300 * time.Millisecond)
		answer, err := b.fakeNode.Ask(ctx, to, call)
		answer.Stopwatch = &nodev1.Stopwatch{Ply: 2, SpentNs: int64(4 * time.Second)}
		return answer, err
	}
	time.Sleep(time.Second)
	if b.readings = append(b.readings, call.Caller.Stopwatch); len(b.readings)%2 == 1 {
		return &nodev1.Answer{Error: pb.Code_CODE_BUSY.Errorf("not now")}, nil
	}
	return &nodev1.Answer{}, nil
}

func (b *busyTable) AskAsync(ctx context.Context, to actor.ID, call *nodev1.Call, done func(*nodev1.Answer, error)) {
	go func() { done(b.Ask(ctx, to, call)) }()
}

func TestAMoveIsTimedFromWhenItsPositionWasShown(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		table := &busyTable{fakeNode: &fakeNode{clock: clock.New(), scheduler: sched.New()}}
		listener := pipes{make(chan net.Conn), make(chan struct{})}
		g := start(backend{node: table, streams: table, keys: fakeKeys{}}, DefaultConfig())
		server := g.Server()
		go func() { _ = server.Serve(listener) }()
		defer func() { table.scheduler.Close(); server.Close(); g.Close() }()
		dial := func(context.Context, string, string) (net.Conn, error) { return listener.dial() }
		connect := func(token string) *client.Client {
			c, err := client.Dial(t.Context(), []string{"ws://a"}, client.Options{Token: token, HTTPClient: &http.Client{Transport: &http.Transport{DialContext: dial}}})
			if err != nil {
				t.Fatal(err)
			}
			return c
		}
		c := connect("")
		defer func() { c.Close() }()
		watch := func() {
			if _, err := c.Watch(t.Context(), "table/t"); err != nil {
				t.Fatal(err)
			}
		}
		move := func(after time.Duration) *nodev1.Stopwatch {
			time.Sleep(after)
			if err := c.Call(t.Context(), &pb.Move{Table: "t"}, nil); err != nil {
				t.Fatal(err)
			}
			return table.readings[len(table.readings)-1]
		}
		expect := func(what string, got *nodev1.Stopwatch, ply uint32, spent time.Duration) {
			if got.GetPly() != ply || got.GetSpentNs() != int64(spent) {
				t.Errorf("%s: the reading is {%v}, want %v for ply %d", what, got, spent, ply)
			}
		}
		if got := move(0); got != nil {
			t.Errorf("a client that is not watching was timed: %v", got)
		}
		watch()
		expect("joining in mid-move", move(time.Second), 2, 4700*time.Millisecond)

		table.listener.Hear([]*nodev1.Item{{Seq: 2, Stopwatch: &nodev1.Stopwatch{Ply: 4}}})
		time.Sleep(time.Second)
		table.listener.Hear([]*nodev1.Item{{Seq: 3, Stopwatch: &nodev1.Stopwatch{Ply: 4, SpentNs: int64(3 * time.Second)}}})
		expect("a position that came 2 s late", move(time.Second), 4, 2*time.Second)

		c.Close()
		c = connect(c.Token())
		watch()
		expect("coming back through a slow hello", move(time.Second), 2, 4500*time.Millisecond)
		c.Close()
		c = connect(c.Token())
		time.Sleep(time.Minute)
		watch()
		expect("watching long after a slow hello", move(time.Second), 2, 4700*time.Millisecond)
	})
}
