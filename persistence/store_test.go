package persistence

import (
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/cockroachdb/pebble/v2/vfs"
	"github.com/prometheus/client_golang/prometheus/testutil"
)

// lab is a cluster of real stores, on disks and a network in memory, in fake time.
type lab struct {
	t     testing.TB
	mu    sync.Mutex
	nodes []*node
}

type node struct {
	*Store
	lab   *lab
	disk  *vfs.MemFS
	inbox chan []byte
	cut   bool
	sent  int // packets
}

const labShards = 2

func inLab(t *testing.T, size int, test func(*testing.T, *lab)) {
	synctest.Test(t, func(t *testing.T) {
		l := &lab{t: t}
		defer l.stopAll()
		l.must(l.start(vfs.NewCrashableMem()).Bootstrap("lab", labShards, []byte("directory")))
		for range size - 1 {
			l.must(l.start(vfs.NewCrashableMem()).Join("lab", labShards))
		}
		l.place(l.nodes...)
		test(t, l)
	})
}

func (l *lab) must(err error) {
	l.t.Helper()
	if err != nil {
		l.t.Fatal(err)
	}
}

func (l *lab) start(disk *vfs.MemFS, changes ...func(*Options)) *node {
	n := &node{lab: l, disk: disk, inbox: make(chan []byte, 1024)}
	options := on(disk)
	options.Transport, options.LogEntries = n, 8
	for _, change := range changes {
		change(&options)
	}
	store, err := Open(options)
	l.must(err)
	l.mu.Lock()
	defer l.mu.Unlock()
	n.Store = store
	l.nodes = append(l.nodes, n)
	go func() {
		for packet := range n.inbox {
			_ = store.Receive(packet)
		}
	}()
	return n
}

// stop cuts a node's power, and returns its disk without what was not synced.
func (l *lab) stop(n *node) *vfs.MemFS {
	l.mu.Lock()
	l.nodes = slices.DeleteFunc(l.nodes, func(other *node) bool { return other == n })
	n.cut = true
	close(n.inbox)
	l.mu.Unlock()
	disk := n.disk.CrashClone(vfs.CrashCloneCfg{})
	l.must(n.Close())
	return disk
}

func (l *lab) stopAll() {
	for len(l.nodes) > 0 {
		l.stop(l.nodes[0])
	}
}

func (l *lab) setCut(n *node, cut bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	n.cut = cut
}

func (n *node) peer(id NodeID) *node {
	for _, other := range n.lab.nodes {
		if other.Node() == id && !other.cut && !n.cut {
			return other
		}
	}
	return nil
}

func (n *node) Send(to NodeID, packet []byte) bool {
	n.lab.mu.Lock()
	defer n.lab.mu.Unlock()
	n.sent++
	if other := n.peer(to); other != nil {
		other.inbox <- packet
	}
	return true
}

func (n *node) Stream(to NodeID) (net.Conn, error) {
	n.lab.mu.Lock()
	defer n.lab.mu.Unlock()
	other := n.peer(to)
	if other == nil {
		return nil, errors.New("unreachable")
	}
	near, far := net.Pipe()
	go func() { _ = other.ReceiveSnapshot(far) }()
	return near, nil
}

func (l *lab) until(what string, holds func() bool) {
	l.t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(tick) {
		if time.Now().After(deadline) {
			l.t.Fatalf("still waiting for %s", what)
		}
	}
}

func (l *lab) leader(g Group) (leader *node, reign *Leadership) {
	l.t.Helper()
	l.until("a leader", func() bool {
		for _, leader = range l.nodes {
			if reign = leader.Leadership(g); reign != nil && !leader.cut {
				return true
			}
		}
		return false
	})
	return leader, reign
}

// place steers every group onto these nodes, with the first as leader.
func (l *lab) place(nodes ...*node) {
	l.t.Helper()
	var want []NodeID
	for _, n := range nodes {
		want = append(want, n.Node())
	}
	for g := range Group(labShards + 1) {
		l.until("the replicas to move", func() bool {
			leader, reign := l.leader(g)
			_ = reign.Reconfigure(want)
			_, _ = reign.TransferLeader(want[0])
			m, _ := reign.Members()
			return leader.Node() == want[0] && len(m.Learners) == 0 && slices.Equal(m.Voters, slices.Sorted(slices.Values(want)))
		})
	}
}

