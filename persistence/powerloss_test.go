package persistence

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/cockroachdb/pebble/v2/vfs"
	"github.com/cockroachdb/pebble/v2/vfs/errorfs"
	"github.com/prometheus/client_golang/prometheus/testutil"

	"example.com/rookery/persistence/internal/datadir"
	"example.com/rookery/persistence/internal/keys"
	"example.com/rookery/persistence/internal/kv"
	"example.com/rookery/persistence/internal/raftlog"
)

// nthChange touches every part of the table's state. Some span several of the
// disk's blocks, so that they can be torn.
func nthChange(n uint64) Change {
	body := bytes.Repeat(fmt.Append(nil, n, " "), 1+int(n%3)*1500)
	change := Change{Seq: n, Event: body, Wake: Wake(1000 + n), Rows: []Row{{Key: []byte{byte(n)}, Value: body[:2]}, {Key: []byte{byte(n - 3)}}}}
	if n%10 == 9 {
		change.Event, change.Snapshot = nil, body
	}
	return change
}

// wantWhole fails unless a node's table is what some number of changes make
// it, with no part of the next, and returns that number.
func (l *lab) wantWhole(n *node) uint64 {
	got, gotRows, due := l.load(n), map[string]string{}, 0
	l.must(n.Rows(table, Range{}, func(key, value []byte) bool { gotRows[string(key)] = string(value); return true }))
	l.must(n.Due(tableGroup, WakeAlways, time.UnixMilli(int64(got.Wake)), func(Actor) bool { due++; return true }))
	want, wantRows := History{Seq: got.Seq}, map[string]string{}
	for seq := range got.Seq {
		change := nthChange(seq)
		if want.Events, want.Wake = append(want.Events, change.Event), change.Wake; change.Snapshot != nil {
			want.Snapshot, want.Events = change.Snapshot, nil
		}
		wantRows[string(change.Rows[0].Key)] = string(change.Rows[0].Value)
		delete(wantRows, string(change.Rows[1].Key))
	}
	if !reflect.DeepEqual(got, want) || !maps.Equal(gotRows, wantRows) || due != int(min(got.Seq, 1)) {
		l.t.Fatalf("after %d commits the table has %d events, the rows %q and %d wake-ups", got.Seq, len(got.Events), gotRows, due)
	}
	return got.Seq
}

// life takes two nodes through all that a store does to its disk.
type life struct {
	*lab
	*grid
	pair [2]*node
}

const founder, joiner = 0, 1

func (l *life) open(i int, disk *vfs.MemFS) {
	l.with(func() { l.disks[i] = disk })
	l.pair[i] = l.start(disk, func(o *Options) { o.FS, o.Transport = l.watch(disk), recorder{o.Transport, l.grid, i} })
	l.with(func() { l.promised.nodes[i].id = l.pair[i].Node() })
}

func (l *life) belong(i int, err error) {
	l.must(err)
	l.with(func() { l.promised.nodes[i].joined = true })
}

func (l *life) label(version uint32) {
	label := Label{Cluster: "lab", Version: version}
	l.must(l.pair[founder].WriteLabel(label))
	l.with(func() { l.promised.nodes[founder].label = label })
}

func (l *life) commit(changes int) {
	for range changes {
		leader, lead := l.leader(tableGroup)
		l.must(lead.Commit(table, nthChange(l.load(leader).Seq)))
		l.with(func() { l.promised.commits++ })
	}
}

func (l *life) truncate() {
	leader, _ := l.leader(tableGroup)
	first := func() (key string) {
		l.must(kv.Scan(leader.dir.DB, keys.Log(tableGroup), false, func(k, _ []byte) bool { key = string(k); return false }))
		return key
	}
	for before := first(); first() == before; {
		l.commit(1)
	}
}

func (l *life) takeCut() {
	_, lead := l.leader(tableGroup)
	l.must(lead.MakeCut(7))
	l.with(func() { l.promised.cut = 7 })
}

// seat gives every group both nodes, which must take a snapshot for one of them.
func (l *life) seat(leader, behind int) {
	received := l.pair[behind].metrics.SnapshotsReceived
	before := testutil.ToFloat64(received)
	if l.place(l.pair[leader], l.pair[behind]); testutil.ToFloat64(received) == before {
		l.t.Fatal("no snapshot was needed")
	}
}

