package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// The test is of the harness and the servers' protocols, on a handful of clients.
func TestEveryServerPlaysItsWorkloads(t *testing.T) {
	for _, program := range []string{built.rookery, built.centrifuge, built.colyseus, built.nats, built.floor} {
		if _, err := os.Stat(program); err != nil && os.Getenv("CI") == "" {
			t.Skipf("run `make bench-test`: %v", err)
		}
	}
	for _, server := range []struct {
		name    string
		start   starter
		hasRoom bool
	}{
		{"rookery", startRookery(built.rookery, 1), true},
		{"centrifuge", startCentrifuge(built.centrifuge), true},
		{"colyseus", startColyseus(built.colyseus), true},
		{"jetstream", startJetStream(built.nats, 2), false},
		{"floor", startFloor(built.floor, 3), false},
		{"tls-and-slow-links", startRookery(built.rookery, 3, withTLS, withSlowLinks), false},
	} {
		t.Run(server.name, func(t *testing.T) {
			t.Parallel()
			const voters = 10
			all, trials := results{}, []trial{{"tables", tables{count: 4, rate: 40, duration: time.Second / 2}, server.start}}
			if server.hasRoom {
				trials = append(trials, trial{"votes", votes{voters: voters, rounds: 1, window: time.Second}, server.start})
			}
			if err := all.run(t.Context(), trials, 1, io.Discard); err != nil {
				t.Fatal(err)
			}
			if got := all.medians("votes")[messagesPerRound]; server.hasRoom && got < voters {
				t.Errorf("%d voters had %v messages in a round", voters, got)
			}
			if got := all.medians("tables")[p50]; !(got > 0) {
				t.Errorf("the moves took %v ms", got)
			}
		})
	}
}

func TestTheCeilingOutlastsOneMissButNotTwo(t *testing.T) {
	slow := map[int]bool{1000: true, 5000: true, 6000: true}
	found, err := ceiling{bound: 100 * time.Millisecond}.climb(func(rate int, _ time.Duration) (figures, error) {
		if slow[rate] {
			return figures{p99: 100}, nil
		}
		return figures{p99: 99}, nil
	})
	if err != nil || found[moveRate] != 4000 || found[p99] != 99 || found[p99.at(6000)] != 100 {
		t.Fatal(found, err)
	}
}

func TestThePlotIsDrawnFromSavedResults(t *testing.T) {
	file := filepath.Join(t.TempDir(), "results.json")
	if err := (results{"ceiling/jetstream": {{p50.at(250): 1, p50.at(36_000): 1000}}}).save(file); err != nil {
		t.Fatal(err)
	}
	all, err := load(file)
	if err != nil {
		t.Fatal(err)
	}
	if svg := all.plot(); !strings.Contains(svg, `points="60,320 540,20 "`) || strings.Contains(svg, "Rookery") || strings.Contains(svg, "%!") {
		t.Fatal(svg)
	}
}

func TestRatiosAreOfMedians(t *testing.T) {
	all := results{
		"tables/rookery":    {{cpuPerMove: 150}, {cpuPerMove: 900}, {cpuPerMove: 120}},
		"tables/centrifuge": {{cpuPerMove: 90}, {cpuPerMove: 110}},
	}
	var out strings.Builder
	if all.print(&out); !strings.HasSuffix(out.String(), "\n\nmove_cpu_vs_centrifuge 1.50\n") {
		t.Fatal(out.String())
	}
}

func TestAServerThatSendsLessIsUnfair(t *testing.T) {
	all := results{"votes/a": {{messagesPerRound: 1000}}, "votes/b": {{messagesPerRound: 1010}}, "tables/a": {{cpuPerMove: 1}}}
	if err := all.fair(); err != nil {
		t.Fatal(err)
	}
	if all["votes/a"][0][messagesPerRound] = 900; all.fair() == nil {
		t.Fatal("a tenth fewer messages passed for the same work")
	}
}
