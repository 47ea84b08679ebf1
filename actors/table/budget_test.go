package table

import (
	"testing"
	"testing/synctest"
	"time"

	"google.golang.org/protobuf/types/known/anypb"

	"example.com/rookery/actors/table/internal/stored"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

func TestABudgetShrinksUnderLoadOnlyToItsFloor(t *testing.T) {
	for _, c := range []struct {
		elo          uint32
		ahead, nodes int
	}{{1700, 0, 100_000}, {1700, 3, 25_000}, {1700, 500, 20_000}, {1701, 500, 50_000}, {0, 500, 500_000}} {
		if got := budgetOf(c.elo).nodes(c.ahead); got != c.nodes {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}

func TestAnEngineThatIsBehindNamesNoPrice(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tb := &table{node: &node{config: DefaultConfig()}, State: &stored.State{}}
		request, err := anypb.New(&pb.PlayComputer{Room: pb.ComputerRoom_COMPUTER_ROOM_CAFE})
		if err != nil {
			t.Fatal(err)
		}
		expect := func(when string, want pb.Code) {
			if _, err := tb.price(&nodev1.GetPrice{Request: request}); pb.CodeOf(err) != want {
				t.Errorf("%s: got %v, want %v", when, err, want)
			}
		}
		_, finishOldest := tb.builtInQueue.join()
		time.Sleep(longWait)
		expect("with one slow search", pb.Code_CODE_UNSPECIFIED)
		for range 100 {
			tb.builtInQueue.join()
		}
		expect("with a queue behind it", pb.Code_CODE_LIMIT_REACHED)
		finishOldest()
		expect("with a long queue that is moving", pb.Code_CODE_UNSPECIFIED)
	})
}
