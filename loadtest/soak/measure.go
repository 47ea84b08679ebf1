package soak

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/rookery/loadtest/local"
)

// moment is a time into play, with the games that were live and finished by then.
type moment struct {
	Seconds  float64 `json:"seconds"`
	Live     int64   `json:"live"`
	Finished int64   `json:"finished"`
}

// sample is what one node held at a moment. Sizes are in bytes.
type sample struct {
	moment
	Node string `json:"node"`
	// Storage is Pebble's memtables and cache, and Heap all else that survived
	// a collection.
	Heap       float64 `json:"heap"`
	Storage    float64 `json:"storage"`
	Resident   float64 `json:"resident"`
	Goroutines float64 `json:"goroutines"`
	Actors     float64 `json:"actors"`
	// Tables is Pebble's sorted files, where finished games end up, and Scratch
	// the rest of the data directory.
	Tables  float64 `json:"tables"`
	Scratch float64 `json:"scratch"`
}

// restart is what a killed node took from its start until it was ready.
type restart struct {
	moment
	Wall float64 `json:"wall_ms"`
	CPU  float64 `json:"cpu_ms"`
}

func (s *Scenario) sample(ctx context.Context, nodes []*local.Node) error {
	for _, n := range nodes {
		now := sample{moment: s.now(), Node: n.Name}
		if err := errors.Join(now.readMemory(ctx, n), now.readDisk(n.Dir())); err != nil {
			return fmt.Errorf("measuring %s: %w", n.Name, err)
		}
		s.record.samples = append(s.record.samples, now)
	}
	return nil
}

func (s *sample) readMemory(ctx context.Context, n *local.Node) error {
	// The profile forces a collection, and gives the heap as that left it.
	if err := scrape(ctx, n, "/debug/pprof/heap?gc=1&debug=1", map[string]*float64{"# HeapAlloc ": &s.Heap}); err != nil {
		return err
	}
	err := scrape(ctx, n, "/metrics", map[string]*float64{
		"rookery_storage_memory_bytes ":  &s.Storage,
		"process_resident_memory_bytes ": &s.Resident,
		"go_goroutines ":                 &s.Goroutines,
		"rookery_actors{":                &s.Actors,
	})
	if storageOnHeap() {
		s.Heap -= s.Storage
	}
	return err
}

// storageOnHeap reports whether this program, which the nodes run too, was
// built without cgo. With it, Pebble takes its memory from C.
func storageOnHeap() bool {
	info, ok := debug.ReadBuildInfo()
	return !ok || !slices.Contains(info.Settings, debug.BuildSetting{Key: "CGO_ENABLED", Value: "1"})
}

func (s *sample) readDisk(dir string) error {
	return filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		var info fs.FileInfo
		if err == nil {
			info, err = entry.Info()
		}
		switch {
		case errors.Is(err, fs.ErrNotExist): // A compaction has just removed it.
		case err != nil:
			return err
		case filepath.Ext(path) == ".sst":
			s.Tables += float64(info.Size())
		default:
			s.Scratch += float64(info.Size())
		}
		return nil
	})
}

func (s *Scenario) restart(ctx context.Context, n *local.Node) error {
	s.run.Mark("restarting %s", n.Name)
	n.Kill()
	took, began := restart{moment: s.now()}, time.Now()
	err := n.Start()
	if err == nil {
		err = s.run.Cluster().Ready(ctx)
	}
	took.Wall = float64(time.Since(began).Milliseconds())
	var seconds float64
	if err == nil {
		err = scrape(ctx, n, "/metrics", map[string]*float64{"process_cpu_seconds_total ": &seconds})
	}
	if err != nil {
		return fmt.Errorf("restarting %s: %w", n.Name, err)
	}
	took.CPU = float64(int(seconds*1000 + 0.5))
	s.record.restarts = append(s.record.restarts, took)
	return nil
}

// scrape reads figures from a page of the admin listener, by how their lines start.
func scrape(ctx context.Context, n *local.Node, path string, into map[string]*float64) error {
	page, err := n.Get(ctx, path)
	if err != nil {
		return err
	}
	for start, figure := range into {
		if *figure, err = total(page, start); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	return nil
}

// total adds up the numbers that end the lines with this start.
func total(page, start string) (sum float64, err error) {
	err = fmt.Errorf("no line starts with %q", start)
	for line := range strings.Lines(page) {
		if strings.HasPrefix(line, start) {
			var value float64
			if value, err = strconv.ParseFloat(strings.TrimSpace(line[strings.LastIndexByte(line, ' '):]), 64); err != nil {
				return 0, err
			}
			sum += value
		}
	}
	return sum, err
}
