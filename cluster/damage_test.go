package cluster

import (
	"errors"
	"io"
	"path"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cockroachdb/pebble/v2/vfs"

	"example.com/rookery/persistence"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

// lastFile is the newest of the database's files with a name like the pattern.
func (m *member) lastFile(pattern string) string {
	dir := path.Join(m.Dir, "pebble")
	names, err := m.Disk.List(dir)
	must(m.t, err)
	return path.Join(dir, slices.Max(slices.DeleteFunc(names, func(name string) bool {
		matches, _ := path.Match(pattern, name)
		return !matches
	})))
}

// damage replaces a file. A running node that has it open goes on reading the old one.
func (m *member) damage(pattern string, change func([]byte) []byte) {
	name := m.lastFile(pattern)
	file, err := m.Disk.Open(name)
	must(m.t, err)
	data, err := io.ReadAll(file)
	must(m.t, errors.Join(err, file.Close()))
	file, err = m.Disk.Create(name, vfs.WriteCategoryUnspecified)
	must(m.t, err)
	_, err = file.Write(change(data))
	must(m.t, errors.Join(err, file.Close()))
}

func flip(data []byte) []byte { data[10] ^= 1; return data }
func cut(data []byte) []byte  { return data[:len(data)/2] }

// withTables has members that have both tables and a log.
func withTables(t *testing.T, count int, test func(*testing.T, []*member, *tally)) {
	withMembers(t, count, func(t *testing.T, all []*member) {
		kind := startTally(all)
		kind.play(all[0], 5)
		restart(all[count-1])
		kind.play(all[0], 5)
		test(t, all, kind)
	})
}

func TestADamagedNodeRebuildsItself(t *testing.T) {
	for name, damage := range map[string]func(*member){
		"a cut log":          func(m *member) { m.damage("*.log", cut) },
		"a flipped table":    func(m *member) { m.damage("*.sst", flip) },
		"a cut table":        func(m *member) { m.damage("*.sst", cut) },
		"a flipped manifest": func(m *member) { m.damage("MANIFEST-*", flip) },
		"no database at all": func(m *member) { must(m.t, m.Disk.RemoveAll(path.Join(m.Dir, "pebble"))) },
	} {
		t.Run(name, func(t *testing.T) {
			withTables(t, 3, func(t *testing.T, all []*member, kind *tally) {
				damaged := all[2]
				old := damaged.node.parts.View.ID()
				damaged.stop()
				damage(damaged)
				if damaged.start(); damaged.node.parts.View.ID() == old {
					damaged.rebuilds()
				}
				eventually(t, damaged.node.Ready)
				kind.play(damaged, 1)
				kind.wantAll(all...)
			})
		})
	}
}

func TestTheScrubFindsDamageThatNobodyReadsAndWaitsForTheOthers(t *testing.T) {
	withTables(t, 3, func(t *testing.T, all []*member, kind *tally) {
		damaged := all[2]
		time.Sleep(10 * time.Second) // past the first compaction
		all[1].stop()
		damaged.damage("*.sst", flip)
		damaged.isSeenAs(all[0], adminv1.Sickness_SICKNESS_DAMAGED)
		// The quorum needs it.
		if kind.playFor(damaged, 5*time.Second); damaged.node.Err() != nil {
			t.Fatal(damaged.node.Err())
		}
		all[1].start()
		damaged.rebuilds()
		kind.wantAll(all...)
	})
}

func TestADamagedNodeWithNobodyToRebuildFromSaysWhatToDo(t *testing.T) {
	for _, count := range []int{1, 3} {
		withTables(t, count, func(t *testing.T, all []*member, _ *tally) {
			damaged := all[count-1]
			all[0].stop()
			damaged.stop()
			damaged.damage("*.sst", cut)
			_, err := Start(damaged.Config)
			if !errors.Is(err, persistence.ErrDamaged) || !strings.Contains(err.Error(), "rookery restore") || !strings.Contains(err.Error(), path.Base(strings.TrimSuffix(damaged.lastFile("*.sst"), ".sst"))) {
				t.Errorf("starting gave %v", err)
			}
			t.Log(err)
		})
	}
}