var (
	table      = Actor{Kind: "table", Name: "one"}
	tableGroup = GroupOf(table, labShards)
)

func (l *lab) load(n *node) History {
	l.t.Helper()
	history, err := n.Load(table)
	l.must(err)
	return history
}

// append commits events to the table, each holding its own number.
func (l *lab) append(events int) {
	l.t.Helper()
	leader, reign := l.leader(tableGroup)
	// One that was cut off may not have heard yet that it was replaced.
	for reign.Confirm() != nil {
		leader, reign = l.leader(tableGroup)
	}
	for seq, end := l.load(leader).Seq, l.load(leader).Seq+uint64(events); seq < end; seq++ {
		l.must(reign.Commit(table, Change{Seq: seq, Event: fmt.Append(nil, seq)}))
	}
}

func (l *lab) wantEvents(n *node, events int) {
	l.t.Helper()
	history := l.load(n)
	if len(history.Events) != events {
		l.t.Fatalf("the table has %d events, want %d", len(history.Events), events)
	}
	for i, event := range history.Events {
		if string(event) != fmt.Sprint(i) {
			l.t.Fatalf("event %d is %q", i, event)
		}
	}
}

func (l *lab) awaitEvents(n *node, events int) {
	l.t.Helper()
	l.until("a replica to catch up", func() bool { return l.load(n).Seq == uint64(events) })
	l.wantEvents(n, events)
}

func TestHistory(t *testing.T) {
	inLab(t, 1, func(t *testing.T, l *lab) {
		n, reign := l.leader(tableGroup)
		l.append(2)
		if err := reign.Commit(table, Change{Seq: 1, Event: []byte("late")}); !errors.Is(err, ErrConflict) {
			t.Fatalf("a stale commit gave %v", err)
		}
		l.wantEvents(n, 2)

		l.must(reign.Commit(table, Change{Seq: 2, Snapshot: []byte("state")}))
		l.must(reign.Commit(table, Change{Seq: 3, Event: []byte("next"), Wake: 77}))
		want := History{Seq: 4, Snapshot: []byte("state"), Events: [][]byte{[]byte("next")}, Wake: 77}
		if got := l.load(n); !reflect.DeepEqual(got, want) {
			t.Fatalf("got %+v, want %+v", got, want)
		}
		if err := reign.Commit(table, Change{Seq: 4, Event: make([]byte, MaxChange)}); err == nil {
			t.Fatal("an oversized change was taken")
		}
	})
}

func TestRowsAndErasure(t *testing.T) {
	inLab(t, 1, func(t *testing.T, l *lab) {
		n, reign := l.leader(tableGroup)
		keys := func(r Range) (found string) {
			l.must(n.Rows(table, r, func(key, _ []byte) bool { found += string(key); return true }))
			return found
		}
		var rows []Row
		for _, key := range "abcdefg" {
			rows = append(rows, Row{Key: []byte{byte(key)}, Value: []byte{}})
		}
		rows = append(rows, Row{Key: []byte("b")}, Row{Key: []byte("d"), End: []byte("f")})
		l.must(reign.Commit(table, Change{Rows: rows}))
		if all, back := keys(Range{}), keys(Range{From: []byte("c"), To: []byte("g"), Reverse: true}); all != "acfg" || back != "fc" {
			t.Fatalf("the rows are %q, and a range backwards %q", all, back)
		}
		empty, _ := n.Row(table, []byte("a"))
		gone, _ := n.Row(table, []byte("b"))
		if empty == nil || gone != nil {
			t.Fatalf("an empty row reads %v and a deleted one %v", empty, gone)
		}

		for i := range 2 * pointDeletes {
			rows = append(rows, Row{Key: fmt.Append(nil, i), Value: []byte("x")})
		}
		l.must(reign.Commit(table, Change{Seq: 1, Rows: rows}))
		l.must(reign.Commit(table, Change{Seq: 2, Erase: true}))
		if left := keys(Range{}); left != "" || !reflect.DeepEqual(l.load(n), History{}) {
			t.Fatalf("erasure left %q and %+v", left, l.load(n))
		}
	})
}

