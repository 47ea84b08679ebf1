package replay_test

import (
	"bytes"
	"encoding/json"
	"os"
	"reflect"
	"testing"

	"example.com/rookery/games"
	"example.com/rookery/games/gamestest"
	"example.com/rookery/games/replay"
)

func TestReferenceGames(t *testing.T) {
	// The reference data has the variants up to this one.
	for v := range games.SiegeChaos + 1 {
		t.Run(v.String(), func(t *testing.T) {
			requests, err := os.ReadFile(gamestest.Shared(t, "games", v.String()+".jsonl"))
			if err != nil {
				t.Fatal(err)
			}
			var out bytes.Buffer
			if err := replay.Run(bytes.NewReader(requests), &out); err != nil {
				t.Fatal(err)
			}
			answers, n := json.NewDecoder(&out), 0
			for line := range bytes.Lines(requests) {
				n++
				var request struct {
					Want map[string]any
					Tags []string
				}
				var got map[string]any
				if err := json.Unmarshal(line, &request); err != nil {
					t.Fatal(err)
				}
				if err := answers.Decode(&got); err != nil {
					t.Fatalf("line %d has no answer: %v", n, err)
				}
				if !reflect.DeepEqual(got, request.Want) {
					t.Errorf("line %d %v:\n got %v\nwant %v", n, request.Tags, got, request.Want)
				}
			}
			if n == 0 || answers.More() {
				t.Errorf("%d requests, with answers left over: %v", n, answers.More())
			}
		})
	}
}
