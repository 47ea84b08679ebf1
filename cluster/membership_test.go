package cluster

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/rookery/cluster/internal/directory"
	"example.com/rookery/cluster/internal/stored"
	"example.com/rookery/persistence"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

func TestAnUpgradeRaisesTheVersionAndKeepsOlderNodesOut(t *testing.T) {
	withMembers(t, 4, func(t *testing.T, all []*member) {
		a, b, c, late := all[0], all[1], all[2], all[3]
		restart(a, b, c)
		eventually(t, func() error { return unless(a.node.Version() == Version, "this release's version") })
		eventually(t, func() error { return unless(a.node.Version() == Version, "a new cluster to reach its nodes' version") })
		for _, m := range []*member{a, b, c} {
			m.version, m.HoldVersion = Version+1, m == c
			restart(m)
		}
		if time.Sleep(time.Second); a.node.Version() != Version {
			t.Fatal("the version rose while it was held")
		}
		c.HoldVersion = false
		restart(c)
		eventually(t, func() error {
			label, err := persistence.ReadLabel(c.Disk, c.Dir)
			return errors.Join(err, unless(min(a.node.Version(), b.node.Version(), label.Version) == Version+1, "the version to rise"))
		})

		for _, m := range []*member{a, b, c} {
			m.stop()
		}
		c.version = Version
		if _, err := Start(c.Config); err == nil || !strings.Contains(err.Error(), "run a later release") {
			t.Fatalf("going back gave %v", err)
		}
		// With nobody there to refuse it, an old release starts. As a member it would hold up moves and later versions.
		late.start()
		restart(a, b)
		late.halts("run a later release")
		if cluster, _ := late.node.parts.Store.Cluster(); cluster != "" || a.node.parts.View.Directory().Node(late.node.parts.Store.Node()) != nil {
			t.Error("a node that is too old joined the cluster")
		}
	})
}

func TestTheLossOfAZoneCostsNoQuorum(t *testing.T) {
	withMembers(t, 5, func(t *testing.T, all []*member) {
		for i, m := range all {
			m.Zone, m.Expect = "aabbc"[i:i+1], len(all)
		}
		restart(all...)
		asked := all[2]
		eventually(t, func() error {
			status := asked.node.Admin().Status(t.Context())
			for _, shard := range status.Shards {
				var zones []string
				for _, node := range status.Nodes {
					if slices.Contains(shard.Voters, node.Id) {
						zones = append(zones, node.Zone)
					}
				}
				if slices.Sort(zones); strings.Join(zones, "") != "abc" || !shard.Settled || len(status.Nodes) != len(all) {
					return fmt.Errorf("shard %d is in the zones %v: %v", shard.Number, zones, status)
				}
			}
			return nil
		})
		all[0].stop()
		all[1].stop()
		// A backup commits in every shard, and this node has no replica of some.
		must(t, asked.node.Admin().Backup(t.Context(), io.Discard))
	})
}

func TestAClusterShrunkByForceServesAfterARestart(t *testing.T) {
	withMembers(t, 3, func(t *testing.T, all []*member) {
		restart(all...)
		eventually(t, func() error {
			_, err := all[0].node.Admin().Remove(t.Context(), &adminv1.RemoveRequest{Node: all[2].Listen, Force: true})
			return err
		})
		all[2].halts(ErrRetired.Error())
		if restart(all[1]); !all[1].node.Open() {
			t.Error("it takes no clients")
		}
	})
}

func TestANodeRemovedBeforeItHadTheDirectoryIsTold(t *testing.T) {
	withMembers(t, 2, func(t *testing.T, all []*member) {
		founder, removed := all[0], all[1]
		founder.Expect = 1
		restart(founder)
		p := &founder.node.parts
		store, err := persistence.Open(persistence.Options{Dir: removed.Dir, FS: removed.Disk, Log: removed.Log})
		must(t, err)
		must(t, errors.Join(store.Join(p.Store.Cluster()), store.Close()))
		must(t, p.View.Cache.Update(p.Store, p.Store.Leadership(persistence.DirectoryGroup), func(d *stored.Directory) error {
			directory.Retire(d, &stored.Node{Id: uint64(store.Node())}, time.Now())
			return nil
		}))
		removed.start()
		removed.halts("was removed from cluster")
	})
}

// If the directory took a cut first, a backup at that number would have it as it was then.
func TestTheDirectoryTakesNoCutAheadOfTheShards(t *testing.T) {
	withMembers(t, 3, func(t *testing.T, all []*member) {
		restart(all...)
		cutOf := func(g persistence.Group) (cut uint64) {
			for _, m := range all {
				if leadership := m.node.parts.Store.Leadership(g); leadership != nil {
					cut = leadership.Cut()
				}
			}
			return cut
		}
		for i := range uint64(20) {
			ctx, cancel := context.WithCancel(t.Context())
			go func() { _, _ = all[i%3].node.Admin().HashReplicas(ctx) }()
			for before := cutOf(persistence.DirectoryGroup); cutOf(persistence.DirectoryGroup) <= before; {
				time.Sleep(10 * time.Microsecond)
			}
			if cancel(); cutOf(1) < cutOf(persistence.DirectoryGroup) {
				t.Fatal("the directory is ahead")
			}
		}
	})
}

func TestCooldownWaitsOnlyForNewNodesBehindTheSameURL(t *testing.T) {
	withMembers(t, 3, func(t *testing.T, members []*member) {
		const uptime = time.Minute
		a, b, c := members[0], members[1], members[2]
		a.URL, b.URL, c.URL = "wss://shared/ws", "wss://shared/ws", "wss://own/ws"
		restart(members...)
		time.Sleep(uptime)
		restart(c)
		if left, shared := a.node.Cooldown(uptime); left != 0 || !shared {
			t.Errorf("after the restart of a node with a URL of its own, %v are left, and shared is %v", left, shared)
		}
		began := time.Now()
		restart(b)
		time.Sleep(uptime / 2)
		left, _ := a.node.Cooldown(uptime)
		if least := uptime - time.Since(began); left < least-time.Second || left > uptime/2 {
			t.Errorf("%v are left, want from %v to %v", left, least, uptime/2)
		}
		if left, _ := b.node.Cooldown(uptime); left != 0 {
			t.Errorf("the new node would wait %v for itself", left)
		}
		if left, shared := c.node.Cooldown(uptime); left != 0 || shared {
			t.Errorf("the node apart would wait %v, and shared is %v", left, shared)
		}
	})
}

func TestTheLastBackupOutlastsRestartsAndIsNeverInTheFuture(t *testing.T) {
	withMembers(t, 3, func(t *testing.T, members []*member) {
		restart(members...)
		last := func() time.Time { return time.UnixMilli(members[2].node.parts.View.Directory().LastBackupMs) }
		taken := time.Now().Truncate(time.Second)
		for _, confirmed := range []time.Time{taken, taken.Add(-time.Hour)} {
			must(t, members[0].node.Admin().ConfirmBackup(t.Context(), confirmed))
		}
		if restart(members...); !last().Equal(taken) {
			t.Errorf("the last backup is of %v, want %v", last(), taken)
		}
		must(t, members[1].node.Admin().ConfirmBackup(t.Context(), taken.Add(time.Hour)))
		if time.Sleep(time.Second); !last().After(taken) || last().After(time.Now()) {
			t.Errorf("at %v the last backup is of %v", time.Now(), last())
		}
	})
}
