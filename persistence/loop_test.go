package persistence

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/cockroachdb/pebble/v2/vfs"
	"github.com/cockroachdb/pebble/v2/vfs/errorfs"
	"go.etcd.io/raft/v3/raftpb"

	"example.com/rookery/internal/clock"
	"example.com/rookery/persistence/internal/replica"
	"example.com/rookery/persistence/internal/wire"
)

// packets counts what the nodes send each other while something happens.
func (l *lab) packets(during func()) (sent int) {
	tally := func(sign int) {
		l.mu.Lock()
		defer l.mu.Unlock()
		for _, n := range l.nodes {
			sent += sign * n.sent
		}
	}
	tally(-1)
	during()
	tally(+1)
	return sent
}

func TestIdleNodesSendOnePacketEachWayForEachHeartbeat(t *testing.T) {
	inLab(t, 3, func(t *testing.T, l *lab) {
		const beats, ways = 100, 4 // One node leads everything.
		time.Sleep(time.Second + tick/2)
		leader, lead := l.leader(tableGroup)
		if sent := l.packets(func() { time.Sleep(beats * replica.HeartbeatTicks * tick) }); sent > beats*ways || sent < beats*ways/2 {
			t.Errorf("%d packets in %d heartbeats", sent, beats)
		}
		if m, err := lead.Members(); err != nil || len(m.InSync) != 3 || leader.Leadership(tableGroup) != lead {
			t.Errorf("after a quiet spell the members are %+v (%v)", m, err)
		}
	})
}

func TestALoneCommitDoesNotWaitAndACrowdSharesPackets(t *testing.T) {
	inLab(t, 3, func(t *testing.T, l *lab) {
		time.Sleep(time.Second)
		began := time.Now()
		if l.append(3); time.Since(began) != 0 {
			t.Errorf("lone commits waited %v", time.Since(began))
		}
		const commits = 2000
		second := func(number int) {
			var all sync.WaitGroup
			for i := range commits {
				a := Actor{Kind: "table", Name: fmt.Sprint(number, "-", i)}
				_, lead := l.leader(GroupOf(a, labShards))
				all.Go(func() {
					began := time.Now()
					if err := lead.Commit(a, Change{Event: []byte("moved")}); err != nil || time.Since(began) > clock.LongestRound {
						t.Errorf("a commit took %v (%v)", time.Since(began), err)
					}
				})
				time.Sleep(time.Second / commits)
			}
			all.Wait()
		}
		// The leader needs a moment to find that it is busy.
		second(1)
		second(2)
		sent := l.packets(func() { second(3) })
		// A batch goes to two followers, and each answers it and the heartbeats.
		if sent > 4*int(time.Second/clock.LongestRound+time.Second/tick) {
			t.Errorf("%d commits took %d packets", commits, sent)
		}
	})
}

func TestHeadsInMemoryFollowSnapshotsAndErasure(t *testing.T) {
	inLab(t, 3, func(_ *testing.T, l *lab) {
		_, lead := l.leader(tableGroup)
		laggard, seq := l.nodes[2], uint64(0)
		commit := func(count int) {
			for range count {
				l.must(lead.Commit(table, Change{Seq: seq, Event: fmt.Append(nil, seq), Wake: WakeAlways}))
				seq++
			}
		}
		commit(2)
		l.awaitEvents(laggard, 2)
		l.isolate(laggard, true)
		commit(100)
		l.isolate(laggard, false)
		l.awaitEvents(laggard, 102)
		commit(1)
		l.awaitEvents(laggard, 103)

		l.must(lead.Commit(table, Change{Seq: seq, Erase: true}))
		seq = 0
		commit(1)
		l.awaitEvents(laggard, 1)
	})
}

func TestALoneCommitTakesTheTimeOfOneSync(t *testing.T) {
	inLab(t, 3, func(t *testing.T, l *lab) {
		const syncTime = 2 * time.Millisecond
		time.Sleep(time.Second)
		_, lead := l.leader(tableGroup)
		for _, n := range l.nodes {
			n.syncTime.Store(int64(syncTime))
			n.syncs.Store(0)
		}
		for seq := range uint64(5) {
			began := time.Now()
			if l.must(lead.Commit(table, Change{Seq: seq})); time.Since(began) != syncTime {
				t.Errorf("a commit took %v", time.Since(began))
			}
			time.Sleep(time.Second)
		}
		for _, n := range l.nodes {
			if syncs := n.syncs.Load(); syncs != 5 {
				t.Errorf("5 commits took %d syncs on one node", syncs)
			}
		}
	})
}

