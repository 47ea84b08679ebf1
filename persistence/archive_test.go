package persistence

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cockroachdb/pebble/v2/vfs"

	"example.com/rookery/persistence/internal/actorkv"
	"example.com/rookery/persistence/internal/keys"
	"example.com/rookery/persistence/internal/stored"
)

// labDir has parents that do not exist yet, and ends as a shell would complete it.
const labDir = "/srv/rookery/data/"

func on(disk vfs.FS) Options {
	return Options{Dir: labDir, FS: disk, Log: slog.New(slog.DiscardHandler), MemTableBytes: 256 << 10, CacheBytes: 1 << 20}
}

func newCluster(Contents, int, NodeID) (Label, []byte, error) {
	return Label{Cluster: "restored", Version: 1}, []byte("new directory"), nil
}

func (l *lab) makeFirstCut() {
	for g := range Group(labShards + 1) {
		_, lead := l.leader(g)
		l.must(errors.Join(lead.MakeCut(1), lead.HoldCut(1)))
	}
}

func (l *lab) archive(cut uint64) []byte {
	var out bytes.Buffer
	l.must(WriteArchive(&out, Manifest{Cluster: "lab", Shards: labShards}, func(g Group, from []byte) (page, next []byte, err error) {
		_, lead := l.leader(g)
		err = lead.ReadCut(cut, func(r Reader) (err error) {
			page, next, err = r.Page(g, from)
			return err
		})
		return page, next, err
	}))
	return out.Bytes()
}

// replace stops every node, and starts one from an archive.
func (l *lab) replace(archive []byte) *node {
	l.stopAll()
	disk := vfs.NewCrashableMem()
	_, err := Restore(on(disk), bytes.NewReader(archive), 0, newCluster)
	l.must(err)
	return l.start(disk.CrashClone(vfs.CrashCloneCfg{}))
}

func TestRestoreHoldsTheCut(t *testing.T) {
	inLab(t, 3, func(t *testing.T, l *lab) {
		l.append(3)
		time.Sleep(time.Minute)
		first, lead := l.leader(tableGroup)
		// Many pages, and one of a single row.
		rows := []Row{{Key: []byte("large"), Value: make([]byte, 2*actorkv.PageBytes)}}
		for i := range 20 {
			rows = append(rows, Row{Key: fmt.Appendf(nil, "row%02d", i), Value: bytes.Repeat([]byte{byte(i)}, actorkv.PageBytes/7)})
		}
		shardTime := lead.Now()
		l.must(lead.Commit(table, Change{Seq: 3, Event: []byte("3"), Rows: rows, Wake: WakeAlways}))
		want := l.load(first)
		l.makeFirstCut()
		l.append(2)
		for later := range uint64(3 * actorkv.CheckpointsKept) {
			l.must(lead.MakeCut(2 + later))
		}
		time.Sleep(CutTTL * 3 / 4)
		l.makeFirstCut()
		time.Sleep(CutTTL * 3 / 4)
		l.stop(first)
		archive := l.archive(1)

		n := l.replace(archive)
		_, after := l.leader(tableGroup)
		if after.Term() <= lead.Term() || after.Now() < shardTime || after.Now() > shardTime+2*time.Second {
			t.Errorf("term %d at %v became term %d at %v", lead.Term(), shardTime, after.Term(), after.Now())
		}
		var found []Row
		var due []Actor
		l.must(n.Rows(table, Range{}, func(key, value []byte) bool {
			found = append(found, Row{Key: bytes.Clone(key), Value: bytes.Clone(value)})
			return true
		}))
		l.must(n.Due(tableGroup, WakeAlways, time.Now(), func(a Actor) bool { due = append(due, a); return true }))
		if got := l.load(n); !reflect.DeepEqual(got, want) || !reflect.DeepEqual(found, rows) || !slices.Equal(due, []Actor{table}) {
			t.Errorf("the table is %+v with %d rows, and %v are due", got, len(found), due)
		}
		directory, err := n.Load(Directory)
		if cluster, shards := n.Cluster(); err != nil || string(directory.Snapshot) != "new directory" || cluster != "restored" || shards != labShards {
			t.Errorf("it is cluster %s of %d shards, with the directory %q: %v", cluster, shards, directory.Snapshot, err)
		}
		l.append(1)
		l.wantEvents(n, 5)
	})
}