func TestDue(t *testing.T) {
	inLab(t, 1, func(t *testing.T, l *lab) {
		n, reign := l.leader(tableGroup)
		for seq, step := range []struct {
			change Change
			due    int
		}{
			{Change{Wake: WakeAlways}, 1}, {Change{Wake: 5001}, 0}, {Change{Wake: 5000}, 1},
			{Change{Wake: WakeNever}, 0}, {Change{Wake: WakeAlways}, 1}, {Change{Erase: true}, 0},
		} {
			step.change.Seq = uint64(seq)
			l.must(reign.Commit(table, step.change))
			var due []Actor
			l.must(n.Due(tableGroup, WakeAlways, time.UnixMilli(5000), func(a Actor) bool { due = append(due, a); return true }))
			if !slices.Equal(due, []Actor{table}[:step.due]) {
				t.Fatalf("after %+v, %v are due", step.change, due)
			}
		}
	})
}

func TestEverySlotHasOneShard(t *testing.T) {
	for _, shards := range []int{1, 3, 16, 100, MaxShards} {
		for i := range 20_000 {
			a := Actor{Kind: "table", Name: fmt.Sprint(i)}
			if from, to := GroupOf(a, shards).span(shards); slotOf(a) < from || slotOf(a) >= to {
				t.Fatalf("with %d shards, slot %d is outside its group's %d to %d", shards, slotOf(a), from, to)
			}
		}
	}
}

func TestCommitsSurviveLossOfPowerEverywhere(t *testing.T) {
	inLab(t, 3, func(_ *testing.T, l *lab) {
		for round := 1; round <= 3; round++ {
			l.append(25)
			var disks []*vfs.MemFS
			for len(l.nodes) > 0 {
				disks = append(disks, l.stop(l.nodes[0]))
			}
			for _, disk := range disks {
				l.start(disk)
			}
			leader, _ := l.leader(tableGroup)
			l.wantEvents(leader, 25*round)
		}
	})
}

func TestCutOffLeaderRefuses(t *testing.T) {
	inLab(t, 3, func(t *testing.T, l *lab) {
		l.append(3)
		old, reign := l.leader(tableGroup)
		l.must(reign.Confirm())
		l.setCut(old, true)
		confirmed := make(chan error)
		go func() { confirmed <- reign.Confirm() }()
		if err := reign.Commit(table, Change{Seq: 3, Event: []byte("lost")}); !errors.Is(err, ErrNotLeader) {
			t.Fatalf("a commit with no quorum gave %v", err)
		}
		if err := <-confirmed; !errors.Is(err, ErrNotLeader) {
			t.Fatalf("a confirmation with no quorum gave %v", err)
		}
		l.append(2)
		l.setCut(old, false)
		l.awaitEvents(old, 5)
		l.awaitEvents(l.start(l.stop(old)), 5)
	})
}

func TestLaggardCatchesUpBySnapshot(t *testing.T) {
	inLab(t, 3, func(t *testing.T, l *lab) {
		leader, reign := l.leader(tableGroup)
		l.must(reign.Commit(table, Change{Event: []byte("0"), Rows: []Row{{Key: []byte("old"), Value: []byte("x")}}}))
		l.awaitEvents(l.nodes[2], 1)
		l.append(1)
		disk := l.stop(l.nodes[2])
		l.must(reign.Commit(table, Change{Seq: 2, Event: []byte("2"), Rows: []Row{{Key: []byte("old")}}}))
		l.append(97)

		entries := 0
		l.must(leader.scan(logSpan(tableGroup), false, func(_, _ []byte) bool { entries++; return true }))
		if entries > 20 {
			t.Errorf("the log holds %d entries, and should be truncated to about 16", entries)
		}
		laggard := l.start(disk)
		l.awaitEvents(laggard, 100)
		if testutil.ToFloat64(laggard.metrics.snapshotsReceived) == 0 {
			t.Error("no snapshot was received")
		}
		if row, _ := laggard.Row(table, []byte("old")); row != nil {
			t.Error("a deleted row outlived the snapshot")
		}
		l.append(1)
		l.awaitEvents(l.start(l.stop(laggard)), 101)
	})
}

