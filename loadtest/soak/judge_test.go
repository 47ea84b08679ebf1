package soak

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"
)

// sound is half an hour of a cluster that leaks nothing. Its cache is still
// filling, its tables grow a flush at a time, and every figure is noisy.
func sound() *record {
	const seconds, rate, flush = 1800, 7, 2500
	r, chance := &record{seconds: seconds}, rand.New(rand.NewPCG(1, 1))
	about := func(figure float64) float64 { return figure * (0.9 + chance.Float64()/5) }
	for at := int64(5); at < seconds; at += 10 {
		now := moment{Seconds: float64(at), Live: 30, Finished: at * rate}
		storage := float64(64*mib + now.Finished*kib)
		for _, node := range []string{"node1", "node2"} {
			r.samples = append(r.samples, sample{
				moment: now, Node: node, Heap: about(20 * mib), Storage: storage, Resident: about(40*mib) + storage,
				Goroutines: about(120), Actors: about(400), Tables: float64(now.Finished / flush * flush * 2 * kib), Scratch: about(64 * mib),
			})
		}
		if at%150 == 75 {
			r.restarts = append(r.restarts, restart{moment: now, Wall: 500 + 3000*chance.Float64(), CPU: about(300)})
		}
	}
	return r
}

func TestJudge(t *testing.T) {
	leak := func(grow func(s *sample, games float64)) func(*record) {
		return func(r *record) {
			for i := range r.samples {
				if s := &r.samples[i]; s.Node == "node2" {
					grow(s, float64(s.Finished))
				}
			}
		}
	}
	slow := func(grow func(r *restart, games float64)) func(*record) {
		return func(r *record) {
			for i := range r.restarts {
				grow(&r.restarts[i], float64(r.restarts[i].Finished))
			}
		}
	}
	pace := func(games func(int64) int64) func(*record) {
		return func(r *record) {
			for i := range r.samples {
				r.samples[i].Finished = games(r.samples[i].Finished)
			}
		}
	}
	if faults := sound().judge(); len(faults) > 0 {
		t.Fatalf("a sound run failed: %v", faults)
	}
	for want, plant := range map[string]func(*record){
		"node2: the heap":        leak(func(s *sample, games float64) { s.Heap += 2 * kib * games }),
		"node2: resident memory": leak(func(s *sample, games float64) { s.Resident += 20 * kib * games }),
		"node2: goroutines":      leak(func(s *sample, games float64) { s.Goroutines += games / 100 }),
		"node2: actors":          leak(func(s *sample, games float64) { s.Actors += games / 10 }),
		"node2: disk for each":   leak(func(s *sample, _ float64) { s.Tables *= s.Tables / (16 * mib) }),
		"may reach 8192":         leak(func(s *sample, _ float64) { s.Tables *= 5 }),
		"node2: Pebble's memory": leak(func(s *sample, _ float64) { s.Storage *= 3 }),
		"node2: disk outside":    leak(func(s *sample, games float64) { s.Scratch += 13 * kib * games }),
		"CPU time":               slow(func(r *restart, games float64) { r.CPU += games / 25 }),
		"wall time":              slow(func(r *restart, games float64) { r.Wall += games }),
		"at least 10 minutes":    func(r *record) { r.seconds = 60 },
		"needs both":             func(r *record) { r.restarts = r.restarts[:8] },
		"and 1000 must":          pace(func(games int64) int64 { return games / 10 }),
		"not steady":             pace(func(games int64) int64 { return min(games, 8000) }),
	} {
		r := sound()
		plant(r)
		if faults := r.judge(); len(faults) != 1 || !strings.Contains(faults[0].Error(), want) {
			t.Errorf("want only %q, got %v", want, errors.Join(faults...))
		}
	}
}

func TestTotal(t *testing.T) {
	const page = "# HELP actors Actors.\nactors{kind=\"a b\"} 2\nactors{kind=\"c\"} 1.5e+03\n# HeapAlloc = 7\nodd x\n"
	for start, want := range map[string]float64{"actors{": 1502, "# HeapAlloc ": 7, "missing ": 0, "odd ": 0} {
		if got, err := total(page, start); got != want || (err == nil) != (want > 0) {
			t.Errorf("%q gave %v, %v; want %v", start, got, err, want)
		}
	}
}
