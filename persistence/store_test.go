package persistence

import (
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cockroachdb/pebble/v2/vfs"
	"github.com/prometheus/client_golang/prometheus/testutil"

	"example.com/rookery/persistence/internal/actorkv"
	"example.com/rookery/persistence/internal/keys"
	"example.com/rookery/persistence/internal/kv"
)

func TestHistory(t *testing.T) {
	inLab(t, 1, func(t *testing.T, l *lab) {
		n, lead := l.leader(tableGroup)
		l.append(2)
		if err := lead.Commit(table, Change{Seq: 1, Event: []byte("late")}); !errors.Is(err, ErrConflict) {
			t.Fatalf("a stale commit gave %v", err)
		}
		l.wantEvents(n, 2)

		l.must(lead.Commit(table, Change{Seq: 2, Snapshot: []byte("state")}))
		l.must(lead.Commit(table, Change{Seq: 3, Event: []byte("next"), Wake: 77}))
		want := History{Seq: 4, Snapshot: []byte("state"), Events: [][]byte{[]byte("next")}, Wake: 77}
		if got := l.load(n); !reflect.DeepEqual(got, want) {
			t.Fatalf("got %+v, want %+v", got, want)
		}
		if err := lead.Commit(table, Change{Seq: 4, Event: make([]byte, MaxChange)}); err == nil {
			t.Fatal("an oversized change was taken")
		}
	})
}

func TestRowsAndErasure(t *testing.T) {
	inLab(t, 1, func(t *testing.T, l *lab) {
		n, lead := l.leader(tableGroup)
		keys := func(r Range) (found string) {
			l.must(n.Rows(table, r, func(key, _ []byte) bool { found += string(key); return true }))
			return found
		}
		var rows []Row
		for _, key := range "abcdefg" {
			rows = append(rows, Row{Key: []byte{byte(key)}, Value: []byte{}})
		}
		rows = append(rows, Row{Key: []byte("b")}, Row{Key: []byte("d"), End: []byte("f")})
		l.must(lead.Commit(table, Change{Rows: rows}))
		if all, back := keys(Range{}), keys(Range{From: []byte("c"), To: []byte("g"), Reverse: true}); all != "acfg" || back != "fc" {
			t.Fatalf("the rows are %q, and a range backwards %q", all, back)
		}
		empty, _ := n.Row(table, []byte("a"))
		gone, _ := n.Row(table, []byte("b"))
		if empty == nil || gone != nil {
			t.Fatalf("an empty row reads %v and a deleted one %v", empty, gone)
		}

		for i := range 1000 { // more than are deleted one by one
			rows = append(rows, Row{Key: fmt.Append(nil, i), Value: []byte("x")})
		}
		l.must(lead.Commit(table, Change{Seq: 1, Rows: rows}))
		l.must(lead.Commit(table, Change{Seq: 2, Erase: true}))
		if left := keys(Range{}); left != "" || !reflect.DeepEqual(l.load(n), History{}) {
			t.Fatalf("erasure left %q and %+v", left, l.load(n))
		}
	})
}