func TestProposalsEndOnceAndInOrder(t *testing.T) {
	inLab(t, 3, func(t *testing.T, l *lab) {
		leader, lead := l.leader(tableGroup)
		outcomes := make(chan error, 100)
		done := func(err error) { outcomes <- err }
		want := func(errs ...error) {
			t.Helper()
			synctest.Wait()
			if len(outcomes) != len(errs) {
				t.Fatalf("%d outcomes, want %d", len(outcomes), len(errs))
			}
			for i, want := range errs {
				if got := <-outcomes; !errors.Is(got, want) {
					t.Errorf("outcome %d is %v, want %v", i, got, want)
				}
			}
		}
		for _, seq := range []uint64{0, 1, 1, 2} {
			lead.Propose(table, Change{Seq: seq}, done)
		}
		want(nil, nil, ErrConflict, nil)

		l.isolate(leader, true)
		lead.Propose(table, Change{Seq: 3}, done)
		lead.ReadIndex(done)
		want()
		l.stop(leader)
		lead.Propose(table, Change{Seq: 4}, done)
		lead.ReadIndex(done)
		want(ErrNotLeader, ErrNotLeader, ErrNotLeader, ErrNotLeader)
	})
}

func TestAHungDiskRefusesWhatItCannotQueue(t *testing.T) {
	inLab(t, 1, func(t *testing.T, l *lab) {
		n, lead := l.leader(tableGroup)
		n.syncTime.Store(int64(time.Minute))
		lead.Propose(table, Change{}, func(error) {})
		time.Sleep(time.Second)
		outcomes := make(chan error, 40)
		for range cap(outcomes) {
			lead.Propose(table, Change{Event: make([]byte, 1<<20)}, func(err error) { outcomes <- err })
		}
		if len(outcomes) == 0 || !errors.Is(<-outcomes, ErrBusy) {
			t.Error("40 MiB of changes were all queued")
		}
		l.stop(n)
	})
}

func TestALeaderWithAHungDiskIsReplacedAndKnowsIt(t *testing.T) {
	inLab(t, 3, func(t *testing.T, l *lab) {
		hung, lead := l.leader(tableGroup)
		time.Sleep(time.Second)
		hung.syncTime.Store(int64(time.Minute))
		began := time.Now()
		if err := lead.Commit(table, Change{Event: []byte("0")}); !errors.Is(err, ErrNotLeader) || time.Since(began) > 10*time.Second {
			t.Fatalf("after %v the commit gave %v", time.Since(began), err)
		}
		hung.syncTime.Store(0)
		l.append(2)
		if leader, _ := l.leader(tableGroup); hung.Leader(tableGroup) != leader.Node() {
			t.Errorf("it takes %v for the leader, not %v", hung.Leader(tableGroup), leader.Node())
		}
		time.Sleep(time.Minute)
		l.awaitEvents(hung, 3)
	})
}

// A follower that was stuck answers all its queued heartbeats at once.
func TestQueuedHeartbeatsDoNotEachBringTheBacklog(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := &lab{t: t}
		defer l.stopAll()
		leader := l.start(vfs.NewCrashableMem(), func(o *Options) { o.LogEntries = 4096 })
		l.must(leader.Bootstrap("lab", labShards, []byte("directory")))
		for range 2 {
			l.must(l.start(vfs.NewCrashableMem()).Join("lab", labShards))
		}
		l.place(l.nodes...)
		stuck := l.nodes[2]
		_, lead := l.leader(tableGroup)
		l.mu.Lock()
		stuck.full = true
		l.mu.Unlock()
		const commits, size = 50, 10 << 10
		for seq := range uint64(commits) {
			l.must(lead.Commit(table, Change{Seq: seq, Event: make([]byte, size)}))
		}
		time.Sleep(45*time.Second + tick/2)
		l.mu.Lock()
		stuck.full, stuck.isolated, leader.bytes = false, true, 0
		l.mu.Unlock()
		for range 450 {
			l.must(leader.Receive(wire.Append(nil, wire.Message{Group: tableGroup, Message: &raftpb.Message{
				Type: raftpb.MsgHeartbeatResp.Enum(), From: new(uint64(stuck.Node())), To: new(uint64(leader.Node())), Term: new(lead.Term()),
			}})))
		}
		time.Sleep(time.Second)
		l.isolate(stuck, false)
		l.until("it to catch up", func() bool { return l.load(stuck).Seq == commits })
		l.mu.Lock()
		defer l.mu.Unlock()
		if leader.bytes > 3*commits*size {
			t.Errorf("a backlog of %d bytes cost %d", commits*size, leader.bytes)
		}
	})
}

