package main

import (
	"io"
	"os"
	"strings"
	"testing"
	"time"
)

// The test is of the harness and the servers' protocols, on a handful of clients.
func TestEveryServerPlaysBothWorkloads(t *testing.T) {
	for _, program := range []string{built.rookery, built.centrifuge, built.colyseus} {
		if _, err := os.Stat(program); err != nil && os.Getenv("CI") == "" {
			t.Skipf("run `make bench-test`: %v", err)
		}
	}
	servers := map[string]starter{
		"rookery": startRookery(built.rookery, 1), "centrifuge": startCentrifuge(built.centrifuge), "colyseus": startColyseus(built.colyseus),
	}
	for name, server := range servers {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			const voters = 10
			all, err := run(t.Context(), []trial{
				{"votes", votes{voters: voters, rounds: 1, window: time.Second}, server},
				{"tables", tables{count: 4, rate: 40, duration: time.Second / 2}, server},
			}, 1, io.Discard)
			if err != nil {
				t.Fatal(err)
			}
			if got := all.medians("votes")[messagesPerRound]; got < voters {
				t.Errorf("%d voters had %v messages in a round", voters, got)
			}
			if got := all.medians("tables")[p50]; !(got > 0) {
				t.Errorf("the moves took %v ms", got)
			}
		})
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
