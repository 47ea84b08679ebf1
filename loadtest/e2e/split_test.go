//go:build unix

package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/rookery/gateway/client"
	pb "example.com/rookery/protos/rookery/v1"
)

func TestABackupUnderLoadRestoresIntoMoreShards(t *testing.T) {
	t.Parallel()
	old, folder := newCluster(t, 1, slices.Concat(worldFlags, []string{"--shards", "16"})...), t.TempDir()
	first, archive := old.Nodes()[0], filepath.Join(folder, "archive")
	w := populate(t, first)
	spenders, stop := paidPlay(t, old)
	// Nobody will ask these tables anything, so only their new shards' timers can end them.
	var hurried []*game
	for range 8 {
		hurried = append(hurried, old.newGame(t, 6*time.Second))
	}
	for _, g := range hurried {
		g.play(t, 2)
	}
	succeeds(t, "backup", "--admin", first.Admin, archive)
	if len(me(t, hurried[0].players[0]).Running) != 1 {
		t.Fatal("a flag fell before the backup")
	}
	stop()
	old.Kill()

	refusesUntouched(t, folder, "a multiple of 16", "restore", "--data", filepath.Join(folder, "data"), "--shards", "24", archive)
	c := startOn(t, 3, func(dir string) { succeeds(t, "restore", "--data", dir, "--shards", "64", archive) })
	n := c.Nodes()[1]
	if shards := len(status(t, n).Shards) - 1; shards != 64 {
		t.Fatalf("it has %d shards", shards)
	}
	w.find(t, c)
	for _, token := range spenders {
		refunded(t, n, token)
	}
	for _, g := range hurried {
		white := dial(t, client.Options{Token: g.players[0].Token(), Pinned: true}, n.URL())
		waitFor(t, "a flag to fall", func() bool { return len(me(t, white).Running) == 0 })
		if state := g.verify(t, white).State; state.Phase != pb.Phase_PHASE_FINISHED || state.Clock.LeftMs[0] != 0 || state.Clock.LeftMs[1] != 6000 {
			t.Errorf("a game that White let run out is %v", state)
		}
	}
	waitFor(t, "the last letters", func() bool { return passesAudit(t, c).InFlight == 0 })
	for _, n := range c.Nodes() {
		log, err := os.ReadFile(n.LogFile())
		if check(t, err); strings.Count(string(log), "--shards disagrees") != 1 {
			t.Errorf("%s, started with another --shards, does not say so once", n.Name)
		}
	}
}
