package table_test

import (
	"fmt"
	"testing"
	"time"

	pb "example.com/rookery/protos/rookery/v1"
)

// crashEverywhere runs a flow once for each of its commits, with the leader
// dying in that commit, both before and after it lands.
func crashEverywhere(t *testing.T, flow func(c *club)) {
	t.Parallel()
	calm := newClub(t, noStockfish)
	flow(calm)
	for n := 1; n <= calm.Commits(); n++ {
		for _, landing := range []bool{false, true} {
			t.Run(fmt.Sprintf("commit %d/landing=%v", n, landing), func(t *testing.T) {
				c := newClub(t, noStockfish)
				c.CrashAt(n, landing)
				flow(c)
			})
		}
	}
}

// look is a snapshot on its own. The simulation does not catch watchers up on
// what a dying leader never sent, which is the gateways' job.
func (g *game) look() *pb.Table { return g.View("spectator", g.id).(*pb.Table) }

func TestCrashWithCode(t *testing.T) {
	crashEverywhere(t, func(c *club) {
		g := c.create(&pb.CreateTable{Setup: variant("wild"), Code: true})
		c.equal("the code leads to", c.find(g.look().Code), g.id.Name)
		c.equal("codes", len(c.Actors("code")), 1)
		g.do("bob", &pb.JoinTable{})
		g.do("ann", &pb.StartTable{})
		g.do("bob", &pb.Resign{})
		c.equal("the code leads to", c.find(g.look().Code), "")
		c.Advance(30 * day)
		c.equal("actors", c.leftovers(), "[]")
	})
}

func TestCrashAtQuickTableAndRematch(t *testing.T) {
	crashEverywhere(t, func(c *club) {
		setup := variant("standard")
		c.seek("cat", setup).do("cat", &pb.LeaveTable{})
		c.seek("ann", setup)
		g := c.seek("bob", setup)
		c.equal("in play", c.listed(&pb.ListTables{}), []string{g.id.Name})
		g.playAny(2)
		g.do("ann", &pb.Resign{})
		g.do("ann", &pb.MakeOffer{Kind: rematch})
		g.do("bob", &pb.MakeOffer{Kind: rematch})

		first := g.look()
		next := c.at(first.State.Rematch).look()
		c.equal("the rematch's White", next.Seats[0].Player, first.Seats[1].Player)
		c.equal("tables", len(c.Actors("table")), 2)
		c.equal("in play", c.listed(&pb.ListTables{}), []string{next.Id})
		c.equal("results", c.listed(&pb.ListTables{Finished: true}), []string{first.Id})
		c.Advance(time.Minute)
		c.equal("in play, once it is cancelled", c.listed(&pb.ListTables{}), "[]")
	})
}

func TestCrashAsTheComputerFillsIn(t *testing.T) {
	crashEverywhere(t, func(c *club) {
		c.HoldJobs = true
		g := c.seek("ann", variant("brawl-classic"))
		c.Advance(15 * second)
		c.equal("the phase", g.look().State.Phase, pb.Phase_PHASE_PLAYING)
		c.equal("the next table", c.seek("bob", variant("brawl-classic")).look().State.Phase, pb.Phase_PHASE_WAITING)
	})
}

func TestCrashInSearch(t *testing.T) {
	crashEverywhere(t, func(c *club) {
		g := c.create(&pb.CreateTable{Seats: []*pb.Sitter{me, easy}})
		g.do("ann", &pb.Move{Action: "e2e4"})
		c.equal("plies", g.look().State.Ply, 2)
	})
}
