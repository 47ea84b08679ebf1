// Package schedule draws the faults of a chaos run from a seed. It is pure.
package schedule

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"
)

const (
	// Lead is the time that play has to get going before the first fault.
	Lead = 2 * time.Second
	// Tail is the time after the last, to show that the cluster works.
	Tail = 2 * time.Second
	// wipeGap is the least time between wipes, for the replicas to be made again.
	wipeGap  = 12 * time.Second
	maxJoins = 2
	// maxWrites is about as many as it takes to open a store.
	maxWrites = 40
)

// Fault is one thing that goes wrong, and is put right.
type Fault struct {
	Kind    Kind
	At, For time.Duration
	// Nodes are those that it strikes, from 0, in the order that they were added.
	// It has none if it strikes all.
	Nodes []int
	// Amount is a Delay, the time of a sync on a SlowDisk, or the jump of a Clock.
	Amount time.Duration
	// Writes are how many a node makes before a PowerCut, and then again while it recovers.
	Writes []int
	// Files is the pattern of the names of those that Damage cuts.
	Files string
}

// What describes the fault without its times.
func (f Fault) What() string {
	words := []string{string(f.Kind)}
	for _, node := range f.Nodes {
		words = append(words, fmt.Sprint("node", node+1))
	}
	if f.Amount != 0 {
		words = append(words, "by", f.Amount.String())
	}
	if f.Files != "" {
		words = append(words, "in", f.Files)
	}
	if f.Writes != nil {
		words = append(words, fmt.Sprint("after writes ", f.Writes))
	}
	return strings.Join(words, " ")
}

func (f Fault) String() string {
	text := fmt.Sprintf("%5.1fs  %s", f.At.Seconds(), f.What())
	if f.For > 0 {
		text += fmt.Sprintf(" for %.1fs", f.For.Seconds())
	}
	return text
}

// Schedule is faults in the order of their starts. Those of one Lane follow
// each other, and overlap those of the others.
type Schedule []Fault

func (s Schedule) String() string {
	var text strings.Builder
	for _, f := range s {
		fmt.Fprintln(&text, f)
	}
	return text.String()
}

// Stretch returns the same faults, so many times as long and as far apart.
func (s Schedule) Stretch(times time.Duration) Schedule {
	s = slices.Clone(s)
	for i := range s {
		s[i].At, s[i].For = times*s[i].At, times*s[i].For
	}
	return s
}

// Draw returns the schedule of these kinds for a cluster of three or more. A Blackout suits any.
func Draw(seed uint64, nodes int, duration time.Duration, kinds []Kind) Schedule {
	d := drawing{random: rand.New(rand.NewPCG(seed, 0)), founders: nodes, alone: OnlyKills(kinds)}
	for _, lane := range Lanes {
		d.fill(lane, kinds, duration-Tail)
	}
	slices.SortStableFunc(d.faults, func(a, b Fault) int { return cmp.Compare(a.At, b.At) })
	return d.faults
}

// OnlyKills reports whether a run of these kinds is one to time kills. They
// then stand further apart, so that each has a stall of its own.
func OnlyKills(kinds []Kind) bool {
	return len(kinds) > 0 && !slices.ContainsFunc(kinds, func(k Kind) bool { return k != Kill })
}

type drawing struct {
	random   *rand.Rand
	founders int
	alone    bool
	faults   Schedule
}

// fill deals kinds and victims from shuffled decks, so a short run has them all.
func (d *drawing) fill(lane Lane, kinds []Kind, end time.Duration) {
	kinds = slices.DeleteFunc(slices.Concat(Named, onlySimulated), func(k Kind) bool { return k.Lane() != lane || !slices.Contains(kinds, k) })
	var deck, victims []int
	pace := paces[lane]
	if d.alone {
		pace = killPace
	} else if slices.ContainsFunc(kinds, func(k Kind) bool { return slices.Contains(Sicknesses, k) }) {
		pace = sickPace
	}
	for at := Lead + d.within(pace.first); len(kinds) > 0 && at+pace.lasts[0] <= end; {
		f := Fault{Kind: kinds[d.deal(&deck, len(kinds))], At: at, For: min(d.within(pace.lasts), end-at)}
		if !d.allows(f) {
			if !slices.ContainsFunc(kinds, func(k Kind) bool { return d.allows(Fault{Kind: k, At: at}) }) {
				at += pace.lasts[0]
			}
			continue
		}
		at += f.For + d.within(pace.gap)
		d.faults = append(d.faults, d.aim(f, &victims))
	}
}

func (d *drawing) allows(f Fault) bool {
	switch f.Kind {
	case Wipe:
		return !slices.ContainsFunc(d.faults, func(last Fault) bool { return last.Kind == Wipe && f.At-last.At < wipeGap })
	case Join, Replace:
		return d.size(f.At) < d.founders+maxJoins
	}
	return true
}

// size is the number of nodes before a time.
func (d *drawing) size(at time.Duration) int {
	size := d.founders
	for _, f := range d.faults {
		if (f.Kind == Join || f.Kind == Replace) && f.At < at {
			size++
		}
	}
	return size
}

func (d *drawing) aim(f Fault, victims *[]int) Fault {
	size := d.size(f.At)
	switch f.Kind {
	case Blackout, Freeze:
		return f
	case Join:
		f.Nodes, f.For = []int{size}, 0
		return f
	}
	first := d.deal(victims, size)
	second := (first + 1 + d.random.IntN(size-1)) % size
	f.Nodes = []int{first}
	switch f.Kind {
	case Link:
		f.Nodes = append(f.Nodes, second)
	case Partition:
		if size >= 5 && d.random.IntN(2) == 0 {
			f.Nodes = append(f.Nodes, second)
		}
	case Rollback:
		if d.random.IntN(4) > 0 {
			f.Nodes = append(f.Nodes, second)
		}
	case Damage:
		f.Files = databaseFiles[d.random.IntN(len(databaseFiles))]
	case SlowDisk:
		f.Amount = syncTimes[d.random.IntN(len(syncTimes))]
	case Delay:
		f.Amount = time.Duration(10+d.random.IntN(140)) * time.Millisecond
	case PowerCut:
		f.Writes = []int{d.random.IntN(maxWrites), d.random.IntN(2 * maxWrites)}
	case Clock:
		f.Amount = jumps[d.random.IntN(len(jumps))]
	}
	return f
}

// jumps stay under the two hours after which a waiting table rightly expires.
var jumps = []time.Duration{5 * time.Second, -5 * time.Second, time.Minute, -time.Minute, time.Hour, -time.Hour}

var databaseFiles = []string{"*.log", "*.sst", "MANIFEST-*"}

// The last of the syncTimes outlasts any fault, and so is a hang.
var syncTimes = []time.Duration{20 * ms, 100 * ms, 300 * ms, time.Second, time.Hour}

// deal takes the next of the numbers below size from a deck, which it refills.
func (d *drawing) deal(deck *[]int, size int) (next int) {
	if len(*deck) == 0 {
		*deck = d.random.Perm(size)
	}
	next, *deck = (*deck)[0], (*deck)[1:]
	return next
}

func (d *drawing) within(b bounds) time.Duration {
	return (b[0] + time.Duration(d.random.Int64N(int64(b[1]-b[0])+1))).Round(100 * time.Millisecond)
}
