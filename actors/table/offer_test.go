package table_test

import (
	"regexp"
	"slices"
	"testing"
	"time"

	"example.com/rookery/actors/code"
	"example.com/rookery/actors/internal/hosttest"
	"example.com/rookery/actors/listing"
	"example.com/rookery/actors/table"
	"example.com/rookery/internal/address"
	pb "example.com/rookery/protos/rookery/v1"
)

func TestDraws(t *testing.T) {
	for _, id := range []string{"standard", "wild", "duel-classic"} {
		script(t, "an offer is accepted in "+id, func(c *club) {
			g := c.people(variant(id))
			g.playAny(2)
			g.do("ann", &pb.MakeOffer{Kind: draw})
			g.do("ann", &pb.AnswerOffer{Offer: 1, Accept: true})
			g.stands("playing")
			g.refuse(pb.Code_CODE_NOT_SEATED, "cat", &pb.AnswerOffer{Offer: 1, Accept: true})
			g.do("bob", &pb.AnswerOffer{Offer: 1, Accept: true})
			g.stands("[] agreement")
		})
	}
	script(t, "chess has none until both sides have moved", func(c *club) {
		g := c.people(nil)
		for range 2 {
			g.refuse(pb.Code_CODE_TOO_SOON, "ann", &pb.MakeOffer{Kind: draw})
			g.playAny(1)
		}
		g.do("ann", &pb.MakeOffer{Kind: draw})
	})
	script(t, "offers that cross agree", func(c *club) {
		g := c.underWay()
		g.do("ann", &pb.MakeOffer{Kind: draw})
		g.do("bob", &pb.MakeOffer{Kind: draw})
		g.stands("[] agreement")
	})
	script(t, "an offer lapses when the other side moves", func(c *club) {
		g := c.underWay()
		g.do("ann", &pb.MakeOffer{Kind: draw})
		g.play("e2e4")
		c.equal("offers", len(g.state().Offers), 1)
		g.play("e7e5")
		g.refuse(pb.Code_CODE_STALE, "bob", &pb.AnswerOffer{Offer: 1, Accept: true})
	})
	script(t, "an acceptance names its offer, of which there are three", func(c *club) {
		g := c.underWay()
		g.do("ann", &pb.MakeOffer{Kind: draw})
		g.do("ann", &pb.AnswerOffer{Offer: 1})
		g.do("ann", &pb.MakeOffer{Kind: draw})
		g.refuse(pb.Code_CODE_STALE, "bob", &pb.AnswerOffer{Offer: 1, Accept: true})
		g.do("ann", &pb.MakeOffer{Kind: draw})
		g.do("bob", &pb.AnswerOffer{Offer: 2})
		g.do("ann", &pb.MakeOffer{Kind: draw})
		g.do("bob", &pb.AnswerOffer{Offer: 3})
		g.refuse(pb.Code_CODE_LIMIT_REACHED, "ann", &pb.MakeOffer{Kind: draw})
		g.do("bob", &pb.MakeOffer{Kind: draw})
		g.do("ann", &pb.MakeOffer{Kind: draw})
		g.stands("[] agreement")
	})
	script(t, "Four Stressed has none", func(c *club) {
		g := c.people(variant("four-pairs"))
		g.refuse(pb.Code_CODE_NOT_OFFERED, "ann", &pb.MakeOffer{Kind: draw})
		g.refuse(pb.Code_CODE_INVALID, "ann", &pb.MakeOffer{Kind: pb.OfferKind_OFFER_KIND_FORFEIT})
		g.do("dan", &pb.Resign{})
		g.stands("[0 2] resignation")
	})
	script(t, "Chesstalt needs every person, and no computer", func(c *club) {
		g := c.create(&pb.CreateTable{Setup: variant("brawl-classic"), Seats: []*pb.Sitter{me, {}, {}, easy}})
		g.do("bob", &pb.JoinTable{})
		g.do("cat", &pb.JoinTable{})
		g.do("bob", &pb.MakeOffer{Kind: draw})
		g.do("ann", &pb.AnswerOffer{Offer: 1, Accept: true})
		c.equal("awaited", g.state().Offers[0].Awaited, "[2]")
		g.do("cat", &pb.AnswerOffer{Offer: 1, Accept: true})
		g.stands("[] agreement")
	})
	script(t, "either Chesstalt seat may claim a repetition", func(c *club) {
		g := c.people(variant("conquest-classic"))
		g.play("g1f3 g8f6 f3g1 f6g8")
		g.refuse(pb.Code_CODE_ILLEGAL_MOVE, "bob", &pb.Move{Ply: 4, Action: "claim"})
		g.play("g1f3 g8f6 f3g1 f6g8")
		c.equal("claimable", g.state().Position.Claimable, true)
		g.do("bob", &pb.Move{Ply: 8, Action: "claim"})
		g.stands("[] repetition")
	})
}

