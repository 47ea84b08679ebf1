package admission

import (
	"context"
	"net"
	"testing"
	"time"

	"example.com/rookery/internal/clock"
	"example.com/rookery/internal/network"
	"example.com/rookery/internal/sched"
)

func fill(g *Gate, caller *Share) (admitted int) {
	for admitted < 10_000 && g.Enter(caller) {
		admitted++
	}
	return admitted
}

func newGate(gauge *Gauge) *Gate {
	return &Gate{Gauge: gauge, Widest: 1024, Narrowest: 64, Halving: 10 * time.Millisecond}
}

func TestAGateNarrowsWithDelay(t *testing.T) {
	for late, want := range map[time.Duration]int{-time.Millisecond: 1024, 9 * time.Millisecond: 1024, 25 * time.Millisecond: 256, time.Hour: 64} {
		var gauge Gauge
		gauge.observe(late)
		gate := newGate(&gauge)
		if got := fill(gate, nil); got != want {
			t.Errorf("%v late: admitted %d, want %d", late, got, want)
		}
		if gate.Leave(nil); fill(gate, nil) != 1 {
			t.Errorf("%v late: one left, and that did not make room for just one", late)
		}
	}
}

func TestGreedyCallersLeaveRoom(t *testing.T) {
	gate := newGate(&Gauge{})
	for _, want := range []int{512, 256, 128} {
		if got := fill(gate, &Share{}); got != want {
			t.Errorf("a caller got %d, want %d", got, want)
		}
	}
}

func TestAPauseIsForgottenInTwoSeconds(t *testing.T) {
	var gauge Gauge
	gauge.observe(time.Hour)
	if gauge.observe(0); gauge.Delay() < longestDelay/2 {
		t.Errorf("one quick probe brought the delay down to %v", gauge.Delay())
	}
	for range 2 * time.Second / probeEvery {
		gauge.observe(0)
	}
	if gauge.Delay() > 5*time.Millisecond {
		t.Errorf("the delay is still %v", gauge.Delay())
	}
}

func TestTheGaugeProbesUntilItIsStopped(t *testing.T) {
	var gauge Gauge
	scheduler := sched.New()
	defer scheduler.Close()
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		defer cancel()
		for gauge.Delay() == 0 && ctx.Err() == nil {
			time.Sleep(probeEvery)
		}
	}()
	if err := gauge.Run(ctx, clock.New(), scheduler, network.OS{}); err != nil {
		t.Error(err)
	}
}

type caller struct {
	net.Conn
	ip string
}

func (c *caller) RemoteAddr() net.Addr { return &net.TCPAddr{IP: net.ParseIP(c.ip)} }

func TestAFullLobbyTurnsOutThoseWhoCrowdIt(t *testing.T) {
	lobby := NewLobby(64, 1)
	modest, first := &caller{ip: "192.0.2.1"}, &caller{ip: "2001:db8::1"}
	enter := func(what string, conn, want net.Conn) {
		t.Helper()
		if got := lobby.Enter(conn); got != want {
			t.Fatalf("%s: turned out %v, want %v", what, got, want)
		}
	}
	enter("the first", modest, nil)
	enter("the second", first, nil)
	for range 62 {
		enter("with room", &caller{ip: "2001:db8::2"}, nil)
	}
	greedy := &caller{ip: "2001:db8::3"}
	enter("one more of the same network", greedy, greedy)
	enter("a newcomer", &caller{ip: "192.0.2.2"}, first)
	lobby.Leave(first)
	enter("after one that was turned out has left", greedy, greedy)
	lobby.Leave(modest)
	enter("after another has left", greedy, nil)
}

func TestALobbyBorrowsSpareFilesUpToItsMost(t *testing.T) {
	lobby, spare := NewLobby(64, OpenFiles()), 0
	lobby.Spare = func() int { return spare }
	held := 0
	for _, step := range []struct{ spare, want int }{{0, 1}, {9, 10}, {4, 10}, {1000, 64}} {
		spare = step.spare
		for range 100 {
			if lobby.Enter(&caller{ip: "192.0.2.1"}) == nil {
				held++
			}
		}
		if held != step.want {
			t.Errorf("with %d files to spare it holds %d, want %d", spare, held, step.want)
		}
	}
}

func BenchmarkGate(b *testing.B) {
	gate, caller := newGate(&Gauge{}), &Share{}
	for b.Loop() {
		gate.Enter(caller)
		gate.Leave(caller)
	}
}
