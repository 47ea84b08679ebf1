//go:build unix

package e2e

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

var newFixture = flag.String("write-fixture", "", "have TestFixtures first write testdata/stored/`name` with this build")

const fixtures = "testdata/stored"

// TestFixtures opens a data directory, and restores an archive, from each
// release that has left them.
func TestFixtures(t *testing.T) {
	t.Parallel()
	if *newFixture != "" {
		writeFixture(t, filepath.Join(fixtures, *newFixture))
	}
	releases, err := os.ReadDir(fixtures)
	if check(t, err); len(releases) == 0 {
		t.Fatal("there is no fixture")
	}
	for _, release := range releases {
		dir, err := filepath.Abs(filepath.Join(fixtures, release.Name()))
		check(t, err)
		text, err := os.ReadFile(filepath.Join(dir, "world.json"))
		check(t, err)
		var w world
		check(t, json.Unmarshal(text, &w))
		t.Run(release.Name()+"/directory", func(t *testing.T) {
			w.find(t, startOn(t, 1, func(data string) { check(t, os.CopyFS(data, os.DirFS(filepath.Join(dir, "data")))) }))
		})
		t.Run(release.Name()+"/archive", func(t *testing.T) { w.find(t, restored(t, 1, filepath.Join(dir, "archive"))) })
	}
}

func writeFixture(t *testing.T, dir string) {
	// The directory remembers this address, at which nothing can ever listen.
	c := newCluster(t, 1, slices.Concat(worldFlags, []string{"--advertise", "127.0.0.1:0"})...)
	n := c.Nodes()[0]
	// A restart moves what there is into tables, so that Pebble has those and a log.
	check(t, n.Stop())
	c.mend(t)
	w := populate(t, n)
	dir, err := filepath.Abs(dir)
	check(t, err)
	check(t, os.RemoveAll(dir))
	check(t, os.MkdirAll(dir, 0o755))
	t.Log(succeeds(t, "backup", "--admin", n.Admin, filepath.Join(dir, "archive")))
	check(t, n.Stop())
	check(t, os.CopyFS(filepath.Join(dir, "data"), os.DirFS(n.Dir())))
	text, err := json.MarshalIndent(w, "", "  ")
	check(t, err)
	check(t, os.WriteFile(filepath.Join(dir, "world.json"), append(text, '\n'), 0o644))
}
