package table_test

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/rookery/actors/table"
	"example.com/rookery/games"
	"example.com/rookery/games/gamestest"
	"example.com/rookery/games/uci"
	pb "example.com/rookery/protos/rookery/v1"
)

func TestComputer(t *testing.T) {
	for _, v := range games.Variants() {
		script(t, "it plays "+v.String(), func(c *club) {
			seats := []*pb.Sitter{easy, easy, easy, easy}[:v.Seats()]
			last := v.Seats() - 1
			seats[last] = me
			g := c.create(&pb.CreateTable{Setup: variant(v.String()), Seats: seats})
			g.stands("playing")
			c.equal("the turn", g.state().Position.Turn, last)
		})
	}
	script(t, "a search that is lost with its node starts again", func(c *club) {
		c.HoldJobs = true
		g := c.create(&pb.CreateTable{Setup: untimed("wild"), Seats: []*pb.Sitter{easy, me}})
		c.Outage(second)
		c.equal("plies", g.state().Ply, 0)
		c.HoldJobs = false
		c.Settle()
		c.equal("plies", g.state().Ply, 1)
	})
	script(t, "a slow search never times out a move timer", func(c *club) {
		c.HoldJobs = true
		g := c.create(&pb.CreateTable{Setup: variant("duel-classic"), Seats: []*pb.Sitter{easy, me}})
		c.Advance(100 * second)
		g.stands("playing")
	})
	script(t, "its clock pays for the search, and not for the wait", func(c *club) {
		g := c.create(&pb.CreateTable{Setup: timed(20*second, 0), Seats: []*pb.Sitter{me, easy}})
		g.play("e2e4")
		c.HoldJobs = true
		g.play("g1f3")
		c.Advance(time.Minute)
		g.stands("playing")
		c.HoldJobs = false
		c.Settle()
		left := g.clock().LeftMs[1]
		c.equal("plies, and a charge of a few milliseconds", []any{g.state().Ply, left > 19_990 && left < 20_000}, "[4 true]")
	})
	script(t, "a premove answers it", func(c *club) {
		c.HoldJobs = true
		g := c.create(&pb.CreateTable{Seats: []*pb.Sitter{easy, me}})
		g.do("ann", &pb.Premove{Ply: 1, Action: "g8f6"})
		c.HoldJobs = false
		c.Settle()
		c.equal("the second ply, of", []any{g.view().Plies[1].Action, g.state().Ply}, "[g8f6 3]")
	})
	script(t, "cancelling is open until the player's first move", func(c *club) {
		g := c.create(&pb.CreateTable{Seats: []*pb.Sitter{easy, me}})
		g.do("ann", &pb.CancelGame{})
		g.stands("cancelled: player")

		g = c.create(&pb.CreateTable{Seats: []*pb.Sitter{me, easy}})
		g.play("e2e4")
		g.refuse(pb.Code_CODE_STARTED, "ann", &pb.CancelGame{})
	})
	script(t, "undo takes back a move of each side, with no clock", func(c *club) {
		g := c.create(&pb.CreateTable{Setup: untimed("standard"), Seats: []*pb.Sitter{me, easy}})
		g.refuse(pb.Code_CODE_STALE, "ann", &pb.Undo{})
		g.play("e2e4")
		before := g.state().Position.Fen
		g.play("g1f3")
		g.do("ann", &pb.Undo{})
		c.equal("the position", g.state().Position.Fen, before)

		c.HoldJobs = true
		g.play("b1c3")
		g.do("ann", &pb.Undo{})
		c.HoldJobs = false
		c.Settle()
		c.equal("the position, undone in mid-search", g.state().Position.Fen, before)

		c.create(&pb.CreateTable{Seats: []*pb.Sitter{me, easy}}).refuse(pb.Code_CODE_NOT_OFFERED, "ann", &pb.Undo{})
		c.people(untimed("standard")).refuse(pb.Code_CODE_NOT_OFFERED, "ann", &pb.Undo{})
	})
	script(t, "it declines a level draw when it sees a mate", func(c *club) {
		sharp := &pb.Sitter{Computer: &pb.Computer{Level: pb.Level_LEVEL_SHARP}}
		g := c.create(&pb.CreateTable{Setup: &pb.Setup{Fen: "r5k1/5ppp/8/8/8/1R6/5PPP/7K b - - 0 41"}, Seats: []*pb.Sitter{me, sharp}})
		c.equal("its move", g.actions(), "a8a1")
		g.refuse(pb.Code_CODE_DECLINED, "ann", &pb.MakeOffer{Kind: draw})
	})
	for fen, want := range map[string]pb.Code{
		"r3k3/8/8/8/8/8/P7/R3K3 w - - 0 40":  pb.Code_CODE_DECLINED,
		"r3k3/8/8/8/8/8/P7/R3K3 w - - 0 41":  pb.Code_CODE_UNSPECIFIED,
		"r3k3/8/8/8/8/8/PP6/R3K3 w - - 0 41": pb.Code_CODE_DECLINED,
	} {
		script(t, "a draw is offered in "+fen, func(c *club) {
			g := c.create(&pb.CreateTable{Setup: &pb.Setup{Fen: fen}, Seats: []*pb.Sitter{me, easy}})
			_, err := c.Ask("ann", g.id, &pb.MakeOffer{Kind: draw})
			c.equal("the answer", pb.CodeOf(err), want)
			c.equal("drawn", g.state().Result.GetReason() == "agreement", err == nil)
		})
	}
}

func TestStockfish(t *testing.T) {
	against := func(t *testing.T, path string) *game {
		var engines table.Engines
		if path != "" {
			engines.Stockfish = uci.NewPool(uci.Config{Path: path})
			t.Cleanup(engines.Stockfish.Close)
		}
		stockfish := &pb.Sitter{Computer: &pb.Computer{Level: pb.Level_LEVEL_STOCKFISH, Elo: 1350}}
		g := newClub(t, engines).create(&pb.CreateTable{Setup: timed(2*second, 0), Seats: []*pb.Sitter{stockfish, me}})
		g.equal("plies", g.state().Ply, 1)
		return g
	}
	t.Run("plays, and is named", func(t *testing.T) {
		g := against(t, gamestest.Program(t, "stockfish"))
		g.equal("named with its version", strings.HasPrefix(g.view().Seats[0].Engine, "Stockfish "), true)
	})
	t.Run("is missing", func(t *testing.T) {
		g := against(t, "")
		g.equal("the engine", g.view().Seats[0].Engine, "Rookery")
	})
	t.Run("fails", func(t *testing.T) {
		g := against(t, filepath.Join(t.TempDir(), "gone"))
		g.equal("the engine", g.view().Seats[0].Engine, "Rookery")
	})
}
