package mine_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/rookery/games/gamestest"
	"example.com/rookery/games/puzzle"
	"example.com/rookery/games/puzzle/mine"
)

func TestResumedRunFindsTheSame(t *testing.T) {
	t.Parallel()
	engine := gamestest.Program(t, "stockfish")
	// This seed finds its first puzzles early.
	run := func(file string, count int) string {
		t.Helper()
		if err := mine.Run(t.Context(), mine.Config{Engine: engine, File: file, Seed: 4, Count: count}); err != nil {
			t.Fatal(err)
		}
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	resumed := filepath.Join(t.TempDir(), "resumed")
	count := strings.Count(run(resumed, 1), "\n") + 1
	got, want := run(resumed, count), run(filepath.Join(t.TempDir(), "whole"), count)
	if puzzles, invalid := puzzle.ReadFinds(got); got != want || len(puzzles) < count || len(invalid) > 0 {
		t.Errorf("resumed:\n%sin one run:\n%sinvalid: %v", got, want, invalid)
	}
}

func TestRecheckCatchesAFalseSolution(t *testing.T) {
	t.Parallel()
	const fen = "6k1/p4ppp/8/8/8/8/2Q5/3RR1K1 b - - 0 1"
	var puzzles []puzzle.Puzzle
	for _, move := range []string{"d1d8", "e1e8", "c2c8", "c2c7"} {
		puzzles = append(puzzles, puzzle.Puzzle{ID: move, FEN: fen, Moves: []string{"a7a6", move}})
	}
	searched, changed, err := mine.Recheck(t.Context(), puzzles, mine.Sample{Engine: gamestest.Program(t, "stockfish"), Size: 10, Nodes: 2000})
	if err != nil || searched != 4 || len(changed) != 1 || !strings.HasPrefix(changed[0].Error(), "puzzle c2c7: move 1") {
		t.Errorf("searched %d, and got %v, %v", searched, changed, err)
	}
}