func TestASplitShardTakesItsParentsClockAndItsOwnTimers(t *testing.T) {
	const shards = 3 * labShards // Their runs of slots are not all of one length.
	inLab(t, 1, func(t *testing.T, l *lab) {
		clocks, terms, want := map[Group]time.Duration{}, map[Group]uint64{}, map[Group][]Actor{}
		for parent := Group(1); parent <= labShards; parent++ {
			time.Sleep(time.Minute)
			_, lead := l.leader(parent)
			for i := range 60 {
				if id := (Actor{Kind: "table", Name: fmt.Sprintf("%02d", i)}); GroupOf(id, labShards) == parent {
					l.must(lead.Commit(id, Change{Event: []byte(id.Name), Wake: WakeAlways}))
					want[GroupOf(id, shards)] = append(want[GroupOf(id, shards)], id)
				}
			}
			l.must(errors.Join(lead.MakeCut(1), lead.HoldCut(1)))
			clocks[parent], terms[parent] = lead.Now(), lead.Term()
		}
		l.makeFirstCut()
		archive, disk := l.archive(1), vfs.NewCrashableMem()
		l.stopAll()
		for _, wrong := range []int{-labShards, 1, labShards + 1, MaxShards + labShards} {
			_, err := Restore(on(disk), bytes.NewReader(archive), wrong, newCluster)
			if written, _ := disk.List("/"); err == nil || !strings.Contains(err.Error(), "a multiple of 2") || len(written) > 0 {
				t.Errorf("%d shards gave %v, and wrote %v", wrong, err, written)
			}
		}
		_, err := Restore(on(disk), bytes.NewReader(archive), shards, newCluster)
		l.must(err)
		n := l.start(disk)
		for g := Group(1); g <= shards; g++ {
			_, lead := l.leader(g)
			parent := GroupOf(want[g][0], labShards)
			if ahead := lead.Now() - clocks[parent]; ahead < 0 || ahead > 5*time.Second || lead.Term() <= terms[parent] {
				t.Errorf("shard %d is in term %d at %v, and its parent was in %d at %v", g, lead.Term(), lead.Now(), terms[parent], clocks[parent])
			}
			var due []Actor
			l.must(n.Due(g, WakeAlways, time.Now(), func(a Actor) bool { due = append(due, a); return true }))
			if !slices.Equal(due, want[g]) {
				t.Errorf("shard %d would wake %v, want %v", g, due, want[g])
			}
			for _, id := range want[g] {
				l.must(lead.Commit(id, Change{Seq: 1, Event: []byte("next")}))
			}
		}
	})
}

func TestAHeldCutExpires(t *testing.T) {
	inLab(t, 1, func(t *testing.T, l *lab) {
		l.makeFirstCut()
		time.Sleep(CutTTL + time.Second)
		_, lead := l.leader(tableGroup)
		if err := lead.ReadCut(1, nil); !errors.Is(err, ErrNoCheckpoint) {
			t.Errorf("an abandoned cut gave %v", err)
		}
	})
}

func TestSalvageTakesTheLongestLog(t *testing.T) {
	inLab(t, 3, func(t *testing.T, l *lab) {
		l.append(2)
		l.awaitEvents(l.nodes[2], 2)
		behind := l.stop(l.nodes[2])
		l.append(3)
		// After a loss of power its last commit is in its log, but not in its state.
		follower := l.stop(l.nodes[1])
		for want, disks := range map[int][]Options{2: {on(behind)}, 5: {on(behind), on(follower)}} {
			var archive bytes.Buffer
			l.must(Salvage(&archive, "test", disks...))
			if contents, err := Verify(bytes.NewReader(archive.Bytes())); err != nil || !contents.Salvaged {
				t.Fatalf("the archive is %+v: %v", contents, err)
			}
			l.wantEvents(l.replace(archive.Bytes()), want)
		}

		bare := l.start(vfs.NewCrashableMem())
		l.must(bare.Join("lab", labShards))
		if err := Salvage(io.Discard, "test", on(l.stop(bare))); err == nil || !strings.Contains(err.Error(), "no replica of shards [0 1 2]") {
			t.Errorf("a node with no replicas gave %v", err)
		}
		if err := Salvage(io.Discard, "test", on(behind), on(l.stop(l.nodes[0]))); err == nil || !strings.Contains(err.Error(), "different clusters") {
			t.Errorf("two clusters' nodes gave %v", err)
		}
	})
}