func (l *life) dropFounder() {
	l.with(func() { l.promised.nodes[founder].groups[tableGroup].index = 0 })
	l.must(l.drop(l.pair[founder]))
	l.with(func() { l.promised.nodes[founder].dropped = true })
}

type step struct {
	name string
	// binding steps acknowledge something, and so must sync.
	binding bool
	do      func()
}

func (l *life) steps() []step {
	return []step{
		{"first open", true, func() { l.open(founder, l.disks[founder]) }},
		{"founding", true, func() { l.belong(founder, l.pair[founder].Bootstrap("lab", labShards, []byte("directory"))) }},
		{"labels", true, func() { l.label(1); l.label(2) }},
		{"commits", true, func() { l.commit(4) }},
		{"truncation", true, l.truncate},
		{"a cut", true, l.takeCut},
		{"a flush", false, func() { l.must(l.pair[founder].dir.DB.Flush()); l.commit(1) }},
		{"joining", true, func() { l.open(joiner, l.disks[joiner]); l.belong(joiner, l.pair[joiner].Join("lab", labShards)) }},
		{"a first snapshot", true, func() { l.seat(founder, joiner) }},
		{"commits on two nodes", true, func() { l.commit(4) }},
		{"falling behind", true, func() { l.place(l.pair[founder]); l.commit(20) }},
		{"a snapshot over a log", true, func() { l.seat(founder, joiner) }},
		{"an election", true, func() { l.place(l.pair[joiner], l.pair[founder]) }},
		{"recovery", false, func() { l.commit(2); l.open(founder, l.stop(l.pair[founder])); l.commit(1) }},
		{"leaving", false, func() { l.place(l.pair[joiner]) }},
		{"a drop", true, l.dropFounder},
		{"a return", true, func() {
			l.with(func() { l.promised.nodes[founder].dropped = false })
			l.seat(joiner, founder)
		}},
	}
}

// recoverFrom checks each node alone, and then that the two carry on together.
func recoverFrom(l *lab, b blackout) {
	for i, disk := range b.disks {
		promised := b.nodes[i]
		if label, err := ReadLabel(disk, labDir); err != nil || label.Version < promised.label.Version {
			l.t.Fatalf("node %d wrote the label %v, and has %v: %v", i, promised.label, label, err)
		}
		n := l.start(disk)
		l.isolate(n, true)
		l.wantKept(n, promised)
	}
	first, second := l.nodes[founder], l.nodes[joiner]
	if cluster, _ := first.Cluster(); cluster == "" {
		l.must(first.Bootstrap("lab", labShards, []byte("directory")))
	}
	if cluster, _ := second.Cluster(); cluster == "" {
		l.must(second.Join("lab", labShards))
	}
	l.isolate(first, false)
	l.isolate(second, false)

	leader, lead := l.leader(tableGroup)
	held := l.wantWhole(leader)
	if held < b.commits || held > b.commits+1 || lead.Cut() < b.cut {
		l.t.Fatalf("%d commits and cut %d were acknowledged; it holds %d and cut %d", b.commits, b.cut, held, lead.Cut())
	}
	l.must(lead.Commit(table, nthChange(held)))
	l.place(leader, l.nodes[1-slices.Index(l.nodes, leader)])
	for _, n := range l.nodes {
		l.until("a replica to catch up", func() bool { return l.load(n).Seq == held+1 })
		l.wantWhole(n)
		if directory, err := n.Load(Directory); err != nil || string(directory.Snapshot) != "directory" {
			l.t.Fatalf("the directory is %q: %v", directory.Snapshot, err)
		}
	}
}

