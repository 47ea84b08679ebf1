package cluster

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/cockroachdb/pebble/v2/vfs"

	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/grain"
	"example.com/rookery/persistence"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
)

var rollbackSeeds = flag.Uint64("rollback-seeds", 2, "how many seeds each case of a disk put back is tried with")

// tally is a kind of actor that commits an event for each call.
type tally struct {
	noActors
	acknowledged [6]atomic.Uint64 // by actor
}

func (*tally) Kinds() []string { return []string{"tally"} }

func (*tally) Activate(env grain.Env) (grain.Grain, error) {
	history, err := env.Load()
	return &tallyGrain{history.Seq}, err
}

type tallyGrain struct{ seq uint64 }

func (g *tallyGrain) Turn(calls []*nodev1.Call) (outcome grain.Outcome, _ error) {
	for range calls {
		outcome.Answers = append(outcome.Answers, &nodev1.Answer{})
		outcome.Changes = append(outcome.Changes, actor.Change{Seq: g.seq, Event: []byte("counted")})
		g.seq++
	}
	return outcome, nil
}

func (*tallyGrain) Finish() grain.Next { return grain.Next{} }

func tallyID(i int) actor.ID { return actor.ID{Kind: "tally", Name: fmt.Sprint(i)} }

// startTally starts members on disks that can be copied.
func startTally(all []*member) *tally {
	kind := &tally{}
	for _, m := range all {
		m.Actors = kind
		if _, plain := m.Disk.(*vfs.MemFS); plain {
			m.Disk = vfs.NewCrashableMem()
		}
	}
	restart(all...)
	return kind
}

// play calls each actor so many times, and returns the longest that a call took.
func (k *tally) play(through *member, rounds int) (longest time.Duration) {
	through.t.Helper()
	for range rounds {
		for i := range k.acknowledged {
			ctx, cancel := context.WithTimeout(through.t.Context(), time.Minute)
			began := time.Now()
			_, err := through.node.Ask(ctx, tallyID(i), &nodev1.Call{})
			cancel()
			must(through.t, err)
			longest = max(longest, time.Since(began))
			k.acknowledged[i].Add(1)
		}
		time.Sleep(100 * time.Millisecond)
	}
	return longest
}

// wantAll waits until each member has all that was acknowledged, and the same as the others.
func (k *tally) wantAll(all ...*member) {
	t := all[0].t
	t.Helper()
	eventually(t, func() error {
		for i := range k.acknowledged {
			first, _ := all[0].node.parts.Store.Load(tallyID(i))
			for _, m := range all {
				if history, err := m.node.parts.Store.Load(tallyID(i)); err != nil || history.Seq < k.acknowledged[i].Load() || history.Seq != first.Seq {
					return fmt.Errorf("%s has %d events of actor %d, and %d were acknowledged (%w)", m.Listen, history.Seq, i, k.acknowledged[i].Load(), err)
				}
			}
		}
		return nil
	})
}

// copyDisk is a snapshot of a running machine.
func (m *member) copyDisk() *vfs.MemFS { return m.Disk.(*vfs.MemFS).CrashClone(vfs.CrashCloneCfg{}) }

// rebuilds does what `rookery serve` does for a node that asks to be started again.
func (m *member) rebuilds() {
	m.t.Helper()
	old := m.node.parts.View.ID()
	eventually(m.t, func() error { return unless(errors.Is(m.node.Err(), ErrRebuild), "a rebuild: ", m.node.Err()) })
	restart(m)
	if _, err := m.Disk.Stat(persistence.AsidePath(m.Disk, m.Dir)); err != nil || m.node.parts.View.ID() == old {
		m.t.Fatalf("it kept its id, or not its old data (%v)", err)
	}
}

func (m *member) isSeenAs(by *member, want adminv1.Sickness) {
	m.t.Helper()
	eventually(m.t, func() error {
		nodes := by.node.Admin().Status(m.t.Context()).Nodes
		return unless(slices.ContainsFunc(nodes, func(n *adminv1.Node) bool { return n.Address == m.Listen && n.Alive && n.Sickness == want }), want, " in ", nodes)
	})
}

