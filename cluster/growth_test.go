// Several nodes in one process race on the globals of Proto.Actor and gRPC.

//go:build !race

package cluster

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cockroachdb/pebble/v2/vfs"

	"example.com/rookery/cluster/internal/stored"
	"example.com/rookery/persistence"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

// member is a whole node in the test's process, with a real disk and port and no actors.
type member struct {
	*Node
	Config
	t *testing.T
}

// newMembers makes nodes that would found a cluster together, and starts none.
func newMembers(t *testing.T, count int) (members []*member) {
	t.Parallel()
	var addresses []string
	for range count {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		must(t, err)
		defer listener.Close()
		addresses = append(addresses, listener.Addr().String())
	}
	for _, address := range addresses {
		m := &member{t: t, Config: Config{
			Dir: t.TempDir(), Listen: address, Join: addresses, Expect: replicas, Shards: 3, Actors: noActors{}, Log: slog.New(slog.DiscardHandler),
		}}
		t.Cleanup(m.stop)
		members = append(members, m)
	}
	return members
}

func (m *member) start() {
	m.t.Helper()
	var err error
	m.Node, err = Start(m.Config)
	must(m.t, err)
}

func (m *member) stop() {
	if m.Node != nil {
		m.HandOver()
		must(m.t, m.Close())
		m.Node = nil
	}
}

// restart stops those that run, starts all, and waits until they are ready.
func restart(members ...*member) {
	for _, m := range members {
		m.t.Helper()
		m.stop()
		m.start()
	}
	for _, m := range members {
		eventually(m.t, m.Ready)
	}
}

func (m *member) halts(words string) {
	m.t.Helper()
	eventually(m.t, func() error { return unless(strings.Contains(fmt.Sprint(m.Err()), words), "a halt: ", m.Err()) })
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func unless(ok bool, awaited ...any) error {
	if ok {
		return nil
	}
	return errors.New("waited in vain for " + fmt.Sprint(awaited...))
}

func eventually(t *testing.T, try func() error) {
	t.Helper()
	for end := time.Now().Add(time.Minute); ; time.Sleep(50 * time.Millisecond) {
		if err := try(); err == nil || time.Now().After(end) {
			must(t, err)
			return
		}
	}
}

func TestAnUpgradeRaisesTheVersionAndKeepsOlderNodesOut(t *testing.T) {
	all := newMembers(t, 4)
	a, b, c, late := all[0], all[1], all[2], all[3]
	restart(a, b, c)
	eventually(t, func() error { return unless(a.Version() == Version, "a new cluster to reach its nodes' version") })
	for _, m := range []*member{a, b, c} {
		m.version, m.HoldVersion = Version+1, m == c
		restart(m)
	}
	if time.Sleep(3 * upkeepEvery); a.Version() != Version {
		t.Fatal("the version rose while it was held")
	}
	c.HoldVersion = false
	restart(c)
	eventually(t, func() error {
		label, err := persistence.ReadLabel(vfs.Default, c.Dir)
		return errors.Join(err, unless(min(a.Version(), b.Version(), label.Version) == Version+1, "the version to rise"))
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
	if cluster, _ := late.store.Cluster(); cluster != "" || a.directory.Load().node(late.store.Node()) != nil {
		t.Error("a node that is too old joined the cluster")
	}
}

func TestTheLossOfAZoneCostsNoQuorum(t *testing.T) {
	all := newMembers(t, 5)
	for i, m := range all {
		m.Zone, m.Expect = "aabbc"[i:i+1], len(all)
	}
	restart(all...)
	asked := all[2]
	eventually(t, func() error {
		status := asked.Status(t.Context())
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
	must(t, asked.Backup(t.Context(), io.Discard))
}

func TestAClusterShrunkByForceServesAfterARestart(t *testing.T) {
	all := newMembers(t, 3)
	restart(all...)
	eventually(t, func() error {
		_, err := all[0].Remove(t.Context(), &adminv1.RemoveRequest{Node: all[2].Listen, Force: true})
		return err
	})
	all[2].halts(ErrRetired.Error())
	if restart(all[1]); !all[1].Open() {
		t.Error("it takes no clients")
	}
}

func TestANodeRemovedBeforeItHadTheDirectoryIsTold(t *testing.T) {
	all := newMembers(t, 2)
	founder, removed := all[0], all[1]
	founder.Expect = 1
	restart(founder)
	store, err := persistence.Open(persistence.Options{Dir: removed.Dir, Log: removed.Log})
	must(t, err)
	must(t, errors.Join(store.Join(founder.store.Cluster()), store.Close()))
	must(t, founder.amend(founder.store.Leadership(persistence.DirectoryGroup), func(d *stored.Directory) error {
		retire(d, &stored.Node{Id: uint64(store.Node())}, time.Now())
		return nil
	}))
	removed.start()
	removed.halts("was removed from cluster")
}

// If the directory took a cut first, a backup at that number would have it as it was then.
func TestTheDirectoryTakesNoCutAheadOfTheShards(t *testing.T) {
	all := newMembers(t, 1)
	m := all[0]
	m.Expect = 1
	restart(m)
	shard := m.groups[1].led.Load()
	for range 20 {
		ctx, cancel := context.WithCancel(t.Context())
		before := m.store.Leadership(persistence.DirectoryGroup).Cut()
		go func() { _, _ = m.HashReplicas(ctx) }()
		for m.store.Leadership(persistence.DirectoryGroup).Cut() == before {
			time.Sleep(10 * time.Microsecond)
		}
		if cancel(); shard.reign.Cut() <= before {
			t.Fatal("the directory is ahead")
		}
	}
}
