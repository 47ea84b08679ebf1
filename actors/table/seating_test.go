package table_test

import (
	"slices"
	"strconv"
	"testing"
	"time"

	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/address"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

func codeID(code string) actor.ID { return address.Code(code) }

// find looks a code up, and returns its table or nothing.
func (c *club) find(code string) string {
	reply, _ := c.Ask("eve", codeID(code), &pb.FindTable{})
	seated, _ := reply.(*pb.Seated)
	return seated.GetTable()
}

// listed gathers the public tables as a gateway does.
func (c *club) listed(request *pb.ListTables) (tables []string) {
	c.t.Helper()
	for shard := range address.ListingShards {
		id := actor.ID{Kind: address.ListingKind, Name: strconv.Itoa(shard)}
		for _, listing := range c.Must("eve", id, request).(*pb.TableList).Tables {
			tables = append(tables, listing.Table)
		}
	}
	return tables
}

func TestCreate(t *testing.T) {
	script(t, "a link waits for its second player", func(c *club) {
		g := c.create(&pb.CreateTable{Seats: []*pb.Sitter{{}, me}})
		g.stands("waiting")
		g.refuse(pb.Code_CODE_NOT_STARTED, "ann", &pb.Move{Action: "e2e4"})
		g.refuse(pb.Code_CODE_NOT_STARTED, "ann", &pb.Say{Phrase: 1})
		c.equal("the host's seats", g.do("ann", &pb.JoinTable{}).(*pb.Seated).Seats, "[1]")
		c.equal("the guest's seats", g.do("bob", &pb.JoinTable{}).(*pb.Seated).Seats, "[0]")
		g.stands("playing")
		g.refuse(pb.Code_CODE_FULL, "cat", &pb.JoinTable{})
		g.refuse(pb.Code_CODE_STARTED, "bob", &pb.LeaveTable{})
		g.refuse(pb.Code_CODE_INVALID, "cat", &pb.CreateTable{})
		c.equal("public tables", c.listed(&pb.ListTables{}), "[]")
	})
	script(t, "but not for ever", func(c *club) {
		g := c.create(&pb.CreateTable{Code: true})
		g.becomes("cancelled: expired", 2*time.Hour)
		g.refuse(pb.Code_CODE_FINISHED, "bob", &pb.JoinTable{})
		c.Advance(time.Hour)
		c.equal("actors", c.leftovers(), "[]")
		c.create(&pb.CreateTable{Setup: byPost}).becomes("cancelled: expired", 2*day)
	})
	script(t, "seats can be dealt by lot", func(c *club) {
		c.HoldJobs = true
		whites := map[string]bool{}
		for range 12 {
			whites[c.create(&pb.CreateTable{Seats: []*pb.Sitter{me, easy}, Shuffle: true}).holders()[0]] = true
		}
		c.equal("who has had White", whites, "map[Rookery:EASY:true ann:true]")
	})
	script(t, "people share a device, with computers in the other seats", func(c *club) {
		g := c.create(&pb.CreateTable{Setup: variant("four"), Seats: []*pb.Sitter{me, easy, me, me}})
		g.play("h2h3 g13g12")
		c.equal("the turn", g.state().Position.Turn, 3)
		g.refuse(pb.Code_CODE_NOT_YOUR_TURN, "ann", &pb.Move{Ply: 3, Action: "m8l8", Seat: new(uint32(0))})
		g.do("ann", &pb.Resign{Seat: new(uint32(2))})
		g.do("ann", &pb.Resign{})
		c.equal("out", g.state().Position.Out, "[2 3]")
	})
	script(t, "bad requests make nothing", func(c *club) {
		control := func(id string, time *pb.TimeControl) *pb.CreateTable {
			return &pb.CreateTable{Setup: &pb.Setup{Variant: id, Time: time}}
		}
		against := func(id string, computer *pb.Computer) *pb.CreateTable {
			return &pb.CreateTable{Setup: variant(id), Seats: []*pb.Sitter{me, {Computer: computer}}}
		}
		for _, request := range []*pb.CreateTable{
			{Setup: variant("draughts")},
			{Setup: &pb.Setup{Fen: "8/8"}},
			{Setup: &pb.Setup{Fen: "4k3/8/8/8/8/8/8/4K3 w - - 0 1"}},
			{Setup: &pb.Setup{Variant: "wild", Fen: "4k3/8/8/8/8/8/8/R3K3 w - - 0 1"}},
			{Setup: timed(999*ms, 0)},
			{Setup: timed(0, second)},
			{Setup: timed(4*time.Hour, 0)},
			{Setup: timed(time.Minute, time.Hour)},
			control("standard", &pb.TimeControl{Days: 4}),
			control("standard", &pb.TimeControl{Days: 1, BaseMs: 60000}),
			control("standard", &pb.TimeControl{MoveMs: 30000}),
			control("four", &pb.TimeControl{MoveMs: 45000}),
			control("wild", &pb.TimeControl{BaseMs: 60000}),
			control("duel-chaos", &pb.TimeControl{}),
			{Seats: []*pb.Sitter{me, me, me}},
			{Seats: []*pb.Sitter{easy, easy}},
			{Seats: []*pb.Sitter{{Me: true, Computer: easy.Computer}}},
			against("standard", &pb.Computer{}),
			against("standard", &pb.Computer{Level: 9}),
			against("standard", &pb.Computer{Level: pb.Level_LEVEL_EASY, Elo: 1500}),
			against("standard", &pb.Computer{Level: pb.Level_LEVEL_STOCKFISH, Elo: 100}),
			against("wild", &pb.Computer{Level: pb.Level_LEVEL_STOCKFISH}),
		} {
			c.refuses(pb.Code_CODE_INVALID, "ann", tableID("new"), request)
		}
	})
}

func TestCodes(t *testing.T) {
	script(t, "the host arranges a table, and starts it", func(c *club) {
		g := c.create(&pb.CreateTable{Setup: variant("four"), Code: true})
		code := g.view().Code
		c.equal("the code leads to", c.find(code), g.id.Name)

		g.do("bob", &pb.JoinTable{Seat: new(uint32(2))})
		g.refuse(pb.Code_CODE_FULL, "cat", &pb.JoinTable{Seat: new(uint32(2))})
		g.refuse(pb.Code_CODE_INVALID, "cat", &pb.JoinTable{Seat: new(uint32(4))})
		g.do("cat", &pb.JoinTable{})
		g.do("cat", &pb.LeaveTable{})
		g.refuse(pb.Code_CODE_FORBIDDEN, "bob", &pb.StartTable{Fill: easy.Computer})
		g.refuse(pb.Code_CODE_FORBIDDEN, "bob", &pb.ArrangeTable{})
		g.refuse(pb.Code_CODE_INVALID, "ann", &pb.StartTable{})
		g.refuse(pb.Code_CODE_INVALID, "ann", &pb.ArrangeTable{Setup: variant("wild")})
		g.refuse(pb.Code_CODE_INVALID, "ann", &pb.ArrangeTable{Computers: map[uint32]*pb.Computer{2: easy.Computer}})

		sharp := &pb.Computer{Level: pb.Level_LEVEL_SHARP}
		g.do("ann", &pb.ArrangeTable{Setup: variant("four-pairs"), Computers: map[uint32]*pb.Computer{1: sharp, 3: sharp}})
		c.equal("the sides", g.view().Board.Sides, "[0 1 0 1]")
		g.stands("waiting")
		setup := &pb.Setup{Variant: "four", NoCrown: true, Time: &pb.TimeControl{MoveMs: 120000}}
		g.do("ann", &pb.ArrangeTable{Setup: setup, Computers: map[uint32]*pb.Computer{1: {}}})
		g.do("ann", &pb.StartTable{Fill: easy.Computer})
		c.equal("the seats", g.holders(), "[ann Rookery:EASY bob Rookery:SHARP]")
		c.equal("crown off, timer", []any{g.view().Setup.NoCrown, g.clock().MoveMs}, "[true 120000]")
		g.refuse(pb.Code_CODE_STARTED, "ann", &pb.ArrangeTable{})
		c.equal("for spectators it leads to", c.find(code), g.id.Name)
	})
	script(t, "a host who leaves cancels the table and frees its code", func(c *club) {
		g := c.create(&pb.CreateTable{Code: true})
		g.do("ann", &pb.LeaveTable{})
		g.stands("cancelled: player")
		c.refuses(pb.Code_CODE_NOT_FOUND, "bob", codeID(g.view().Code), &pb.FindTable{})
	})
	script(t, "even before the code has come", func(c *club) {
		c.HoldMail = true
		g := c.create(&pb.CreateTable{Code: true})
		g.do("ann", &pb.LeaveTable{})
		c.HoldMail = false
		c.Advance(time.Hour)
		c.equal("actors", c.leftovers(), "[]")
	})
	script(t, "a code that is taken, or was just now, is drawn again", func(c *club) {
		var tables []*game
		for i := range 3 {
			c.Seed(7)
			tables = append(tables, c.create(&pb.CreateTable{Code: true}))
			c.equal("the code leads to", c.find(tables[i].view().Code), tables[i].id.Name)
			if i == 1 {
				tables[0].do("ann", &pb.LeaveTable{})
			}
		}
		c.equal("codes", len(c.Actors("code")), 3)
	})
}

// seek asks for a quick table as a gateway does, and watches it.
func (c *club) seek(player string, setup *pb.Setup) *game {
	c.t.Helper()
	placement := c.Must(player, queueID(setup), &pb.QuickTable{Setup: setup}).(*nodev1.Placement)
	seated := c.Must(player, tableID(placement.Table), placement).(*pb.Seated)
	c.equal("seats", len(seated.Seats), 1)
	g := c.at(seated.Table)
	g.watch(player)
	return g
}

func queueID(setup *pb.Setup) actor.ID {
	return address.Quick(setup.Variant)
}

func sorted(list []string) []string { return slices.Sorted(slices.Values(list)) }

func TestQuickTables(t *testing.T) {
	standard := variant("standard")
	script(t, "seeking twice gives one game, against someone else", func(c *club) {
		g := c.seek("ann", standard)
		c.equal("the second seek", c.seek("ann", standard).id, g.id)
		g.refuse(pb.Code_CODE_FORBIDDEN, "cat", &pb.JoinTable{})
		c.seek("cat", &pb.Setup{Variant: "standard", Time: &pb.TimeControl{BaseMs: 60000}}).stands("waiting")
		g.stands("waiting")
		c.seek("bob", &pb.Setup{Variant: "standard", Time: &pb.TimeControl{BaseMs: 300000}})
		g.stands("playing")
		c.equal("the seats", sorted(g.holders()), "[ann bob]")
		c.seek("ann", standard).stands("waiting")
	})
	script(t, "even if the second seek crosses the start", func(c *club) {
		g := c.seek("ann", standard)
		c.HoldMail = true
		c.Must("bob", queueID(standard), &pb.QuickTable{Setup: standard})
		again := c.Must("ann", queueID(standard), &pb.QuickTable{Setup: standard})
		c.HoldMail = false
		c.Settle()
		c.equal("her seats", len(g.do("ann", again).(*pb.Seated).Seats), 1)
		c.equal("tables", len(c.Actors("table")), 1)
		g.stands("playing")
	})
	script(t, "a crowd is seated in order", func(c *club) {
		for i := range 40 {
			c.seek(strconv.Itoa(i), standard).stands([]string{"waiting", "playing"}[i%2])
		}
	})
	script(t, "chess has only the presets", func(c *club) {
		c.refuses(pb.Code_CODE_INVALID, "ann", queueID(standard), &pb.QuickTable{Setup: timed(7*time.Minute, 0)})
	})
	script(t, "the computer fills a table of four", func(c *club) {
		c.HoldJobs = true
		g := c.seek("ann", variant("four"))
		c.Advance(5 * second)
		c.seek("bob", variant("four"))
		c.equal("the wait", g.clock().MoveMs, 10000)
		g.becomes("playing", 10*second)
		c.equal("the seats", sorted(g.holders()), "[Rookery:TRICKY Rookery:TRICKY ann bob]")
		c.equal("public", g.view().Public, true)

		alone := c.seek("cat", variant("four"))
		alone.becomes("playing", 15*second)
		c.equal("public tables", c.listed(&pb.ListTables{}), []string{g.id.Name})
	})
	script(t, "one who leaves, or goes away, frees the seat", func(c *club) {
		g := c.seek("ann", standard)
		g.do("ann", &pb.LeaveTable{})
		c.seek("bob", standard).leave("bob")
		c.Advance(5 * second)
		c.equal("the seats", g.holders(), "[- -]")
		c.seek("cat", standard)
		c.seek("dan", standard)
		c.equal("the seats", sorted(g.holders()), "[cat dan]")
	})
	script(t, "a wait ends, and leaves nothing behind", func(c *club) {
		c.seek("ann", standard).becomes("cancelled: expired", 10*time.Minute)
		g := c.seek("ann", variant("four"))
		g.do("ann", &pb.LeaveTable{})
		g.becomes("cancelled: expired", 15*second)
		c.Advance(time.Hour)
		c.equal("tables", c.Actors("table"), "[]")
		c.seek("bob", standard).stands("waiting")
	})
	script(t, "a ticket that crosses the closing of the doors is honoured", func(c *club) {
		g := c.seek("ann", standard)
		c.HoldMail = true
		c.Advance(10 * time.Minute)
		placement := c.Must("bob", queueID(standard), &pb.QuickTable{Setup: standard})
		g.refuse(pb.Code_CODE_BUSY, "bob", placement)
		c.HoldMail = false
		c.Settle()
		c.equal("Bob's seats", len(g.do("bob", placement).(*pb.Seated).Seats), 1)
		g.stands("playing")
	})
	script(t, "so is a seek that crosses the same player's leaving", func(c *club) {
		g := c.seek("ann", standard)
		c.HoldMail = true
		g.do("ann", &pb.LeaveTable{})
		c.Must("ann", queueID(standard), &pb.QuickTable{Setup: standard})
		c.HoldMail = false
		c.Settle()
		c.HoldMail = true
		for _, player := range []string{"bob", "cat"} {
			c.Must(player, queueID(standard), &pb.QuickTable{Setup: standard})
		}
		c.HoldMail = false
		c.Settle()
		c.equal("the seats", sorted(g.holders()), "[ann bob]")
		c.equal("Cat's table", c.seek("cat", standard).holders(), "[cat -]")
	})
	script(t, "public games are listed, and then their results", func(c *club) {
		pair := func(setup *pb.Setup) *game {
			c.seek("ann", setup)
			return c.seek("bob", setup)
		}
		chess, wild, void := pair(standard), pair(variant("wild")), pair(standard)
		c.equal("in play", len(c.listed(&pb.ListTables{})), 3)
		c.equal("in play at wild", c.listed(&pb.ListTables{Variant: "wild"}), []string{wild.id.Name})
		void.do("ann", &pb.CancelGame{})
		chess.playAny(2)
		chess.do("ann", &pb.Resign{})
		c.equal("in play", c.listed(&pb.ListTables{}), []string{wild.id.Name})
		c.equal("results", c.listed(&pb.ListTables{Finished: true}), []string{chess.id.Name})

		chess.do("ann", &pb.MakeOffer{Kind: rematch})
		chess.do("bob", &pb.MakeOffer{Kind: rematch})
		c.equal("in play at chess", c.listed(&pb.ListTables{Variant: "standard"}), []string{chess.state().Rematch})
		c.Advance(30 * day)
		c.equal("results of chess, once erased", c.listed(&pb.ListTables{Variant: "standard", Finished: true}), "[]")
	})
}

func TestChangingSeats(t *testing.T) {
	script(t, "one who came by code moves beside a friend, until the start", func(c *club) {
		g := c.create(&pb.CreateTable{Setup: variant("four-pairs"), Code: true})
		g.do("bob", &pb.JoinTable{})
		for _, seat := range []uint32{2, 0, 9} {
			c.equal("his seats", g.do("bob", &pb.JoinTable{Seat: &seat}).(*pb.Seated).Seats, "[2]")
		}
		c.equal("the seats", g.holders(), "[ann - bob -]")
	})
}