func TestActionLimit(t *testing.T) {
	t.Parallel()
	g := newClub(t, noStockfish).people(variant("conquest-classic"))
	for range 499 {
		g.play("g1f3 g8f6 f3g1 f6g8")
	}
	g.play("g1f3 g8f6 f3g1")
	g.stands("playing")
	g.play("f6g8")
	g.stands("[] action-limit")
}

func TestForfeits(t *testing.T) {
	script(t, "a human teammate must agree", func(c *club) {
		g := c.people(variant("brawl-classic"))
		g.do("ann", &pb.Resign{})
		c.equal("awaited", g.state().Offers[0].Awaited, "[2]")
		g.refuse(pb.Code_CODE_FORBIDDEN, "bob", &pb.AnswerOffer{Offer: 1, Accept: true})
		g.do("bob", &pb.Resign{})
		g.do("cat", &pb.AnswerOffer{Offer: 1})
		g.stands("playing")
		g.do("dan", &pb.Resign{})
		g.stands("[0 2] resignation")
	})
	script(t, "alone, or beside a computer, it is immediate", func(c *club) {
		g := c.people(variant("siege-chaos"))
		g.do("ann", &pb.Resign{})
		g.stands("[1 2] resignation")

		g = c.create(&pb.CreateTable{Setup: variant("brawl-classic"), Seats: []*pb.Sitter{me, easy, easy, easy}})
		g.do("ann", &pb.Resign{})
		g.stands("[1 3] resignation")
	})
	script(t, "an eliminated teammate has no say", func(c *club) {
		g := c.people(variant("siege-chaos"))
		// Bob keeps asking to forfeit, and sacrifices his army piece by piece. The
		// others keep to their own squares.
		for position := g.state().Position; len(position.Out) == 0; position = g.follow().State.Position {
			if position.Turn == 1 && len(g.known.State.Offers) == 0 {
				g.do("bob", &pb.Resign{})
			}
			quiet := regexp.MustCompile([]string{`^..\w[678]$`, `^sac:|^..[a-d][1-4]$`, `^..[e-h][1-4]$`}[position.Turn])
			legal := slices.Clone(position.Legal)
			slices.Reverse(legal)
			g.play(legal[slices.IndexFunc(legal, quiet.MatchString)])
		}
		g.stands("playing")
		c.equal("out, and the offers that he left", []any{g.state().Position.Out, g.state().Offers}, "[[1] []]")
		g.do("cat", &pb.Resign{})
		g.stands("[0] resignation")
	})
}

