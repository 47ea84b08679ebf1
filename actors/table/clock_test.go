package table_test

import (
	"testing"
	"time"

	"example.com/rookery/actors/internal/hosttest"
	"example.com/rookery/internal/actor"
	pb "example.com/rookery/protos/rookery/v1"
)

var byPost = &pb.Setup{Time: &pb.TimeControl{Days: 2}}

func TestClocks(t *testing.T) {
	script(t, "they start once each side has moved, and add the increment", func(c *club) {
		g := c.people(timed(60*second, 2*second))
		c.Advance(20 * second)
		c.equal("for the first move", g.clock().MoveMs, 10000)
		g.play("e2e4")
		c.Advance(20 * second)
		c.equal("running", g.clock().Running, false)
		g.play("e7e5")
		c.Advance(5 * second)
		c.equal("the clocks", []any{g.clock().LeftMs, g.clock().Running}, "[[55000 60000] true]")
		g.play("g1f3")
		c.equal("the clocks", g.clock().LeftMs, "[57000 60000]")
		g.becomes("[0] timeout", 60*second)
		c.equal("the clocks", []any{g.clock().LeftMs, g.clock().Running}, "[[57000 0] false]")
	})
	script(t, "no first move cancels", func(c *club) {
		c.people(nil).becomes("cancelled: no-first-move", 30*second)
		g := c.people(untimed("standard"))
		c.Advance(29 * second)
		g.play("e2e4")
		g.becomes("cancelled: no-first-move", 30*second)
	})
	for fen, want := range map[string]string{
		"4k3/4p3/8/8/8/8/8/2B1K3": "[0] timeout",
		"r3k3/8/8/8/8/8/8/1N2K3":  "[0] timeout",
		"4k3/8/8/8/8/8/8/1N2K1N1": "[0] timeout",
		"r3k3/8/8/8/8/8/8/2B1K3":  "[] timeout",
		"3qk3/8/8/8/8/8/8/1N2K3":  "[] timeout",
		"3qk3/8/8/8/8/8/8/4K3":    "[] timeout",
	} {
		script(t, "Black flags in "+fen, func(c *club) {
			g := c.people(&pb.Setup{Fen: fen + " b - - 0 1"})
			g.play("e8f8 e1e2")
			g.becomes(want, 300*second)
		})
	}
	script(t, "speeds go by base and forty increments", func(c *club) {
		for want, setups := range map[pb.Speed][]*pb.Setup{
			pb.Speed_SPEED_BULLET:         {timed(time.Minute, 2*second), timed(2*time.Minute, second), timed(179*second, 0)},
			pb.Speed_SPEED_BLITZ:          {timed(3*time.Minute, 0), timed(time.Minute, 3*second)},
			pb.Speed_SPEED_RAPID:          {timed(10*time.Minute, 0), timed(25*time.Minute, 0)},
			pb.Speed_SPEED_CLASSICAL:      {timed(30*time.Minute, 0), timed(10*time.Minute, 30*second)},
			pb.Speed_SPEED_CORRESPONDENCE: {byPost},
			pb.Speed_SPEED_UNSPECIFIED:    {untimed("standard"), variant("wild")},
		} {
			for _, setup := range setups {
				c.equal(setup.String(), c.create(&pb.CreateTable{Setup: setup}).view().Speed, want)
			}
		}
	})
}

func TestLag(t *testing.T) {
	script(t, "it is credited while the quota lasts", func(c *club) {
		g := c.people(timed(60*second, 0))
		c.Lag = 600 * ms
		g.play("e2e4 e7e5")
		// The quota of 1 s earns 100 ms a move: 600, 500 and 100 ms are credited.
		for _, step := range []struct{ moves, left string }{{"g1f3 b8c6", "58600"}, {"f1c4 f8c5", "57100"}, {"d2d3 d7d6", "55200"}} {
			c.Advance(2 * second)
			g.play(step.moves)
			c.equal("White's clock", g.clock().LeftMs[0], step.left)
		}
		c.equal("Black's, who took no time and gains none", g.clock().LeftMs[1], 60000)
	})
	script(t, "a move sent in time beats the flag", func(c *club) {
		g := c.people(timed(10*second, 0))
		c.Lag = 200 * ms
		g.play("e2e4 e7e5")
		c.Advance(10*second + 150*ms)
		g.play("g1f3")
		c.equal("the clocks", g.clock().LeftMs, "[50 10000]")

		c.Advance(10*second + 150*ms)
		c.Lag = 100 * ms
		g.refuse(pb.Code_CODE_FINISHED, "bob", &pb.Move{Ply: 3, Action: "b8c6"})
		g.becomes("[0] timeout", 50*ms)
	})
}

