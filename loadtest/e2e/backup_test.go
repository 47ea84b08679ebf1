//go:build unix

package e2e

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/gateway/client"
	"example.com/rookery/loadtest/local"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

func succeeds(t *testing.T, args ...string) string {
	t.Helper()
	out, message, err := run(t, args...)
	if err != nil {
		t.Fatalf("rookery %v: %v\n%s%s", args, err, out, message)
	}
	return out
}

// refusesUntouched runs a command that must fail, and leave a folder as it was.
func refusesUntouched(t *testing.T, dir, reason string, args ...string) {
	t.Helper()
	before := filesOf(t, dir)
	if _, message, err := run(t, args...); err == nil || !strings.Contains(message, reason) {
		t.Errorf("rookery %v: %v, want a failure that says %q\n%s", args, err, reason, message)
	}
	if !maps.Equal(before, filesOf(t, dir)) {
		t.Errorf("rookery %v changed %s", args, dir)
	}
}

func filesOf(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	check(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		var data []byte
		if err == nil && !entry.IsDir() {
			data, err = os.ReadFile(path)
		}
		files[path] = string(data)
		return err
	}))
	return files
}

// startOn starts a cluster whose first node has data that prepare put there.
func startOn(t *testing.T, size int, prepare func(dir string)) cluster {
	t.Helper()
	c := emptyCluster(t, worldFlags...)
	var peers []string
	for range size {
		n, err := c.Add()
		check(t, err)
		peers = append(peers, n.Peer)
	}
	prepare(c.Nodes()[0].Dir())
	for _, n := range slices.Backward(c.Nodes()) {
		n.Join, n.Expect = peers, size
		check(t, n.Start())
	}
	check(t, c.Ready(deadline(t)))
	return c
}

func restored(t *testing.T, size int, archive string) cluster {
	t.Helper()
	return startOn(t, size, func(dir string) { succeeds(t, "restore", "--data", dir, archive) })
}

// paidPlay has accounts pay their way into computer rooms and cancel, over and
// over, so that tokens are on their way between shards, and audits that. It
// returns the accounts' tokens for signing in.
func paidPlay(t *testing.T, c cluster) (players []string, stop func()) {
	var (
		all      sync.WaitGroup
		stopping atomic.Bool
		rounds   atomic.Int32
	)
	repeat := func(step func(context.Context) error) {
		all.Go(func() {
			for !stopping.Load() {
				ctx, cancel := context.WithTimeout(context.Background(), patience)
				err := step(ctx)
				if cancel(); err != nil {
					t.Error(err)
					return
				}
			}
		})
	}
	for i := range 6 {
		player, _ := new(office).register(t, c.Nodes()[i%len(c.Nodes())], fmt.Sprint("Spender", i))
		players = append(players, player.Token())
		repeat(func(ctx context.Context) error {
			var seated pb.Seated
			err := player.Call(ctx, &pb.PlayComputer{Room: pb.ComputerRoom_COMPUTER_ROOM_CAFE, Seat: new(uint32(0))}, &seated)
			if err == nil {
				rounds.Add(1)
				err = player.Call(ctx, &pb.CancelGame{Table: seated.Table}, nil)
			}
			return err
		})
	}
	repeat(func(ctx context.Context) error {
		report, err := c.Audit(ctx)
		return errors.Join(err, sound(report))
	})
	stop = func() { stopping.Store(true); all.Wait() }
	t.Cleanup(stop)
	waitFor(t, "paid play", func() bool { return rounds.Load() >= 12 || t.Failed() })
	return players, stop
}

// refunded cancels what a spender was in the middle of. Each entry must come
// back once, wherever it was at the cut.
func refunded(t *testing.T, n *local.Node, token string) {
	t.Helper()
	player := dial(t, client.Options{Token: token, Pinned: true}, n.URL())
	eventually(t, func() error {
		now := me(t, player)
		for _, g := range now.Running {
			_ = player.Call(deadline(t), &pb.CancelGame{Table: g.Table}, nil) // It may be over already.
		}
		if len(now.Running) > 0 || now.Wallet.Earned != 500 {
			return fmt.Errorf("a spender is left as %v", now)
		}
		return nil
	})
}

