package sim

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"example.com/rookery/gateway/client"
	"example.com/rookery/internal/memnet"
	"example.com/rookery/loadtest/chaos/mesh"
	"example.com/rookery/loadtest/internal/testbed"
	pb "example.com/rookery/protos/rookery/v1"
)

// duel is a game of chess on three nodes, with White connected to one and Black to the next.
type duel struct {
	*world
	t       *testing.T
	table   string
	sides   [2]*client.Client
	streams [2]*client.Stream
	ply     uint32
	// redial is when clients may next open a socket.
	redial time.Time
}

// eachDuel runs a test with White at each node in turn, so once at the table's own.
func eachDuel(t *testing.T, test func(d *duel, whites int)) {
	for whites := range 3 {
		t.Run(fmt.Sprint("node", whites+1), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				time.Sleep(time.Until(wednesday))
				d := &duel{world: newWorld(1, settings{shards: 1}), t: t}
				defer d.powerOff()
				d.check(d.found(3))
				for seat := range d.sides {
					d.sides[seat] = d.connect((whites + seat) % 3)
					defer d.sides[seat].Close()
				}
				d.begin()
				test(d, whites)
			})
		})
	}
}

func (d *duel) check(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatal(err)
	}
}

func (d *duel) connect(node int) *client.Client {
	urls := testbed.URLs(d.world)
	dial := func(ctx context.Context, network, address string) (net.Conn, error) {
		if time.Now().Before(d.redial) {
			time.Sleep(time.Until(d.redial))
		}
		return d.Dial(ctx, network, address)
	}
	c, err := client.Dial(d.t.Context(), slices.Concat(urls[node:], urls[:node]), client.Options{HTTPClient: &http.Client{Transport: &http.Transport{DialContext: dial}}})
	d.check(err)
	return c
}

func (d *duel) begin() {
	ctx := d.t.Context()
	var seated pb.Seated
	d.check(d.sides[0].Call(ctx, &pb.CreateTable{Seats: []*pb.Sitter{{Me: true}, {}}}, &seated))
	d.table = seated.Table
	for seat, c := range d.sides {
		stream, err := c.Watch(ctx, "table/"+d.table)
		d.check(err)
		d.streams[seat] = stream
	}
	d.check(d.sides[1].Call(ctx, &pb.JoinTable{Table: d.table}, nil))
	d.play("e2e4", 0)
	d.play("e7e5", 0)
}

// play thinks and moves, and once the opponent has seen that returns all that the mover's clock has lost.
func (d *duel) play(action string, thought time.Duration) time.Duration {
	ctx, cancel := context.WithTimeout(d.t.Context(), time.Minute)
	defer cancel()
	seat := d.ply % 2
	time.Sleep(thought)
	move := &pb.Move{Table: d.table, Ply: d.ply, Action: action}
	go func() { _ = d.sides[seat].Call(d.t.Context(), move, nil) }() // The opponent's stream tells whether it was played.
	for d.ply++; ; {
		event, err := d.streams[1-seat].Next(ctx)
		d.check(err)
		if body, ok := event.Body.(interface{ GetState() *pb.TableState }); ok && body.GetState().Ply == d.ply {
			return 5*time.Minute - time.Duration(body.GetState().Clock.LeftMs[seat])*time.Millisecond
		}
	}
}

func TestSlowLinksCostNoClock(t *testing.T) {
	eachDuel(t, func(d *duel, _ int) {
		defer d.Cause(mesh.Trouble{Delay: 100 * time.Millisecond, On: func(_, _ int) bool { return true }})()
		for i, action := range []string{"g1f3", "b8c6", "f1c4", "f8c5"} {
			thought := time.Duration(i/2+1) * time.Second
			if lost := d.play(action, time.Second); (lost - thought).Abs() > 20*time.Millisecond {
				d.t.Errorf("after %s the clock has lost %v, for %v of thinking", action, lost, thought)
			}
		}
	})
}

func TestASilentNodeCostsNoClock(t *testing.T) {
	eachDuel(t, func(d *duel, whites int) {
		time.Sleep(2 * time.Second)
		// As long as a client that waits two heartbeats of 10 s takes to leave.
		d.redial = time.Now().Add(20 * time.Second)
		defer d.network.Cause(memnet.Fault{Cut: true, On: func(from, to netip.Addr) bool { return numberOf(from) == whites || numberOf(to) == whites }})()
		if lost := d.play("g1f3", 0); lost > 2100*time.Millisecond {
			d.t.Errorf("White thought for 2 s, and lost %v", lost)
		}
	})
}
