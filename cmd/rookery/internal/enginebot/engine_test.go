package enginebot

import (
	"testing"
	"time"

	pb "example.com/rookery/protos/rookery/v1"
)

func TestThinkingTimeFitsTheClock(t *testing.T) {
	for name, c := range map[string]struct {
		clock       *pb.Clock
		incrementMs uint32
		want        time.Duration
	}{
		"no clock":                {nil, 0, time.Minute},
		"a share of its own":      {&pb.Clock{LeftMs: []uint32{1, 80_000}}, 0, 2 * time.Second},
		"and of the increment":    {&pb.Clock{LeftMs: []uint32{1, 80_000}}, 2000, 3 * time.Second},
		"an increment not yet in": {&pb.Clock{LeftMs: []uint32{1, 400}}, 20_000, 200 * time.Millisecond},
		"a first move":            {&pb.Clock{LeftMs: []uint32{1, 7_200_000}, MoveMs: 30_000}, 0, 15 * time.Second},
		"a move timer":            {&pb.Clock{MoveMs: 30_000}, 0, 15 * time.Second},
		"nothing left":            {&pb.Clock{LeftMs: []uint32{1, 0}}, 0, time.Millisecond},
	} {
		table := &pb.Table{
			Setup: &pb.Setup{Time: &pb.TimeControl{IncrementMs: c.incrementMs}},
			State: &pb.TableState{Clock: c.clock, Position: &pb.Position{Turn: 1}},
		}
		if got := thinkingTime(table, time.Minute); got != c.want {
			t.Errorf("%s: %v, want %v", name, got, c.want)
		}
	}
}