// smallPages are those of a cluster of one shard and one table.
func smallPages() (directory, shard *stored.Page) {
	applied := stored.Encode(&stored.Applied{Index: 1, Term: 1})
	return &stored.Page{Entries: []*stored.Entry{
			{Key: keys.Applied(0), Value: applied}, {Key: keys.Of(Directory).Snapshot(), Value: []byte("directory")},
		}}, &stored.Page{Group: 1, Entries: []*stored.Entry{
			{Key: keys.Applied(1), Value: applied}, {Key: keys.Of(table).Head(), Value: stored.Encode(&stored.Head{Seq: 1})},
		}}
}

// sealed gives any two pages the right checksums.
func sealed(pages ...[]byte) []byte {
	var out bytes.Buffer
	_ = WriteArchive(&out, Manifest{Cluster: "lab", Shards: 1}, func(g Group, _ []byte) ([]byte, []byte, error) { return pages[g], nil, nil })
	return out.Bytes()
}

func smallArchive() []byte {
	directory, shard := smallPages()
	return sealed(stored.Encode(directory), stored.Encode(shard))
}

func TestAnyDamageIsRefusedBeforeWriting(t *testing.T) {
	whole := smallArchive()
	if contents, err := Verify(bytes.NewReader(whole)); err != nil || contents.Actors["table"] != 1 || contents.Bytes != int64(len(whole)) {
		t.Fatalf("the whole archive is %+v: %v", contents, err)
	}
	refused := func(what string, archive []byte, reason string) {
		t.Helper()
		disk := vfs.NewMem()
		_, err := Restore(on(disk), bytes.NewReader(archive), 0, newCluster)
		if written, _ := disk.List("/"); err == nil || !strings.Contains(err.Error(), reason) || len(written) > 0 {
			t.Fatalf("%s gave %v, and wrote %v", what, err, written)
		}
	}
	for at := range whole {
		refused(fmt.Sprint("truncation at ", at), whole[:at], "archive")
		flipped := bytes.Clone(whole)
		flipped[at] ^= 1 << (at % 8)
		refused(fmt.Sprint("a flipped bit at ", at), flipped, "archive")
	}
	refused("a byte more", append(bytes.Clone(whole), 0), "past its end")
	refused("a later layout", bytes.Replace(whole, []byte("archive 1"), []byte("archive 2"), 1), "layout 2")

	directory, shard := smallPages()
	refused("shards out of order", sealed(stored.Encode(shard), stored.Encode(directory)), "follows")
	shard.Entries[1].Key = keys.Identity()
	refused("a key of the node's own", sealed(stored.Encode(directory), stored.Encode(shard)), "out of place")
}

// FuzzArchive reads its input as an archive, and as a page in one that is
// otherwise sound, since checksums would keep most inputs from the parser.
func FuzzArchive(f *testing.F) {
	directory, shard := smallPages()
	f.Add(smallArchive())
	f.Add(stored.Encode(shard))
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, archive := range [][]byte{data, sealed(stored.Encode(directory), data)} {
			contents, err := Verify(bytes.NewReader(archive))
			if err != nil {
				continue
			}
			if contents.Bytes != int64(len(archive)) {
				t.Fatalf("it took %d bytes of %d for the whole", contents.Bytes, len(archive))
			}
			if _, err := Restore(on(vfs.NewMem()), bytes.NewReader(archive), 0, newCluster); err != nil {
				t.Fatalf("a verified archive was not restored: %v", err)
			}
		}
	})
}
