package table_test

import (
	"testing"
	"time"

	"example.com/rookery/internal/actor"
	pb "example.com/rookery/protos/rookery/v1"
)

func TestAbsence(t *testing.T) {
	script(t, "a minute away loses at chess", func(c *club) {
		g := c.people(nil)
		g.play("e2e4 e7e5")
		g.leave("bob")
		c.Advance(59 * second)
		c.equal("away, to return", []any{g.view().Seats[1].Away, g.clock().ReturnMs}, "[true [0 1000]]")
		g.watch("bob")
		c.Advance(59 * second)
		g.leave("bob")
		g.becomes("[0] abandoned", time.Minute)
	})
	script(t, "a request is a sign of life", func(c *club) {
		g := c.people(nil)
		g.play("e2e4 e7e5")
		g.leave("ann")
		c.Advance(50 * second)
		g.play("g1f3")
		g.becomes("[1] abandoned", time.Minute)
	})
	script(t, "being cut off is not absence", func(c *club) {
		g := c.people(nil)
		g.play("e2e4 e7e5")
		c.SetPresence("bob", g.id, actor.CutOff)
		c.Advance(2 * time.Minute)
		g.stands("playing")
	})
	script(t, "chess against the computer goes on without the player", func(c *club) {
		g := c.create(&pb.CreateTable{Seats: []*pb.Sitter{me, easy}})
		g.leave("ann")
		c.Advance(time.Hour)
		g.play("e2e4")
		g.becomes("[1] timeout", 5*time.Minute)
	})
	script(t, "the computer stands in at a Stressed table", func(c *club) {
		g := c.people(untimed("wild"))
		g.leave("ann")
		c.Advance(5*second - ms)
		c.equal("plies", g.state().Ply, 0)
		c.Advance(ms)
		c.equal("stand-in", []any{g.view().Seats[0].StandIn, g.view().Plies[0].Proxy}, "[true PROXY_STAND_IN]")
		g.play("e9e8")
		g.watch("ann")
		g.play("d9d8")
		c.equal("stand-in, plies", []any{g.view().Seats[0].StandIn, g.state().Ply}, "[false 4]")
	})
	script(t, "a player who returns in mid-search has the move", func(c *club) {
		g := c.people(untimed("four"))
		c.HoldJobs = true
		g.leave("ann")
		c.Advance(10 * second)
		g.watch("ann")
		c.HoldJobs = false
		c.Settle()
		c.equal("plies", g.state().Ply, 0)
	})
	script(t, "nobody stands in for a solo player", func(c *club) {
		g := c.create(&pb.CreateTable{Setup: untimed("wild"), Seats: []*pb.Sitter{me, easy}})
		g.leave("ann")
		c.Advance(time.Hour)
		c.equal("plies", g.state().Ply, 0)
	})
	script(t, "in Chesstalt the timer runs, and after a minute the side forfeits", func(c *club) {
		g := c.people(variant("brawl-chaos"))
		g.leave("dan")
		c.Advance(30 * second)
		g.play(g.state().Position.Legal[0])
		g.becomes("[0 2] abandoned", 30*second)

		g = c.people(variant("duel-classic"))
		g.leave("ann")
		g.becomes("[1] timeout", 30*second)
	})
	script(t, "Chesstalt against computers pauses", func(c *club) {
		g := c.create(&pb.CreateTable{Setup: variant("siege-classic"), Seats: []*pb.Sitter{me, easy, easy}})
		c.Advance(10 * second)
		g.leave("ann")
		c.Advance(day)
		c.equal("paused, timer, awake", []any{g.clock().Paused, g.clock().MoveMs, c.Stored(g.id).Awake}, "[true 20000 false]")
		g.watch("ann")
		g.becomes("[1 2] timeout", 20*second)
	})
}