func TestWipedNodeIsReplaced(t *testing.T) {
	inLab(t, 3, func(_ *testing.T, l *lab) {
		l.append(30)
		l.stop(l.nodes[0])
		fresh := l.start(vfs.NewCrashableMem())
		l.must(fresh.Join("lab", labShards))
		l.place(fresh, l.nodes[0], l.nodes[1])
		l.stop(l.nodes[0])
		l.append(1)
		l.awaitEvents(fresh, 31)
	})
}

func TestShardTimeSkipsAnOutage(t *testing.T) {
	inLab(t, 1, func(t *testing.T, l *lab) {
		n, reign := l.leader(tableGroup)
		before := reign.Now()
		time.Sleep(10 * time.Second)
		if passed := reign.Now() - before; passed != 10*time.Second {
			t.Fatalf("10s of service took %v of shard time", passed)
		}
		l.must(reign.CommitTime())
		disk := l.stop(n)
		time.Sleep(time.Hour)
		l.start(disk)
		_, reign = l.leader(tableGroup)
		if passed := reign.Now() - before; passed < 10*time.Second || passed > 10*time.Second+2*tick {
			t.Fatalf("after an outage, %v has passed", passed)
		}
	})
}

func TestRandomFaultsLoseNothing(t *testing.T) {
	for seed := range uint64(3) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			inLab(t, 3, func(_ *testing.T, l *lab) {
				chance, total := rand.New(rand.NewPCG(seed, 0)), 0
				for range 8 {
					victim, events := l.nodes[chance.IntN(3)], chance.IntN(40)
					total += events
					if chance.IntN(2) == 0 {
						disk := l.stop(victim)
						l.append(events)
						l.start(disk)
					} else {
						l.setCut(victim, true)
						l.append(events)
						l.setCut(victim, false)
					}
					time.Sleep(time.Duration(chance.IntN(1500)) * time.Millisecond)
				}
				for _, n := range l.nodes {
					l.awaitEvents(n, total)
				}
			})
		})
	}
}

func TestOtherFormatsAreRefusedUntouched(t *testing.T) {
	for content, want := range map[string]string{"rookery data format 2\n": "data format 2", "hello": "not Rookery's"} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, formatFile), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		_, err := Open(Options{Dir: dir, Log: slog.New(slog.DiscardHandler)})
		if files, _ := os.ReadDir(dir); err == nil || !strings.Contains(err.Error(), want) || len(files) != 1 {
			t.Errorf("%q gave %v, and left %d files", content, err, len(files))
		}
	}
}

func TestCutIsReadAsItStoodByAnyLeader(t *testing.T) {
	inLab(t, 3, func(t *testing.T, l *lab) {
		l.append(3)
		first, reign := l.leader(tableGroup)
		l.must(reign.MakeCut(7))
		l.append(2)
		l.stop(first)
		_, reign = l.leader(tableGroup)
		l.must(reign.ReadCut(reign.Cut(), func(r Reader) error {
			var actors []Actor
			l.must(r.Actors(tableGroup, Actor{}, func(a Actor) bool { actors = append(actors, a); return true }))
			history, err := r.Load(table)
			if history.Seq != 3 || !slices.Equal(actors, []Actor{table}) {
				t.Errorf("the cut has %v, at %d", actors, history.Seq)
			}
			return err
		}))
		for later := range uint64(checkpointsKept) {
			l.must(reign.MakeCut(8 + later))
		}
		if err := reign.ReadCut(7, nil); !errors.Is(err, ErrNoCheckpoint) {
			t.Errorf("a replaced cut gave %v", err)
		}
	})
}

func TestDeadLearnerDoesNotHoldUpAHandover(t *testing.T) {
	inLab(t, 2, func(_ *testing.T, l *lab) {
		const neverThere = 1
		l.until("the handover", func() bool {
			leader, reign := l.leader(tableGroup)
			_ = reign.Reconfigure([]NodeID{l.nodes[1].Node(), l.nodes[0].Node(), neverThere})
			_, _ = reign.TransferLeader(l.nodes[1].Node())
			return leader == l.nodes[1]
		})
	})
}