func TestDue(t *testing.T) {
	inLab(t, 1, func(t *testing.T, l *lab) {
		n, lead := l.leader(tableGroup)
		for seq, step := range []struct {
			change Change
			due    int
		}{
			{Change{Wake: WakeAlways}, 1}, {Change{Wake: 5001}, 0}, {Change{Wake: 5000}, 1},
			{Change{Wake: WakeNever}, 0}, {Change{Wake: WakeAlways}, 1}, {Change{Erase: true}, 0},
		} {
			step.change.Seq = uint64(seq)
			l.must(lead.Commit(table, step.change))
			var due []Actor
			l.must(n.Due(tableGroup, WakeAlways, time.UnixMilli(5000), func(a Actor) bool { due = append(due, a); return true }))
			if !slices.Equal(due, []Actor{table}[:step.due]) {
				t.Fatalf("after %+v, %v are due", step.change, due)
			}
		}
	})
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

func TestIsolatedLeaderRefuses(t *testing.T) {
	inLab(t, 3, func(t *testing.T, l *lab) {
		l.append(3)
		old, lead := l.leader(tableGroup)
		l.must(lead.Confirm())
		l.isolate(old, true)
		confirmed := make(chan error)
		go func() { confirmed <- lead.Confirm() }()
		if err := lead.Commit(table, Change{Seq: 3, Event: []byte("lost")}); !errors.Is(err, ErrNotLeader) {
			t.Fatalf("a commit with no quorum gave %v", err)
		}
		if err := <-confirmed; !errors.Is(err, ErrNotLeader) {
			t.Fatalf("a confirmation with no quorum gave %v", err)
		}
		l.append(2)
		l.isolate(old, false)
		l.awaitEvents(old, 5)
		l.awaitEvents(l.start(l.stop(old)), 5)
	})
}

func TestLaggardCatchesUpBySnapshot(t *testing.T) {
	inLab(t, 3, func(t *testing.T, l *lab) {
		leader, lead := l.leader(tableGroup)
		l.must(lead.Commit(table, Change{Event: []byte("0"), Rows: []Row{{Key: []byte("old"), Value: []byte("x")}}}))
		l.awaitEvents(l.nodes[2], 1)
		l.append(1)
		disk := l.stop(l.nodes[2])
		l.must(lead.Commit(table, Change{Seq: 2, Event: []byte("2"), Rows: []Row{{Key: []byte("old")}}}))
		l.append(97)

		entries := 0
		l.must(kv.Scan(leader.dir.DB, keys.Log(tableGroup), false, func(_, _ []byte) bool { entries++; return true }))
		if entries > 20 {
			t.Errorf("the log holds %d entries, and should be truncated to about 16", entries)
		}
		laggard := l.start(disk)
		l.awaitEvents(laggard, 100)
		if testutil.ToFloat64(laggard.metrics.SnapshotsReceived) == 0 {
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
		n, lead := l.leader(tableGroup)
		before := lead.Now()
		time.Sleep(10 * time.Second)
		if passed := lead.Now() - before; passed != 10*time.Second {
			t.Fatalf("10s of service took %v of shard time", passed)
		}
		l.must(lead.CommitTime())
		disk := l.stop(n)
		time.Sleep(time.Hour)
		l.start(disk)
		_, lead = l.leader(tableGroup)
		if passed := lead.Now() - before; passed < 10*time.Second || passed > 10*time.Second+2*tick {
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
						l.isolate(victim, true)
						l.append(events)
						l.isolate(victim, false)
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
		if err := os.WriteFile(filepath.Join(dir, "FORMAT"), []byte(content), 0o600); err != nil {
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
		first, lead := l.leader(tableGroup)
		l.must(lead.MakeCut(7))
		l.append(2)
		l.stop(first)
		_, lead = l.leader(tableGroup)
		l.must(lead.ReadCut(lead.Cut(), func(r Reader) error {
			var actors []Actor
			l.must(r.Actors(tableGroup, Actor{}, func(a Actor) bool { actors = append(actors, a); return true }))
			history, err := r.Load(table)
			if history.Seq != 3 || !slices.Equal(actors, []Actor{table}) {
				t.Errorf("the cut has %v, at %d", actors, history.Seq)
			}
			return err
		}))
		for later := range uint64(actorkv.CheckpointsKept) {
			l.must(lead.MakeCut(8 + later))
		}
		if err := lead.ReadCut(7, nil); !errors.Is(err, ErrNoCheckpoint) {
			t.Errorf("a replaced cut gave %v", err)
		}
	})
}

func TestDeadLearnerDoesNotHoldUpATransfer(t *testing.T) {
	inLab(t, 2, func(_ *testing.T, l *lab) {
		const neverThere = 1
		l.until("the transfer", func() bool {
			leader, lead := l.leader(tableGroup)
			_ = lead.Reconfigure([]NodeID{l.nodes[1].Node(), l.nodes[0].Node(), neverThere})
			_, _ = lead.TransferLeader(l.nodes[1].Node())
			return leader == l.nodes[1]
		})
	})
}