func TestADiskThatIsPutBackLosesNothing(t *testing.T) {
	type cast struct {
		*tally
		whole, lagging, restored *member
		some                     func() int
	}
	for name, putBack := range map[string]func(cast){
		"with every node healthy": func(c cast) {
			old := c.restored.copyDisk()
			c.play(c.whole, c.some())
			c.restored.stop()
			c.restored.Disk = old
			c.restored.start()
		},
		"beside a lagging node": func(c cast) {
			old := c.restored.copyDisk()
			c.lagging.stop()
			c.play(c.whole, c.some())
			c.restored.stop()
			c.restored.Disk = old
			c.lagging.start()
			c.restored.start()
		},
		"with only the lagging node to ask, which knows": func(c cast) {
			old := c.restored.copyDisk()
			c.play(c.whole, 1)
			c.lagging.stop()
			c.play(c.whole, c.some())
			c.restored.stop()
			c.whole.stop()
			c.restored.Disk = old
			c.lagging.start()
			c.restored.start()
			time.Sleep(3 * DefaultConfirmWait)
			c.restored.isSeenAs(c.lagging, adminv1.Sickness_SICKNESS_ROLLED_BACK)
			if c.restored.node.Err() != nil || c.restored.node.Open() {
				c.restored.t.Error("it takes clients, or gives up its data while the others have no quorum")
			}
			c.whole.start()
		},
		"with only the lagging node to ask, which does not": func(c cast) {
			c.lagging.stop()
			c.play(c.whole, 1)
			old := c.restored.copyDisk()
			c.play(c.whole, c.some())
			c.restored.stop()
			c.whole.stop()
			c.restored.Disk = old
			c.lagging.start()
			c.restored.start()
			time.Sleep(DefaultConfirmWait - time.Second)
			c.whole.start()
		},
	} {
		for seed := range *rollbackSeeds {
			t.Run(fmt.Sprint(name, "/", seed), func(t *testing.T) {
				withMembers(t, 3, func(_ *testing.T, all []*member) {
					random := rand.New(rand.NewPCG(seed, 0))
					role := random.Perm(3)
					c := cast{startTally(all), all[role[0]], all[role[1]], all[role[2]], func() int { return 1 + random.IntN(10) }}
					c.play(c.whole, c.some())
					putBack(c)
					c.play(c.whole, 1)
					c.wantAll(c.whole, c.lagging)
					c.restored.rebuilds()
					c.wantAll(all...)
				})
			})
		}
	}
}

func TestTwoNodesServeAfterABlackoutThatTheThirdDidNotSurvive(t *testing.T) {
	withMembers(t, 3, func(t *testing.T, all []*member) {
		kind := startTally(all)
		kind.play(all[0], 3)
		time.Sleep(time.Second)
		disks := []*vfs.MemFS{all[0].copyDisk(), all[1].copyDisk()}
		for _, m := range all {
			m.stop()
		}
		for i, disk := range disks {
			all[i].Disk = disk
		}
		all[0].start()
		all[1].start()
		all[0].isSeenAs(all[1], adminv1.Sickness_SICKNESS_UNCONFIRMED)
		if waited := kind.play(all[0], 1); waited > DefaultConfirmWait+2*time.Second {
			t.Errorf("a call waited %v", waited)
		}
		kind.wantAll(all[:2]...)
		all[0].isSeenAs(all[1], adminv1.Sickness_SICKNESS_UNSPECIFIED)
	})
}

// This is the case that the manual calls unsafe.
func TestANodeWhoseCommitsWereOverruledStopsAndSaysSo(t *testing.T) {
	withMembers(t, 3, func(_ *testing.T, all []*member) {
		kind, whole, lagging, restored := startTally(all), all[0], all[1], all[2]
		lagging.stop()
		kind.play(whole, 1)
		old := restored.copyDisk()
		kind.play(whole, 20)
		restored.stop()
		whole.stop()
		restored.Disk = old
		restart(lagging, restored)
		whole.start()
		whole.halts("keep its data directory")
	})
}