func TestBackupAndRestore(t *testing.T) {
	t.Parallel()
	old, folder := newCluster(t, 3, worldFlags...), t.TempDir()
	first, archive := old.Nodes()[0], filepath.Join(folder, "archive")
	w := populate(t, first)
	spenders, stop := paidPlay(t, old)

	buyer, _ := new(office).register(t, first, "Buyer")
	device, watch := openSocket(t, first, &pb.Hello{Token: buyer.Token()}), &pb.Watch{Stream: "table/" + w.Running}
	bought, watching := device.ask(t, 2, &pb.BuyBoard{Board: "club"}), device.ask(t, 3, watch).GetWatching()
	succeeds(t, "backup", "--admin", old.Nodes()[1].Admin, archive)
	stop()
	if info, err := os.Stat(archive); err != nil || info.Mode().Perm() != 0o600 || len(filesOf(t, folder)) != 2 {
		t.Fatalf("the backup left %v, as %v: %v", slices.Collect(maps.Keys(filesOf(t, folder))), info, err)
	}
	t.Log(succeeds(t, "backup", "--verify", archive))

	// What follows the backup is lost to a restore, but not to a salvage.
	late, _ := new(office).register(t, first, "Latecomer")
	waitFor(t, "the last letters", func() bool { return passesAudit(t, old).InFlight == 0 })
	before := status(t, first)
	_, err := first.API().HashReplicas(deadline(t), &adminv1.HashReplicasRequest{}) // It waits for each to catch up.
	check(t, err)
	survivor := old.Nodes()[2]
	serve := func(dir string, more ...string) []string {
		spare, err := emptyCluster(t).Add()
		check(t, errors.Join(err, os.WriteFile(spare.LogFile(), nil, 0o600)))
		return append([]string{"serve", "--data", dir, "--listen", spare.Listen, "--cluster", spare.Peer, "--admin", spare.Admin}, more...)
	}
	first.Kill()
	old.Nodes()[1].Kill()
	check(t, survivor.Pause())

	t.Run("a directory in use", func(t *testing.T) {
		refusesUntouched(t, survivor.Dir(), "another process is using it", serve(survivor.Dir())...)
		refusesUntouched(t, survivor.Dir(), "another process is using it", "backup", "--salvage", survivor.Dir(), archive)
	})
	survivor.Kill()

	t.Run("refusals", func(t *testing.T) {
		whole, err := os.ReadFile(archive)
		check(t, err)
		flipped, cut, target := filepath.Join(folder, "flipped"), filepath.Join(folder, "cut"), filepath.Join(folder, "data")
		check(t, os.WriteFile(cut, whole[:len(whole)-1], 0o600))
		whole[len(whole)-100] ^= 1
		check(t, os.WriteFile(flipped, whole, 0o600))
		refusesUntouched(t, folder, "damaged", "restore", "--data", target, flipped)
		refusesUntouched(t, folder, "cut short", "restore", "--data", target, cut)
		refusesUntouched(t, folder, "damaged", "backup", "--verify", flipped)
		refusesUntouched(t, first.Dir(), "not empty", "restore", "--data", first.Dir(), archive)
		refusesUntouched(t, folder, "no FORMAT file", serve(folder)...)
	})

	t.Run("onto two nodes", func(t *testing.T) {
		c := restored(t, 2, archive)
		n := c.Nodes()[1]
		if after := status(t, n); after.Cluster == before.Cluster || len(after.Nodes) != 2 || after.ClusterVersion != before.ClusterVersion || after.Nodes[0].Build.GetDataFormat() == 0 {
			t.Errorf("cluster %s was restored as %v", before.Cluster, after)
		}
		w.find(t, c)
		for _, token := range spenders {
			refunded(t, n, token)
		}
		passesAudit(t, c)

		again := openSocket(t, n, &pb.Hello{Token: buyer.Token(), Session: device.welcome.Session})
		if resent := again.ask(t, 2, &pb.BuyBoard{Board: "club"}); bought.GetWallet() == nil || !proto.Equal(bought, resent) {
			t.Errorf("a purchase got %v, and its resend %v", bought, resent)
		}
		watch.Epoch, watch.After = watching.Epoch, watching.Seq
		if resumed := again.ask(t, 3, watch).GetWatching(); resumed.GetEpoch() == watching.Epoch || !next[*pb.Update](t, again).Snapshot {
			t.Errorf("a stream went on from %v as %v, with no snapshot", watching, resumed)
		}
		new(office).register(t, n, "Latecomer")
		refusesUntouched(t, first.Dir(), "belongs to cluster "+before.Cluster, serve(first.Dir(), "--join", n.Peer)...)
	})

	t.Run("from the one survivor", func(t *testing.T) {
		salvaged, untouched := filepath.Join(folder, "salvaged"), filesOf(t, survivor.Dir())
		succeeds(t, "backup", "--salvage", survivor.Dir(), salvaged)
		if !maps.Equal(untouched, filesOf(t, survivor.Dir())) {
			t.Error("the salvage changed the survivor's directory")
		}
		c := restored(t, 1, salvaged)
		w.find(t, c)
		if found := me(t, dial(t, client.Options{Token: late.Token(), Pinned: true}, c.URLs()...)); found.Profile.Nickname != "Latecomer" {
			t.Errorf("an account made after the backup is %v", found)
		}
	})
}
