package soak

import (
	"fmt"
	"math"
	"slices"

	"example.com/rookery/loadtest"
)

const (
	kib = 1 << 10
	mib = 1 << 20
	// A memtable counts in full when it is made, and becomes resident as it fills.
	memtable = 32 * mib

	// With fewer games from the middle to the end, a leak would hide in the noise.
	fewestGames = 1000
	// A shorter run is still filling up in its middle third, since a finished
	// game stays in memory for over a minute.
	fewestSeconds = 600
	// drift is how far the rate of games may change before the thirds cannot be compared.
	drift = 0.15
)

// record is all that a run measured.
type record struct {
	seconds  float64
	samples  []sample
	restarts []restart
}

// The thirds of a run. The first fills logs and caches, so growth is what the
// last has over the middle.
const (
	early = iota
	middle
	late
)

// thirds holds a figure for each third of a run.
type thirds [3]float64

func (t thirds) growth() float64 { return t[late] - t[middle] }

func (m moment) when() moment { return m }

// byThird sums up one figure of a series in each third. A third with none has 0.
func byThird[T interface{ when() moment }](series []T, seconds float64, of func(T) float64, sum func([]float64) float64) (t thirds) {
	var parts [3][]float64
	for _, item := range series {
		third := min(int(3*item.when().Seconds/seconds), late)
		parts[third] = append(parts[third], of(item))
	}
	for third, values := range parts {
		if len(values) > 0 {
			t[third] = math.Round(sum(values))
		}
	}
	return t
}

func median(values []float64) float64 {
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}

// usage is one node's medians.
type usage struct {
	node                                     string
	finished, heap, storage, resident        thirds
	goroutines, actors, scratch, diskPerGame thirds
}

func (r *record) usages() (all []usage) {
	for _, first := range r.samples {
		if slices.ContainsFunc(all, func(u usage) bool { return u.node == first.Node }) {
			break
		}
		own := slices.DeleteFunc(slices.Clone(r.samples), func(s sample) bool { return s.Node != first.Node })
		of := func(figure func(sample) float64) thirds { return byThird(own, r.seconds, figure, median) }
		all = append(all, usage{
			node:        first.Node,
			finished:    of(func(s sample) float64 { return float64(s.Finished) }),
			heap:        of(func(s sample) float64 { return s.Heap }),
			storage:     of(func(s sample) float64 { return s.Storage }),
			resident:    of(func(s sample) float64 { return s.Resident }),
			goroutines:  of(func(s sample) float64 { return s.Goroutines }),
			actors:      of(func(s sample) float64 { return s.Actors }),
			scratch:     of(func(s sample) float64 { return s.Scratch }),
			diskPerGame: of(func(s sample) float64 { return s.Tables / float64(max(1, flushed(own, s))) }),
		})
	}
	return all
}

// flushed is how many games had finished when a node's tables took the size
// that they have in a sample. Those since are still in a memtable.
func flushed(own []sample, s sample) int64 {
	return own[slices.IndexFunc(own, func(first sample) bool { return first.Tables == s.Tables })].Finished
}

// restartTimes takes the best wall time of each third, as a busy machine only adds to it.
func (r *record) restartTimes() (wall, cpu thirds) {
	return byThird(r.restarts, r.seconds, func(r restart) float64 { return r.Wall }, slices.Min),
		byThird(r.restarts, r.seconds, func(r restart) float64 { return r.CPU }, median)
}

// judge returns what grew, or else why the run cannot tell.
func (r *record) judge() (faults []error) {
	usages := r.usages()
	wall, cpu := r.restartTimes()
	if err := r.enough(usages, wall); err != nil {
		return []error{fmt.Errorf("the run proves too little: %w", err)}
	}
	check := func(what string, t thirds, limit float64) {
		if t[late] > limit {
			faults = append(faults, fmt.Errorf("%s went %.0f by thirds, and may reach %.0f", what, t, limit))
		}
	}
	for _, u := range usages {
		// A block in the cache takes more than its size: the allocator rounds it
		// up, and the collector leaves as much room again.
		filled := max(0, u.storage.growth())
		check(u.node+": the heap outside Pebble", u.heap, 1.1*u.heap[middle]+filled/4)
		check(u.node+": resident memory", u.resident, 1.1*u.resident[middle]+2*filled+memtable)
		check(u.node+": goroutines", u.goroutines, 1.1*u.goroutines[middle]+10)
		check(u.node+": actors in memory", u.actors, 1.25*u.actors[middle])
		check(u.node+": disk for each finished game", u.diskPerGame, min(1.25*u.diskPerGame[middle], 8*kib))
		// These fill up to bounds that the store sets, and may take hours to.
		check(u.node+": Pebble's memory", u.storage, 192*mib)
		check(u.node+": disk outside Pebble's tables", u.scratch, 160*mib)
	}
	check("a restart's CPU time", cpu, 1.5*cpu[early]+50)
	check("a restart's wall time", wall, 2*wall[early]+500)
	return faults
}

func (r *record) enough(usages []usage, restart thirds) error {
	if r.seconds < fewestSeconds {
		return fmt.Errorf("--duration must be at least %d minutes", fewestSeconds/60)
	}
	if len(usages) == 0 || slices.Contains(restart[:], 0) {
		return fmt.Errorf("it has %d samples and %d restarts, and needs both in each third", len(r.samples), len(r.restarts))
	}
	games := usages[0].finished
	before, after := games[middle]-games[early], games.growth()
	if after < fewestGames {
		return fmt.Errorf("%.0f games finished in a third of it, and %d must", after, fewestGames)
	}
	if math.Abs(after-before) > drift*before {
		return fmt.Errorf("the load was not steady, with %.0f games in one third and %.0f in the next", before, after)
	}
	return nil
}

func (r *record) figures() (figures []loadtest.Figure) {
	add := func(name string, value any) { figures = append(figures, loadtest.Figure{Name: name, Value: value}) }
	whole := func(t thirds) [3]int64 { return [3]int64{int64(t[early]), int64(t[middle]), int64(t[late])} }
	add("live_games", whole(byThird(r.samples, r.seconds, func(s sample) float64 { return float64(s.Live) }, median)))
	add("finished_games", whole(byThird(r.samples, r.seconds, func(s sample) float64 { return float64(s.Finished) }, median)))
	for _, u := range r.usages() {
		add(u.node+"_heap_bytes", whole(u.heap))
		add(u.node+"_storage_bytes", whole(u.storage))
		add(u.node+"_resident_bytes", whole(u.resident))
		add(u.node+"_goroutines", whole(u.goroutines))
		add(u.node+"_actors", whole(u.actors))
		add(u.node+"_scratch_disk_bytes", whole(u.scratch))
		add(u.node+"_disk_bytes_per_finished_game", whole(u.diskPerGame))
	}
	wall, cpu := r.restartTimes()
	add("restart_wall_ms", whole(wall))
	add("restart_cpu_ms", whole(cpu))
	add("restarts", series[restart](r.restarts))
	add("samples", series[sample](r.samples))
	return figures
}

// series is given in full in JSON, and only counted in text.
type series[T any] []T

func (s series[T]) String() string { return fmt.Sprint(len(s)) }