// From some write on, every write fails. Small memtables put flushes, compactions
// and new log files among them.
func TestADiskErrorStopsTheStoreAndLosesNothing(t *testing.T) {
	if testing.Short() {
		t.Skip("it opens hundreds of stores")
	}
	failures := 0
	for failAt, finished := int64(1), false; !finished; failAt += 1 + failAt/60 {
		synctest.Test(t, func(t *testing.T) {
			disk, count, broken := vfs.NewCrashableMem(), atomic.Int64{}, errors.New("the disk broke")
			options := on(intercept(disk, func(op errorfs.Op) error {
				if slices.Contains(writes, op.Kind) && count.Add(1) >= failAt {
					return broken
				}
				return nil
			}))
			options.MemTableBytes = 32 << 10
			acknowledged, err := commitUntilFailure(options, 40)
			if finished = count.Load() < failAt; err != nil && !errors.Is(err, broken) {
				t.Fatalf("write %d: the store gave %v", failAt, err)
			} else if err != nil {
				failures++
			}

			l := &lab{t: t}
			defer l.stopAll()
			if n := l.start(disk.CrashClone(vfs.CrashCloneCfg{})); acknowledged > 0 {
				if l.leader(tableGroup); l.wantWhole(n) < acknowledged {
					t.Fatalf("write %d: %d commits were acknowledged, and %d are left", failAt, acknowledged, l.wantWhole(n))
				}
			}
		})
	}
	if failures < 100 {
		t.Errorf("only %d runs met a failure", failures)
	}
}

// commitUntilFailure returns the reason that the store gives for stopping, if it does.
func commitUntilFailure(o Options, commits uint64) (acknowledged uint64, _ error) {
	s, err := Open(o)
	if err != nil {
		return 0, err
	}
	defer s.Close()
	if err := s.Bootstrap("lab", labShards, []byte("directory")); err == nil {
		time.Sleep(6 * time.Second) // until compactions may run
		for lead := s.Leadership(tableGroup); lead != nil && lead.Commit(table, nthChange(acknowledged)) == nil; {
			if acknowledged++; acknowledged == commits {
				return acknowledged, nil
			}
		}
	}
	<-s.Stopped()
	return acknowledged, s.Err()
}

// BenchmarkCommit has three stores in memory commit for a thousand actors at a time.
func BenchmarkCommit(b *testing.B) {
	l := &lab{t: b}
	defer l.stopAll()
	for i := range 3 {
		n := l.start(vfs.NewCrashableMem(), func(o *Options) { o.FS, o.LogEntries, o.MemTableBytes, o.CacheBytes = vfs.NewMem(), 0, 0, 0 })
		if i == 0 {
			l.must(n.Bootstrap("lab", labShards, []byte("directory")))
		} else {
			l.must(n.Join("lab", labShards))
		}
	}
	l.place(l.nodes...)
	actors, event := make([]Actor, 1000), make([]byte, 100)
	for i := range actors {
		actors[i] = Actor{Kind: "table", Name: fmt.Sprint(i)}
	}
	var pending sync.WaitGroup
	done := func(err error) {
		if err != nil {
			b.Error(err)
		}
		pending.Done()
	}
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		if i%len(actors) == 0 {
			pending.Wait()
		}
		id := actors[i%len(actors)]
		pending.Add(1)
		l.nodes[0].Leadership(GroupOf(id, labShards)).Propose(id, Change{Seq: uint64(i / len(actors)), Event: event, Wake: WakeAlways}, done)
	}
	pending.Wait()
}
