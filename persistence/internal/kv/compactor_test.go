package kv

import (
	"errors"
	"log/slog"
	"testing"
	"testing/synctest"
	"time"

	"github.com/cockroachdb/pebble/v2/vfs"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestCompactionsWaitAfterOpeningUnlessWritesWould(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		options := Options{FS: vfs.NewMem(), Log: slog.New(slog.DiscardHandler)}
		db, err := Open("/db", options)
		must(t, err)
		defer func() { must(t, db.Close()) }()
		// Each opening leaves a file that overlaps the others.
		restart := func() {
			b := db.Batch()
			b.Set([]byte("key"), []byte("value"))
			must(t, errors.Join(b.CommitSync(), db.Close()))
			db, err = Open("/db", options)
			must(t, err)
		}
		compactions := func() int64 {
			synctest.Wait()
			return db.Metrics().Compact.Count
		}
		for range 6 {
			restart()
		}
		if count := compactions(); count != 0 {
			t.Errorf("%d compactions ran at the start", count)
		}
		if time.Sleep(compactionDelay); compactions() == 0 {
			t.Error("no compaction ran after the delay")
		}
		for range 30 {
			began := time.Now()
			if restart(); time.Since(began) >= compactionDelay/2 {
				t.Fatalf("a commit waited %v", time.Since(began))
			}
		}
	})
}
