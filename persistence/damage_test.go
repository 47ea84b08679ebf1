package persistence

import (
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/cockroachdb/pebble/v2/vfs"
)

// Each of a store's files is flipped and cut at places all over it, and deleted.
// The store must say that it is damaged, or be whole, or have lost only its last
// commits and show that in its watermark, by which other nodes find it out.
func TestDamageToAnyFileIsFoundAndNeverGivesWrongData(t *testing.T) {
	const commits, places = 60, 9
	synctest.Test(t, func(t *testing.T) {
		l := &lab{t: t}
		defer l.stopAll()
		n := l.start(vfs.NewCrashableMem(), func(o *Options) { o.MemTableBytes = 64 << 10 })
		l.must(errors.Join(n.Bootstrap("lab", labShards, []byte("directory")), n.WriteLabel(Label{Cluster: "lab", Version: 1})))
		_, lead := l.leader(tableGroup)
		for seq := range uint64(commits) {
			l.must(lead.Commit(table, nthChange(seq)))
		}
		time.Sleep(time.Second)
		id, watermark, sound := n.Node(), n.Watermark(n.Node()), l.stop(n)

		check := func(disk vfs.FS) (lost bool, _ error) {
			options := on(disk)
			options.Paused = true
			s, err := Open(options)
			if err != nil {
				return false, err
			}
			defer s.Close()
			lost = s.Watermark(s.Node()) < watermark
			if err := s.Scrub(t.Context()); err != nil && !errors.Is(err, ErrClosed) {
				return false, err
			}
			s.Resume()
			if time.Sleep(time.Second); s.Err() != nil {
				return false, s.Err()
			}
			if have := l.wantWhole(&node{Store: s}); s.Node() != id || have < commits && !lost {
				return false, fmt.Errorf("it opened as node %s with %d commits", s.Node(), have)
			}
			return lost, nil
		}

		dir, found := path.Join(on(sound).Dir, "pebble"), map[string]int{}
		names, err := sound.List(dir)
		l.must(err)
		for _, name := range names {
			for how, damaged := range damagedCopies(t, sound, path.Join(dir, name), places) {
				if lost, err := check(damaged); lost || errors.Is(err, ErrDamaged) {
					found[strings.Trim(name, "0123456789.-")]++
				} else if err != nil {
					t.Errorf("%s %s: %v", name, how, err)
				}
			}
		}
		for _, kind := range []string{"sst", "log", "MANIFEST"} {
			if found[kind] == 0 {
				t.Errorf("no damage was found in any %s: %v", kind, found)
			}
		}
	})
}

func damagedCopies(t *testing.T, sound *vfs.MemFS, name string, places int) map[string]vfs.FS {
	must := (&lab{t: t}).must
	file, err := sound.Open(name)
	must(err)
	data, err := io.ReadAll(file)
	must(errors.Join(err, file.Close()))

	copies := map[string]vfs.FS{"deleted": sound.CrashClone(vfs.CrashCloneCfg{})}
	must(copies["deleted"].Remove(name))
	replace := func(how string, with []byte) {
		copies[how] = sound.CrashClone(vfs.CrashCloneCfg{})
		file, err := copies[how].Create(name, vfs.WriteCategoryUnspecified)
		must(err)
		_, err = file.Write(with)
		must(errors.Join(err, file.Close()))
	}
	for i := range min(places, len(data)) {
		at := i * (len(data) - 1) / (places - 1)
		flipped := slices.Clone(data)
		flipped[at] ^= 0x10
		replace(fmt.Sprint("flipped at ", at), flipped)
		replace(fmt.Sprint("cut at ", at), slices.Clone(data[:at]))
	}
	return copies
}
