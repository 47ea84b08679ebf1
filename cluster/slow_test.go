package cluster

import (
	"fmt"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/cockroachdb/pebble/v2/vfs"
	"github.com/cockroachdb/pebble/v2/vfs/errorfs"

	"example.com/rookery/persistence"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

const (
	quickSync = 2 * time.Millisecond
	hung      = time.Hour
)

// slowDisk takes a time for each sync, and one that is under way ends early if that time is cut.
type slowDisk struct {
	vfs.FS
	syncTime atomic.Int64
}

func newSlowDisk() *slowDisk {
	d := &slowDisk{}
	d.FS = errorfs.Wrap(vfs.NewMem(), errorfs.InjectorFunc(func(op errorfs.Op) error {
		if op.Kind == errorfs.OpFileSyncData {
			for began := time.Now(); time.Since(began) < time.Duration(d.syncTime.Load()); {
				time.Sleep(min(time.Duration(d.syncTime.Load()), 20*time.Millisecond))
			}
		}
		return nil
	}))
	return d
}

// ReuseForWrite has errorfs see Pebble's recycled logs, which it would not wrap.
func (d *slowDisk) ReuseForWrite(old, name string, category vfs.DiskWriteCategory) (vfs.File, error) {
	if err := d.Rename(old, name); err != nil {
		return nil, err
	}
	return d.OpenReadWrite(name, category)
}

// withSlowDisks has three members that have settled, on disks that are quick so far.
func withSlowDisks(t *testing.T, test func(*testing.T, []*member, *tally)) {
	withMembers(t, 3, func(t *testing.T, all []*member) {
		for _, m := range all {
			m.Disk, m.Shards = newSlowDisk(), 5
			// Pebble closes with a mutex held, and a sync that slept then would stop the fake clock.
			defer m.setSyncTime(0)
		}
		kind := startTally(all)
		for _, m := range all {
			m.setSyncTime(quickSync)
		}
		kind.play(all[0], 30)
		test(t, all, kind)
	})
}

func (m *member) setSyncTime(d time.Duration) { m.Disk.(*slowDisk).syncTime.Store(int64(d)) }

func (m *member) leads() (count int) {
	for g := range persistence.Group(m.Shards + 1) {
		if m.node.parts.Store.Leadership(g) != nil {
			count++
		}
	}
	return count
}

// elections counts, from now on, the terms of the group that has had the most.
func (m *member) elections() func() uint64 {
	var before []uint64
	for g := range persistence.Group(m.Shards + 1) {
		before = append(before, m.node.parts.Store.Term(g))
	}
	return func() (most uint64) {
		for g, term := range before {
			most = max(most, m.node.parts.Store.Term(persistence.Group(g))-term)
		}
		return most
	}
}

func (k *tally) playFor(through *member, d time.Duration) (longest time.Duration) {
	through.t.Helper()
	for began := time.Now(); time.Since(began) < d; {
		longest = max(longest, k.play(through, 1))
	}
	return longest
}

func TestANodeWithASlowDiskGivesUpItsWorkAndEarnsItBack(t *testing.T) {
	for _, syncTime := range []time.Duration{20 * time.Millisecond, 100 * time.Millisecond, 300 * time.Millisecond, time.Second, hung} {
		t.Run(fmt.Sprint(syncTime), func(t *testing.T) {
			if testing.Short() && syncTime != 100*time.Millisecond {
				t.Skip("a short run takes one case")
			}
			withSlowDisks(t, func(t *testing.T, all []*member, kind *tally) {
				asked, slow := all[0], all[1]
				elections, share, began := asked.elections(), slow.leads(), time.Now()
				slow.setSyncTime(syncTime)
				for slow.node.Open() || all[0].leads()+all[2].leads() <= slow.Shards {
					if kind.play(asked, 1); time.Since(began) > 5*time.Second {
						t.Fatalf("after 5 s it leads %d groups, and is open: %v", slow.leads(), slow.node.Open())
					}
				}
				shed := time.Since(began)
				lasts := map[bool]time.Duration{false: time.Minute, true: 2 * time.Minute}[syncTime == hung]
				longest := kind.playFor(asked, lasts)
				if longest >= 10*quickSync || elections() > 2 || slow.node.Ready() == nil {
					t.Errorf("a call took %v, a group had %d elections, and readiness is %v", longest, elections(), slow.node.Ready())
				}
				slow.isSeenAs(asked, adminv1.Sickness_SICKNESS_SLOW_DISK)

				slow.setSyncTime(quickSync)
				recovery := kind.playFor(asked, 10*time.Second)
				if slow.leads() > 0 {
					t.Error("it took leads with no probation")
				}
				if recovery = max(recovery, kind.playFor(asked, 10*time.Second)); recovery >= 300*time.Millisecond {
					t.Errorf("its recovery stalled a call for %v", recovery)
				}
				if slow.leads() != share || share == 0 || slow.node.Ready() != nil {
					t.Errorf("it leads %d groups of its %d, and readiness is %v", slow.leads(), share, slow.node.Ready())
				}
				kind.wantAll(all...)
				t.Logf("shed in %v; longest call %v, and %v in recovery; %d elections", shed, longest, recovery, elections())
			})
		})
	}
}

func TestNothingMovesWhenAllDisksAreSlow(t *testing.T) {
	for _, syncTime := range []time.Duration{60 * time.Millisecond, 300 * time.Millisecond} {
		t.Run(fmt.Sprint(syncTime), func(t *testing.T) {
			withSlowDisks(t, func(t *testing.T, all []*member, kind *tally) {
				elections := all[0].elections()
				for _, m := range all {
					m.setSyncTime(syncTime)
				}
				for began := time.Now(); time.Since(began) < 30*time.Second; kind.play(all[0], 1) {
					if elections() > 0 || slices.ContainsFunc(all, func(m *member) bool { return !m.node.Open() }) {
						t.Fatalf("after %v there have been %d elections, or a node has closed", time.Since(began), elections())
					}
				}
			})
		})
	}
}

func TestANodeThatKeepsRestartingStopsTakingLeads(t *testing.T) {
	withMembers(t, 3, func(t *testing.T, all []*member) {
		kind, asked, unsteady := startTally(all), all[0], all[1]
		share, elections := unsteady.leads(), asked.elections()
		for range 10 {
			restart(unsteady)
			kind.playFor(asked, 3*time.Second)
		}
		// It gave them up, took them back after its first restart, and gave them up again.
		if elections() > 3 || !unsteady.node.Open() {
			t.Errorf("a group had %d elections, or the node takes no clients", elections())
		}
		unsteady.isSeenAs(asked, adminv1.Sickness_SICKNESS_RESTARTING)
		time.Sleep(time.Minute)
		if unsteady.leads() != share || share == 0 {
			t.Errorf("it leads %d groups of its %d", unsteady.leads(), share)
		}
	})
}