func TestRematch(t *testing.T) {
	script(t, "when both ask, with colours swapped", func(c *club) {
		g := c.people(&pb.Setup{Variant: "chess960", Time: &pb.TimeControl{BaseMs: 7000}})
		g.refuse(pb.Code_CODE_STARTED, "ann", &pb.MakeOffer{Kind: rematch})
		g.playAny(2)
		g.do("ann", &pb.Resign{})
		g.do("ann", &pb.MakeOffer{Kind: rematch})
		c.equal("the rematch", g.state().Rematch, "")
		g.do("bob", &pb.MakeOffer{Kind: rematch})
		g.do("bob", &pb.MakeOffer{Kind: rematch})

		next := c.at(g.state().Rematch)
		next.stands("playing")
		c.equal("the seats", next.holders(), "[bob ann]")
		c.equal("the setup", next.view().Setup, g.view().Setup)
		c.equal("tables", len(c.Actors("table")), 2)
	})
	script(t, "Chesstalt keeps its seats, and asks only people", func(c *club) {
		g := c.create(&pb.CreateTable{Setup: variant("siege-classic"), Seats: []*pb.Sitter{me, easy}})
		g.do("bob", &pb.JoinTable{})
		g.do("ann", &pb.Resign{})
		g.do("bob", &pb.MakeOffer{Kind: rematch})
		g.do("ann", &pb.AnswerOffer{Offer: g.state().Offers[0].Id, Accept: true})
		c.equal("the seats", c.at(g.state().Rematch).holders(), "[ann Rookery:EASY bob]")
	})
	script(t, "the offer does not stand for ever", func(c *club) {
		g := c.people(nil)
		g.play(foolsMate)
		g.do("ann", &pb.MakeOffer{Kind: rematch})
		c.Advance(10 * time.Minute)
		c.equal("offers", g.state().Offers, "[]")
		g.refuse(pb.Code_CODE_FINISHED, "bob", &pb.MakeOffer{Kind: rematch})
	})
}

func TestChat(t *testing.T) {
	hello, laugh := &pb.Say{Phrase: pb.Phrase_PHRASE_HELLO}, &pb.Say{Reaction: pb.Reaction_REACTION_LAUGH}
	heard := func(g *game, player string) int { return len(hosttest.All[*pb.Said](g.watching[player].Notices)) }

	script(t, "players hear those whom they have not muted", func(c *club) {
		g := c.people(variant("four"))
		g.do("bob", &pb.Mute{Seats: []uint32{0}})
		g.do("cat", &pb.Mute{Seats: []uint32{3, 2, 1, 0, 0}})
		g.do("ann", laugh)
		g.do("dan", hello)
		c.equal("heard", []int{heard(g, "ann"), heard(g, "bob"), heard(g, "cat"), heard(g, "spectator")}, "[2 1 0 0]")
		said := hosttest.Last[*pb.Said](g.watching["bob"].Notices)
		c.equal("by Bob", []any{said.Seat, said.Phrase}, "[3 PHRASE_HELLO]")

		g.watch("cat")
		c.equal("muted, on watching again", g.private("cat").Muted, "[0 1 2 3]")
		g.do("cat", &pb.Mute{})
		g.do("ann", hello)
		c.equal("heard", heard(g, "cat"), 1)
	})
	script(t, "it is presets only, and rationed", func(c *club) {
		g := c.people(nil)
		g.refuse(pb.Code_CODE_INVALID, "ann", &pb.Say{})
		g.refuse(pb.Code_CODE_INVALID, "ann", &pb.Say{Phrase: 99})
		g.refuse(pb.Code_CODE_INVALID, "ann", &pb.Say{Phrase: 1, Reaction: 1})
		g.refuse(pb.Code_CODE_INVALID, "ann", &pb.Mute{Seats: []uint32{2}})
		g.refuse(pb.Code_CODE_NOT_SEATED, "spectator", hello)
		for range 3 {
			g.do("ann", hello)
		}
		g.refuse(pb.Code_CODE_LIMIT_REACHED, "ann", laugh)
		c.Advance(5 * second)
		g.do("ann", laugh)
		g.refuse(pb.Code_CODE_LIMIT_REACHED, "ann", laugh)
		c.equal("heard", heard(g, "bob"), 4)
	})
}

func TestATableKeepsTheDrawOffersThatItBeganWith(t *testing.T) {
	c := newClub(t, noStockfish)
	restart := func(config table.Config) {
		c.Replace(table.Kind(config, noStockfish), code.Kind(), listing.Kind(), hosttest.Mailbox(address.PlayerKind))
	}
	restart(table.Config{DrawOffers: 1})
	g := c.underWay()
	restart(table.Config{})
	g.do("ann", &pb.MakeOffer{Kind: draw})
	g.do("bob", &pb.AnswerOffer{Offer: 1})
	g.refuse(pb.Code_CODE_LIMIT_REACHED, "ann", &pb.MakeOffer{Kind: draw})
}
