package main

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"example.com/rookery/cluster"
)

func TestAFolderKeepsTheNewestOfEachCluster(t *testing.T) {
	f := backupFolder{path: filepath.Join(t.TempDir(), "backups"), keep: 2}
	add := func(id string, day int, failure error) {
		t.Helper()
		b, err := f.add(func(io.Writer) (b cluster.Backup, _ error) {
			b.Cluster, b.Taken = id, time.Date(2030, 1, day, 0, 0, 0, 0, time.UTC)
			return b, failure
		})
		if err == nil {
			err = f.prune(b)
		}
		if !errors.Is(err, failure) {
			t.Fatal(err)
		}
	}
	holds := func(want ...string) {
		t.Helper()
		entries, err := os.ReadDir(f.path)
		var got []string
		for _, entry := range entries {
			got = append(got, entry.Name())
		}
		if err != nil || !slices.Equal(got, want) {
			t.Fatalf("the folder holds %q, want %q: %v", got, want, err)
		}
	}
	for day := 11; day <= 13; day++ {
		add("real", day, nil)
	}
	add("real", 14, io.ErrUnexpectedEOF)
	holds("rookery-real-20300112T000000Z.backup", "rookery-real-20300113T000000Z.backup")

	for name, age := range map[string]time.Duration{"rookery-real-before-upgrade.backup": 48 * time.Hour, "rookery.1.partial": 2 * draftLife, "rookery.2.partial": 0} {
		path, written := filepath.Join(f.path, name), time.Now().Add(-age)
		if err := errors.Join(os.WriteFile(path, nil, 0o600), os.Chtimes(path, written, written)); err != nil {
			t.Fatal(err)
		}
	}
	for day := 15; day <= 17; day++ {
		add("empty", day, nil)
	}
	add("real", 1, nil) // The clock has gone back.
	holds("rookery-empty-20300116T000000Z.backup", "rookery-empty-20300117T000000Z.backup",
		"rookery-real-20300101T000000Z.backup", "rookery-real-20300113T000000Z.backup", "rookery-real-before-upgrade.backup", "rookery.2.partial")
}
