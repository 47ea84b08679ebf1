package table_test

import (
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// timedBy sends a request that a gateway has timed from when it showed a ply.
func (g *game) timedBy(player string, shown uint32, thought time.Duration, request proto.Message) error {
	g.t.Helper()
	reading := &nodev1.Stopwatch{Ply: shown, SpentNs: int64(thought)}
	_, err := g.AskAs(&nodev1.Caller{Player: player, Stopwatch: reading}, g.id, request)
	return err
}

func TestTimeInsideTheClusterIsFree(t *testing.T) {
	underWay := func(c *club) *game {
		g := c.people(timed(10*second, 0))
		g.play("e2e4 e7e5")
		return g
	}
	knight := &pb.Move{Ply: 2, Action: "g1f3"}
	for name, step := range map[string]struct {
		shown   uint32
		thought time.Duration
		request proto.Message
		left    int
	}{
		"a move costs what its gateway counted":      {2, second, knight, 9000},
		"but no more than the table did":             {2, 5 * second, knight, 7000},
		"a reading for another ply counts for none":  {1, second, knight, 7000},
		"a premove that crossed the move is free":    {1, second, &pb.Premove{Ply: 2, Action: "g1f3"}, 10000},
		"one sent in sight of the move is an answer": {2, second, &pb.Premove{Ply: 2, Action: "g1f3"}, 9000},
	} {
		script(t, name, func(c *club) {
			g := underWay(c)
			c.Advance(3 * second)
			c.equal("the refusal", g.timedBy("ann", step.shown, step.thought, step.request), nil)
			c.equal("White's clock", g.clock().LeftMs[0], step.left)
		})
	}
	script(t, "gateways are told the reading with each update, and when they catch up", func(c *club) {
		g := underWay(c)
		before := c.CatchUp("ann", g.id, 0).Head
		g.play("g1f3")
		c.Advance(2 * second)
		answer := c.CatchUp("bob", g.id, before)
		moved, now := answer.Items[0].Stopwatch, answer.Stopwatch
		c.equal("with the move", []any{moved.GetPly(), moved.GetSpentNs()}, "[3 0]")
		c.equal("now", []any{now.GetPly(), time.Duration(now.GetSpentNs())}, "[3 2s]")
	})
	script(t, "a flag waits for a move that a slow cluster may be holding", func(c *club) {
		g := underWay(c)
		c.Advance(1300 * ms)
		c.equal("the refusal", g.timedBy("ann", 2, second, knight), nil)
		c.Advance(10400 * ms)
		c.equal("the refusal", g.timedBy("bob", 3, 9900*ms, &pb.Move{Ply: 3, Action: "b8c6"}), nil)
		c.equal("the clocks", g.clock().LeftMs, "[9000 100]")
		c.Advance(9500 * ms)
		c.equal("a move made too late", pb.CodeOf(g.timedBy("ann", 4, 9100*ms, &pb.Move{Ply: 4, Action: "d2d4"})), pb.Code_CODE_FINISHED)
		g.becomes("[1] timeout", 500*ms)
	})
	script(t, "but not for long", func(c *club) {
		g := underWay(c)
		c.Advance(9 * second)
		c.equal("the refusal", g.timedBy("ann", 2, second, knight), nil)
		g.becomes("[0] timeout", 13*second)
	})
}