func TestOutage(t *testing.T) {
	script(t, "nobody pays for it, and the correction is shown", func(c *club) {
		g := c.people(timed(30*second, 0))
		g.play("e2e4 e7e5")
		g.leave("bob")
		c.Advance(10 * second)
		c.Outage(time.Minute)
		shown := hosttest.Last[*pb.TableChanged](g.spectator.Updates).State.Clock
		c.equal("left, restored, to return", []any{shown.LeftMs, shown.RestoredMs, shown.ReturnMs}, "[[20000 30000] 60000 [0 60000]]")
		g.play("g1f3")
		c.equal("restored, on the next move", g.clock().RestoredMs, 0)
	})
	script(t, "a flag falls afterwards with nobody there", func(c *club) {
		g := c.people(timed(30*second, 0))
		g.play("e2e4 e7e5")
		g.leave("ann")
		g.leave("bob")
		c.Outage(time.Hour)
		c.Advance(30 * second)
		c.equal("the result", g.follow().State.Result.GetReason(), "timeout")
	})
	script(t, "a player who is cut off has their clock held, within a bound", func(c *club) {
		g := c.people(timed(30*second, 0))
		g.play("e2e4 e7e5")
		c.SetPresence("ann", g.id, actor.CutOff)
		c.Advance(4 * second)
		c.SetPresence("ann", g.id, actor.Present)
		shown := g.follow().State.Clock
		c.equal("left, restored", []any{shown.LeftMs, shown.RestoredMs}, "[[30000 30000] 4000]")
		c.equal("away", g.view().Seats[0].Away, false)
		c.SetPresence("ann", g.id, actor.CutOff)
		g.becomes("[1] timeout", 56*second)
	})
	script(t, "the hold dates from when their gateway fell silent, within the same bound", func(c *club) {
		g := c.people(timed(30*second, 0))
		g.play("e2e4 e7e5")
		c.Advance(2 * second)
		c.FallSilent("ann", g.id, 3*second)
		c.Advance(second)
		c.SetPresence("ann", g.id, actor.Present)
		shown := g.follow().State.Clock
		c.equal("left, restored", []any{shown.LeftMs, shown.RestoredMs}, "[[28000 30000] 4000]")
		c.FallSilent("ann", g.id, 8*second)
		g.becomes("[1] timeout", 46*second)
	})
	script(t, "it lasts while a client takes 20 s to leave a silent node", func(c *club) {
		g := c.people(timed(30*second, 0))
		g.play("e2e4 e7e5")
		c.FallSilent("bob", g.id, 3*second)
		c.Advance(5 * second)
		c.SetSilence(g.id, 8*second)
		c.SetPresence("bob", g.id, actor.Absent)
		g.play("g1f3")
		c.Advance(12 * second)
		c.equal("away", g.view().Seats[1].Away, true)
		c.SetPresence("bob", g.id, actor.Present)
		c.equal("left, restored", []any{g.clock().LeftMs, g.clock().RestoredMs}, "[[22000 30000] 12000]")
		g.becomes("[0] timeout", 30*second)
	})
	script(t, "one who had left before the failure is not waited for", func(c *club) {
		g := c.people(timed(30*second, 0))
		g.play("e2e4 e7e5")
		g.leave("ann")
		c.Advance(10 * second)
		c.SetSilence(g.id, 5*second)
		g.becomes("[1] timeout", 20*second)
	})
	script(t, "nor one who never comes to a table made after it", func(c *club) {
		g := c.people(nil)
		c.SetSilence(g.id, 5*second)
		g.leave("ann")
		g.becomes("cancelled: no-first-move", 30*second)
	})
	script(t, "the one who is not on turn gains nothing", func(c *club) {
		g := c.people(timed(30*second, 0))
		g.play("e2e4 e7e5")
		c.SetPresence("bob", g.id, actor.CutOff)
		g.becomes("[1] timeout", 30*second)
	})
}

