package table_test

import (
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/hosttest"
	"example.com/rookery/games/pgn"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

const foolsMate = "f2f3 e7e5 g2g4 d8h4"

func TestChess(t *testing.T) {
	script(t, "a game from start to mate", func(c *club) {
		g := c.people(nil)
		c.equal("the speed", g.view().Speed, pb.Speed_SPEED_BLITZ)
		c.equal("legal moves", len(g.state().Position.Legal), 20)
		g.play(foolsMate)
		g.stands("[1] checkmate")

		last := g.spectator.Updates[len(g.spectator.Updates)-1].(*pb.Moved)
		c.equal("the last ply", last.Ply.San, "Qh4#")
		c.equal("its result", last.State.Result.Reason, "checkmate")
		c.equal("its FEN", last.State.Position.Fen, "rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3")
		c.equal("in check", last.State.Position.Checked, "[0]")
		g.refuse(pb.Code_CODE_FINISHED, "ann", &pb.Move{Ply: 4, Action: "a2a3"})
	})
	script(t, "a bad move changes nothing", func(c *club) {
		g := c.people(nil)
		g.refuse(pb.Code_CODE_ILLEGAL_MOVE, "ann", &pb.Move{Action: "e2e5"})
		g.refuse(pb.Code_CODE_ILLEGAL_MOVE, "ann", &pb.Move{Action: "claim"})
		g.refuse(pb.Code_CODE_INVALID, "ann", &pb.Move{Action: strings.Repeat("é", 5000)})
		g.refuse(pb.Code_CODE_STALE, "ann", &pb.Move{Ply: 2, Action: "e2e4"})
		g.refuse(pb.Code_CODE_NOT_YOUR_TURN, "bob", &pb.Move{Action: "e2e4"})
		g.refuse(pb.Code_CODE_NOT_SEATED, "cat", &pb.Move{Action: "e2e4"})
		g.refuse(pb.Code_CODE_NOT_SEATED, "bob", &pb.Move{Action: "e2e4", Seat: new(uint32(0))})
		g.refuse(pb.Code_CODE_NOT_SEATED, "bob", &pb.Move{Action: "e2e4", Seat: new(uint32(257))})
		g.refuse(pb.Code_CODE_NOT_SEATED, "bob", &pb.Move{Action: "resign:0"})
		c.refuses(pb.Code_CODE_NOT_FOUND, "ann", tableID("nowhere"), &pb.Move{Action: "e2e4"})
		_, err := c.Watch("ann", tableID("nowhere"))
		c.equal("watching no table", pb.CodeOf(err), pb.Code_CODE_NOT_FOUND)
	})
	script(t, "a move is one commit and one small update", func(c *club) {
		g := c.people(nil)
		g.play("e2e4 e7e5 g1f3")
		commits, updates := c.Commits(), len(g.spectator.Updates)
		g.play("b8c6")
		c.equal("commits", c.Commits()-commits, 1)
		c.equal("updates", len(g.spectator.Updates)-updates, 1)
		c.equal("at most 320 bytes", proto.Size(g.spectator.Updates[updates]) <= 320, true)
	})
	script(t, "a move resent across a crash counts once, and the other side flags", func(c *club) {
		g := c.people(timed(60*second, 0))
		g.play("e2e4 e7e5")
		caller := &nodev1.Caller{Player: "ann", Session: "phone", Request: 1}
		c.CrashAt(1, true)
		for range 2 {
			_, err := c.AskAs(caller, g.id, &pb.Move{Ply: 2, Action: "g1f3"})
			c.equal("the answer", err, nil)
			c.Outage(second)
		}
		g = c.at(g.id.Name)
		c.equal("the moves", g.actions(), "e2e4 e7e5 g1f3")
		g.becomes("[0] timeout", 60*second)
	})
	script(t, "a third repetition draws", func(c *club) {
		g := c.people(nil)
		g.play("e2e4 e7e5 g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8")
		g.stands("[] repetition")
	})
	script(t, "either side may resign", func(c *club) {
		g := c.underWay()
		g.do("bob", &pb.Resign{})
		g.stands("[0] resignation")
		c.equal("legal moves", g.state().Position.Legal, "[]")
		g.refuse(pb.Code_CODE_FINISHED, "ann", &pb.Resign{})
	})
	script(t, "cancelling is open until a second move", func(c *club) {
		g := c.people(nil)
		g.play("e2e4 e7e5")
		g.do("bob", &pb.CancelGame{})
		g.stands("cancelled: player")

		g = c.people(nil)
		g.play("e2e4 e7e5 g1f3")
		g.refuse(pb.Code_CODE_STARTED, "bob", &pb.CancelGame{})
		c.people(variant("wild")).refuse(pb.Code_CODE_NOT_OFFERED, "bob", &pb.CancelGame{})
	})
	script(t, "Chess960 draws its start once", func(c *club) {
		starts := map[string]bool{}
		for range 3 {
			g := c.people(variant("chess960"))
			start := g.view().Setup.Fen
			c.Outage(second)
			c.equal("the position", g.state().Position.Fen, start)
			starts[start] = true
		}
		c.equal("different starts", len(starts), 3)
	})
	script(t, "Chess960 offers both the king's step and castling", func(c *club) {
		legal := c.people(&pb.Setup{Variant: "chess960", Fen: "4k3/8/8/8/8/8/8/5K1R w H - 0 1"}).state().Position.Legal
		c.equal("both", slices.Contains(legal, "f1g1") && slices.Contains(legal, "f1h1"), true)
	})
	script(t, "the PGN reads back as the game", func(c *club) {
		g := c.people(timed(60*second, 2*second))
		g.play("e2e4 e7e5")
		c.Advance(61 * second)
		read, err := pgn.NewReader(strings.NewReader(g.do("cat", &pb.GetPgn{}).(*pb.Pgn).Text)).Next()
		c.equal("reading", err, nil)
		c.equal("the game", []any{read.Actions, read.Result}, "[[e2e4 e7e5] 0-1]")
		for tag, want := range map[string]string{"White": "ann", "Date": "2030.01.07", "TimeControl": "60+2", "Termination": "time forfeit"} {
			c.equal(tag, read.Tags.Get(tag), want)
		}
		for setup, want := range map[*pb.Setup]string{byPost: `"1/172800"`, untimed("chess960"): `[FEN "`} {
			text := c.people(setup).do("ann", &pb.GetPgn{}).(*pb.Pgn).Text
			c.equal(text, strings.Contains(text, want) && strings.Contains(text, `[Result "*"]`), true)
		}
		c.people(variant("wild")).refuse(pb.Code_CODE_NOT_OFFERED, "ann", &pb.GetPgn{})
		c.create(&pb.CreateTable{}).refuse(pb.Code_CODE_NOT_STARTED, "ann", &pb.GetPgn{})
	})
}

func TestPremove(t *testing.T) {
	script(t, "it is played at once, at no cost, and unseen", func(c *club) {
		g := c.people(timed(60*second, second))
		g.play("e2e4 e7e5")
		seen := len(g.spectator.Updates)
		g.do("bob", &pb.Premove{Ply: 3, Action: "b8c6"})
		c.equal("updates", len(g.spectator.Updates), seen)
		c.equal("on watching again", hosttest.Last[*pb.Private](g.watch("bob").Notices).Premove, "b8c6")
		c.Advance(5 * second)
		g.play("g1f3")
		c.equal("the moves", g.actions(), "e2e4 e7e5 g1f3 b8c6")
		c.equal("the clocks", g.clock().LeftMs, "[56000 61000]")
		c.equal("held afterwards", g.private("bob").Premove, "")
		c.equal("the others' notices", len(g.spectator.Notices)+len(g.watching["ann"].Notices), 1)
	})
	script(t, "an illegal one has one try", func(c *club) {
		g := c.people(nil)
		g.play("e2e4 e7e5")
		g.do("bob", &pb.Premove{Ply: 3, Action: "e5d4"})
		g.play("g1f3")
		c.equal("dropped", g.private("bob").Dropped, "e5d4")
		g.play("b8c6 d2d4")
		c.equal("the ply", g.state().Ply, 5)
	})
	script(t, "it can be replaced and withdrawn", func(c *club) {
		g := c.people(nil)
		g.do("bob", &pb.Premove{Ply: 1, Action: "e7e5"})
		g.do("bob", &pb.Premove{Ply: 1, Action: "c7c5"})
		g.play("e2e4")
		g.do("bob", &pb.Premove{Ply: 3, Action: "d7d6"})
		g.do("bob", &pb.Premove{Ply: 3})
		g.play("g1f3")
		c.equal("the moves", g.actions(), "e2e4 c7c5 g1f3")
	})
	script(t, "a pawn becomes a queen", func(c *club) {
		g := c.people(&pb.Setup{Fen: "4k3/8/8/8/8/8/p6K/8 w - - 0 1"})
		g.do("bob", &pb.Premove{Ply: 1, Action: "a2a1"})
		g.play("h2h3")
		c.equal("the moves", g.actions(), "h2h3 a2a1q")
	})
	script(t, "one that crosses the opponent's move is a move", func(c *club) {
		g := c.people(nil)
		g.play("e2e4")
		g.do("bob", &pb.Premove{Ply: 1, Action: "e7e5"})
		c.equal("the moves", g.actions(), "e2e4 e7e5")
		g.refuse(pb.Code_CODE_STALE, "bob", &pb.Premove{Ply: 1})
	})
	script(t, "it goes with the game", func(c *club) {
		g := c.people(nil)
		g.play("f2f3 e7e5 g2g4")
		g.do("ann", &pb.Premove{Ply: 4, Action: "a2a3"})
		g.play("d8h4")
		g.stands("[1] checkmate")
		c.equal("held", g.private("ann").Premove, "")
	})
	script(t, "only live chess has them", func(c *club) {
		c.people(nil).refuse(pb.Code_CODE_INVALID, "bob", &pb.Premove{Ply: 1, Action: "resign:1"})
		c.people(variant("wild")).refuse(pb.Code_CODE_NOT_OFFERED, "bob", &pb.Premove{Ply: 1, Action: "e9e7"})
		c.people(byPost).refuse(pb.Code_CODE_NOT_OFFERED, "bob", &pb.Premove{Ply: 1, Action: "e7e5"})
	})
}

func TestKeeping(t *testing.T) {
	script(t, "a finished table is one record, and then none", func(c *club) {
		g := c.people(nil)
		g.play(foolsMate)
		g.do("ann", &pb.MakeOffer{Kind: rematch})
		g.do("ann", &pb.Say{Phrase: pb.Phrase_PHRASE_GOOD_GAME})
		kept := c.Stored(g.id)
		c.equal("events, rows, awake", []any{kept.Events, kept.Rows, kept.Awake}, "[0 0 false]")
		c.Advance(30*day - ms)
		g.stands("[1] checkmate")
		c.Advance(ms)
		c.equal("actors", c.leftovers(), "[]")
	})
	script(t, "a game that no clock would end is not kept for ever", func(c *club) {
		g := c.create(&pb.CreateTable{Setup: untimed("standard"), Seats: []*pb.Sitter{me, me}})
		c.Advance(day)
		g.play("e2e4")
		c.equal("awake", c.Stored(g.id).Awake, false)
		g.becomes("cancelled: expired", 7*day)
		c.Advance(day)
		c.equal("actors", c.leftovers(), "[]")
	})
}
