package overload

import (
	"slices"
	"testing"

	"example.com/rookery/loadtest"
)

func TestPlantedFaultsInAGame(t *testing.T) {
	g := game{sent: 3, acked: 2}
	for name, c := range map[string]struct {
		held          []string
		lost, doubled int
	}{
		"as acknowledged":       {script[:2], 0, 0},
		"the unanswered landed": {script[:3], 0, 0},
		"a move is missing":     {script[:1], 1, 0},
		"the table is gone":     {nil, 3, 0},
		"one never sent":        {script[:4], 0, 1},
		"another move":          {[]string{script[0], "e7e5"}, 1, 1},
	} {
		if lost, doubled := g.compare(c.held); lost != c.lost || doubled != c.doubled {
			t.Errorf("%s: %d lost and %d doubled, want %d and %d", name, lost, doubled, c.lost, c.doubled)
		}
	}
}

func TestAnElectionFailsTheRun(t *testing.T) {
	before, after := counters{}, counters{}
	before.add("# HELP " + electionsMetric + " Times.\n" + electionsMetric + " 17\n")
	after.add(electionsMetric + " 17\n" + busyMetric + " 1.5e+06\n")
	if figures, err := after.since(before); err != nil || !slices.Contains(figures, loadtest.Figure{Name: "busy", Value: 1_500_000}) {
		t.Errorf("with no election: %v, %v", figures, err)
	}
	after.add(electionsMetric + " 1\n")
	if _, err := after.since(before); err == nil {
		t.Error("an election on a second node passed")
	}
}