func TestCorrespondence(t *testing.T) {
	script(t, "it waits for absent players, asleep, by the wall clock", func(c *club) {
		g := c.people(byPost)
		g.leave("ann")
		g.leave("bob")
		for _, move := range []string{"e2e4", "e7e5", "g1f3"} {
			c.Advance(2*day - second)
			g.play(move)
		}
		c.equal("awake", c.Stored(g.id).Awake, false)
		c.Outage(day)
		c.equal("the clocks", g.clock().LeftMs, "[172800000 86400000]")
		g.becomes("[0] timeout", day)
		c.equal("the clocks", g.clock().LeftMs, "[172800000 0]")
	})
	script(t, "nobody is shown as away", func(c *club) {
		g := c.create(&pb.CreateTable{Setup: byPost})
		g.leave("ann")
		g.do("bob", &pb.JoinTable{})
		c.equal("away", g.view().Seats[0].Away, false)
	})
	script(t, "no first move in one allowance cancels", func(c *club) {
		c.people(byPost).becomes("cancelled: no-first-move", 2*day)
	})
	script(t, "a deadline that passes in an outage is put off", func(c *club) {
		g := c.people(byPost)
		g.play("e2e4 e7e5")
		c.Advance(2*day - 20*second)
		c.Outage(time.Minute)
		c.equal("left, restored", []any{g.clock().LeftMs[0], g.clock().RestoredMs}, "[40000 40000]")
		g.becomes("[1] timeout", 40*second)
	})
}

func TestMoveTimers(t *testing.T) {
	script(t, "with four seats, two safe moves and then out", func(c *club) {
		g := c.people(&pb.Setup{Variant: "four", Time: &pb.TimeControl{MoveMs: 30000}})
		for range 2 {
			c.Advance(30 * second)
			plies := g.view().Plies
			c.equal("played for", []any{plies[len(plies)-1].Seat, plies[len(plies)-1].Proxy}, "[0 PROXY_TIMEOUT]")
			for range 3 {
				g.play(g.state().Position.Legal[0])
			}
		}
		c.equal("time-outs", g.clock().Timeouts, "[2 0 0 0]")
		c.Advance(30 * second)
		c.equal("the ninth ply", g.view().Plies[8].Action, "resign:0")
		c.equal("out, turn, timer", []any{g.state().Position.Out, g.state().Position.Turn, g.clock().MoveMs}, "[[0] 1 30000]")
		g.refuse(pb.Code_CODE_NOT_SEATED, "ann", &pb.Resign{})
	})
	script(t, "in Pairs the third loses for the pair", func(c *club) {
		c.people(variant("four-pairs")).becomes("[1 3] timeout", 9*time.Minute)
	})
	script(t, "a resignation off turn leaves the timer running", func(c *club) {
		g := c.people(variant("wild-four"))
		c.Advance(10 * second)
		g.do("cat", &pb.Resign{})
		c.equal("out, timer", []any{g.state().Position.Out, g.clock().MoveMs}, "[[2] 50000]")
		g.do("ann", &pb.Resign{})
		g.do("dan", &pb.Move{Ply: 2, Action: "resign:3"})
		g.stands("[1] last-king")
	})
	for id, want := range map[string]struct {
		after  time.Duration
		result string
	}{
		"wild":             {60 * second, "[1] timeout"},
		"conquest-classic": {30 * second, "[1] timeout"},
		"brawl-chaos":      {60 * second, "[1 3] timeout"},
		"siege-classic":    {30 * second, "[1 2] timeout"},
	} {
		script(t, "a time-out loses in "+id, func(c *club) { c.people(variant(id)).becomes(want.result, want.after) })
	}
	script(t, "a bonus move restarts the timer, and a sacrifice or trade does not", func(c *club) {
		g := c.people(variant("duel-chaos"))
		c.Advance(10 * second)
		g.play("sac:c3")
		chaos := g.state().Position.Chaos
		c.equal("timer, banks, in hand", []any{g.clock().MoveMs, chaos.Banks, chaos.MovesInHand}, "[50000 [1 0] 2]")
		c.equal("obstacles", []any{chaos.NoSacrifice, chaos.NoTrade}, "[OBSTACLE_USED OBSTACLE_USED]")
		g.play("c2c3")
		c.equal("timer, frozen", []any{g.clock().MoveMs, g.state().Position.Chaos.Frozen}, "[60000 [c3]]")
		g.play("d1d2")
		c.Advance(10 * second)
		g.play("trade:c6>B@c6")
		g.becomes("[0] timeout", 50*second)
	})
}
