//go:build unix

package e2e

import (
	"errors"
	"slices"
	"testing"
	"time"

	"example.com/rookery/gateway/client"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

func TestNodeFaults(t *testing.T) {
	t.Parallel()
	newCluster(t, 3, "--log-entries", "32", "--secret", "a secret that only this test knows").tell(t, []story{
		{"kill and restart", killAndRestart},
		{"pause a leader", pauseALeader},
		{"kill all at once", killAll},
		{"catch up by snapshot", catchUpBySnapshot},
		{"a minority refuses", minorityRefuses},
		{"wipe the first node, with join", wipeTheFirstNode(true)},
		{"wipe the first node, without join", wipeTheFirstNode(false)},
	})
}

func killAndRestart(t *testing.T, c cluster) {
	tr := c.traffic(t)
	victim, _ := c.host(t, tr.games[0])
	id := status(t, victim).Node
	victim.Kill()
	tr.flows(t)
	c.mend(t)
	tr.verify(t, victim)
	if again := status(t, victim).Node; again != id {
		t.Errorf("node %s came back as %s", id, again)
	}
}

func pauseALeader(t *testing.T, c cluster) {
	tr := c.traffic(t)
	g := c.newGame(t, time.Hour)
	g.play(t, 2)
	leader, others := c.host(t, g)
	stale := openSocket(t, leader, &rookeryv1.Hello{Token: g.players[0].Token()})

	check(t, leader.Pause())
	// This waits in the leader's socket. By its memory, the move will be good.
	stale.send(t, 2, &rookeryv1.Move{Table: g.table, Ply: 2, Action: "a2a3"})
	g.players[0] = dial(t, client.Options{Token: g.players[0].Token()}, others[0].URL())
	g.play(t, 2)
	tr.flows(t)
	check(t, leader.Resume())

	// It may instead drop a socket that has been silent for so long.
	if frame := await(t, "an answer", stale.frames); frame != nil && frame.GetReply().GetError() == nil {
		t.Errorf("the deposed leader answered %v", frame)
	}
	c.mend(t)
	tr.verify(t, leader)
	g.verify(t, only(t, leader))
}

func killAll(t *testing.T, c cluster) {
	tr := c.traffic(t)
	c.Kill()
	c.mend(t)
	tr.verify(t, c.Nodes()[0])
}

func catchUpBySnapshot(t *testing.T, c cluster) {
	g := c.newGame(t, time.Hour)
	late, _ := c.host(t, g)
	check(t, late.Stop())
	g.play(t, 150) // far more than the log keeps
	c.mend(t)
	if metric(t, late, "rookery_snapshots_received_total") == 0 {
		t.Error("it caught up with no snapshot")
	}
	if host, _ := c.host(t, g); host != late {
		t.Fatalf("%s has not taken its shard back, so its copy is not the one read", late.Name)
	}
	g.play(t, 2)
	g.verify(t, only(t, late))
}

func minorityRefuses(t *testing.T, c cluster) {
	g := c.newGame(t, time.Hour)
	g.play(t, 2)
	alone, others := c.host(t, g)
	s := openSocket(t, alone, &rookeryv1.Hello{Token: g.players[0].Token()})
	spectator := openSocket(t, alone, &rookeryv1.Hello{})
	spectator.ask(t, 2, &rookeryv1.Watch{Stream: g.stream()})
	for _, n := range others {
		check(t, n.Pause())
	}
	s.send(t, 2, g.nextMove())
	s.send(t, 3, &rookeryv1.Move{Table: g.table, Ply: 9, Action: "a1h8"})
	s.send(t, 4, &rookeryv1.Watch{Stream: g.stream()})
	for range 3 {
		reply := next[*rookeryv1.Reply](t, s)
		if refusal := reply.GetError(); refusal.GetCode() != rookeryv1.Code_CODE_UNAVAILABLE || !refusal.Retry {
			t.Errorf("a node on its own answered %v", reply)
		}
	}
	if notice := next[*rookeryv1.Notice](t, spectator); !notice.GetEnded().GetRetry() {
		t.Errorf("a spectator on a node on its own was told %v", notice)
	}
	if _, err := alone.Get(deadline(t), "/readyz"); err == nil {
		t.Error("a node on its own says that it is ready")
	}
	for _, n := range others {
		check(t, n.Resume())
	}
	// The move may or may not be in its log. Either way, a resend plays it once.
	eventually(t, func() error {
		if refusal := s.ask(t, 2, g.nextMove()).GetError(); refusal.GetRetry() {
			return refusal
		} else if refusal != nil {
			t.Fatal(refusal)
		}
		return nil
	})
	g.acked.Add(1)
	g.verify(t, only(t, others[0]))
}

func wipeTheFirstNode(join bool) func(*testing.T, cluster) {
	return func(t *testing.T, c cluster) {
		tr := c.traffic(t)
		first, second := c.Nodes()[0], c.Nodes()[1]
		before := status(t, first)
		check(t, first.Wipe())
		if !join {
			first.Join, first.Expect = nil, 0
		}
		tr.flows(t)
		check(t, first.Start())
		eventually(t, func() error {
			now, err := first.Status(deadline(t))
			if err != nil || now.Cluster == "" {
				return errors.Join(err, errors.New("it is in no cluster"))
			}
			if now.Cluster != before.Cluster || now.Node == before.Node {
				t.Fatalf("node %s of cluster %s came back as %s of %s", before.Node, before.Cluster, now.Node, now.Cluster)
			}
			return nil
		})
		c.mend(t)
		second.Kill() // Every quorum now needs the wiped node.
		tr.verify(t, first)
	}
}

func TestGrowth(t *testing.T) {
	t.Parallel()
	c := newCluster(t, 1)
	tr := c.traffic(t)
	grow := func() {
		n, err := c.Add()
		check(t, err)
		n.Join = n.Join[:1]
		c.mend(t)
		tr.flows(t)
	}
	grow()
	grow()
	// The players were given only the first node's address, and they learn the
	// others when they next say Hello.
	founder := c.Nodes()[0]
	founder.Kill()
	c.mend(t)
	tr.verify(t, c.Nodes()[2])

	tr = c.traffic(t)
	grow()
	fourth := c.Nodes()[3]
	view := status(t, fourth)
	var g *game
	eventually(t, func() error {
		g = newGame(t, only(t, fourth), only(t, fourth), time.Hour)
		place, err := fourth.API().Locate(deadline(t), &adminv1.LocateRequest{Actor: g.stream()})
		if err == nil && slices.Contains(view.Shards[place.Shard].Voters, view.Node) {
			err = errors.New("every table is on a shard that the fourth node holds")
		}
		return err
	})
	stream := g.watch(t, g.players[0])
	g.play(t, 2)
	host, _ := c.host(t, g)
	host.Kill()
	g.play(t, 2)
	until(t, stream, atPly(4))
	g.verify(t, only(t, fourth))
	tr.verify(t, fourth)
}
