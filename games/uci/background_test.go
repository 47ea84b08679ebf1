//go:build unix

package uci

import (
	"strings"
	"testing"
	"time"
)

func TestBackgroundSearchGivesUpItsProcess(t *testing.T) {
	engine := newFake(t, "ponder")
	pool := newPool(t, Config{Path: string(engine), Patience: time.Minute})
	done := make(chan error, 1)
	go func() {
		_, err := pool.Background(t.Context(), Query{Game: newGame(standard), MoveTime: time.Hour})
		done <- err
	}()
	engine.awaitSearches(t, 1)

	// The only process is in a search that lasts until it is stopped.
	mustAnswer(t, pool)
	if err := <-done; err != nil {
		t.Fatal(err)
	}
	var orders []string
	for line := range strings.Lines(engine.log()) {
		if strings.HasPrefix(line, "go ") || line == "stop\n" {
			orders = append(orders, line)
		}
	}
	if got, want := strings.Join(orders, ""), "go movetime 3600000\nstop\ngo movetime 1\ngo movetime 3600000\n"; got != want {
		t.Errorf("the engine was told\n%swant\n%s", got, want)
	}
}