func (l *lab) wantKept(n *node, promised nodePromises) {
	synctest.Wait() // A sole voter applies its log at once.
	l.wantWhole(n)
	if cluster, _ := n.Cluster(); promised.id != 0 && n.Node() != promised.id || promised.joined && cluster == "" {
		l.t.Fatalf("node %v came back as %v, of cluster %q", promised.id, n.Node(), cluster)
	}
	if keys := l.keysOfGroup(n); keys > 0 && (promised.dropped || !n.HasReplica(tableGroup)) {
		l.t.Fatalf("a replica that is gone has %d keys", keys)
	}
	if staged, err := n.disk.List(labDir + "incoming"); err != nil || len(staged) > 0 {
		l.t.Fatalf("the snapshots %v are left over: %v", staged, err)
	}
	for g, said := range promised.groups {
		log, _, err := raftlog.Load(n.dir.DB, Group(g))
		l.must(err)
		hard := log.Hard
		last, _ := log.LastIndex()
		if last < said.index || hard.GetTerm() < said.term || hard.GetTerm() == said.term && said.vote != 0 && hard.GetVote() != said.vote {
			l.t.Fatalf("in group %d it had said %+v, and has term %d, vote %d and index %d", g, said, hard.GetTerm(), hard.GetVote(), last)
		}
	}
}

func TestPowerLoss(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := &life{lab: &lab{t: t}, grid: newGrid()}
		defer l.stopAll()
		// A step that synced nothing would leave the disks of the step before.
		var unsynced []blackout
		before := l.run("nothing", func() {})
		for _, step := range l.steps() {
			end := l.run(step.name, step.do)
			if step.binding {
				unsynced = append(unsynced, blackout{when: step.name, disks: before.disks, promises: end.promises})
			}
			before = end
		}
		l.stopAll()
		l.examineAll(t, recoverFrom)
		for _, b := range unsynced {
			if b.examine(t, recoverFrom) == nil {
				t.Errorf("%s would pass with no sync", b.when)
			}
		}
	})
}

// Few blackouts fall just after Pebble names a new manifest, so that is tried apart.
func TestPowerLossAtANewManifest(t *testing.T) {
	g := newGrid()
	store, err := Open(on(intercept(g.disks[0], func(errorfs.Op) error {
		g.with(func() {
			names, _ := g.disks[0].List(labDir + "pebble")
			named := slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(name, "marker.manifest") })
			for named && len(g.blackouts) < 16 {
				g.blackouts = append(g.blackouts, g.fail("at the marker", 50))
			}
		})
		return nil
	})))
	if err != nil || store.Close() != nil || len(g.blackouts) == 0 {
		t.Fatalf("it opened with %d blackouts: %v", len(g.blackouts), err)
	}
	g.examineAll(t, func(l *lab, b blackout) { l.start(b.disks[0]) })
}

func TestPowerLossInARestore(t *testing.T) {
	const commits = 12
	inLab(t, 1, func(t *testing.T, source *lab) {
		(&life{lab: source, grid: newGrid()}).commit(commits)
		source.makeFirstCut()
		archive := source.archive(1)
		source.stopAll()
		restore := func(disk vfs.FS) error {
			_, err := Restore(on(disk), bytes.NewReader(archive), 0, newCluster)
			return err
		}
		g, unfinished := newGrid(), 0
		g.run("a restore", func() {
			source.must(restore(g.watch(g.disks[0])))
			g.with(func() { g.promised.commits = commits })
		})
		g.examineAll(t, func(l *lab, b blackout) {
			disk := b.disks[0]
			switch err := datadir.CheckFormat(disk, labDir); {
			case err == nil:
			case b.commits > 0:
				l.t.Fatalf("the restore had finished: %v", err)
			case errors.Is(err, datadir.ErrBlank):
				l.must(restore(disk))
			case strings.Contains(err.Error(), "restore again"):
				unfinished++
				return
			default:
				l.t.Fatal(err)
			}
			label, err := ReadLabel(disk, labDir)
			l.must(err)
			l.start(disk)
			n, lead := l.leader(tableGroup)
			directory, err := n.Load(Directory)
			if held := l.wantWhole(n); err != nil || held != commits || label.Cluster != "restored" || string(directory.Snapshot) != "new directory" {
				l.t.Fatalf("it opened with %d commits, the label %v and the directory %q: %v", held, label, directory.Snapshot, err)
			}
			l.must(lead.Commit(table, nthChange(commits)))
		})
		if unfinished == 0 {
			t.Error("no blackout fell within the restore")
		}
	})
}
