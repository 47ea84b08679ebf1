package schedule

import (
	"reflect"
	"testing"
	"time"
)

func TestASeedDecidesTheSchedule(t *testing.T) {
	draw := func(seed uint64) Schedule { return Draw(seed, 3, time.Minute, Kinds) }
	if !reflect.DeepEqual(draw(1), draw(1)) || reflect.DeepEqual(draw(1), draw(2)) {
		t.Errorf("seed 1:\n%vseed 2:\n%v", draw(1), draw(2))
	}
}

func TestEveryScheduleIsFullAndFair(t *testing.T) {
	const duration = 40 * time.Second
	seen := map[Kind]bool{}
	for seed := range uint64(500) {
		founders := 3 + 2*int(seed%2)
		s := Draw(seed, founders, duration, Kinds)
		fail := func(f Fault, why string) { t.Fatalf("seed %d: %v %s:\n%v", seed, f, why, s) }
		if len(s) < 16 {
			fail(s[0], "starts a short schedule")
		}
		free, size, wiped := map[Lane]time.Duration{}, founders, -wipeGap
		for _, f := range s {
			seen[f.Kind] = true
			if f.At < max(Lead, free[f.Kind.Lane()]) || f.At+f.For > duration-Tail {
				fail(f, "is out of its place")
			}
			free[f.Kind.Lane()] = f.At + f.For
			switch f.Kind {
			case Join:
				size++
			case Wipe:
				if f.At-wiped < wipeGap || len(f.Nodes) != 1 {
					fail(f, "may take a second disk")
				}
				wiped = f.At
			}
			for _, node := range f.Nodes {
				if node >= size || size > founders+maxJoins {
					fail(f, "strikes a node that cannot be there")
				}
			}
		}
	}
	if len(seen) != len(Kinds) {
		t.Errorf("drew only %v", seen)
	}
}

func TestAnyOneKindMakesASchedule(t *testing.T) {
	for _, kind := range Kinds {
		s := Draw(1, 3, 10*time.Minute, []Kind{kind})
		for _, f := range s {
			if f.Kind != kind {
				t.Fatalf("%v among %s", f, kind)
			}
		}
		if len(s) < maxJoins {
			t.Errorf("%s has only %v", kind, s)
		}
	}
}

func TestKillsAloneTakeEachNodeInTurn(t *testing.T) {
	s, kills := Draw(1, 3, 110*time.Second, []Kind{Kill}), map[int]int{}
	for _, f := range s[:21] {
		kills[f.Nodes[0]]++
	}
	if !reflect.DeepEqual(kills, map[int]int{0: 7, 1: 7, 2: 7}) {
		t.Errorf("got\n%v", s)
	}
}

func TestAScheduleReadsAsATable(t *testing.T) {
	s := Schedule{{Kind: Link, At: 2 * time.Second, For: 1500 * ms, Nodes: []int{0, 2}}, {Kind: Clock, At: 12 * time.Second, For: time.Second, Nodes: []int{1}, Amount: -time.Minute}}
	if want := "  2.0s  link node1 node3 for 1.5s\n 12.0s  clock node2 by -1m0s for 1.0s\n"; s.String() != want {
		t.Errorf("got\n%v", s)
	}
}
