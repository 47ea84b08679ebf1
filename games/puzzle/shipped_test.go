package puzzle_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/rookery/games"
	"example.com/rookery/games/puzzle"
)

// TestShipped replays the set by the rules alone, and trusts none of the package's own checks.
func TestShipped(t *testing.T) {
	puzzles, invalid := puzzle.Shipped()
	if len(puzzles) <= 3400 || len(invalid) > 0 {
		t.Errorf("%d puzzles, and these invalid: %v", len(puzzles), invalid)
	}
	faced, counts := map[string]bool{}, map[any]int{}
	for _, p := range puzzles {
		game, err := games.New(games.Setup{FEN: p.FEN})
		if err != nil {
			t.Fatalf("%s: %v", p.ID, err)
		}
		for i, text := range p.Moves {
			move, err := games.ParseAction(text)
			if err == nil {
				err = game.Play(move)
			}
			if err != nil {
				t.Fatalf("%s: %v", p.ID, err)
			}
			if i == 0 {
				faced[strings.Join(strings.Fields(game.FEN())[:2], " ")] = true
			}
		}
		result, _ := game.Result()
		for n := 1; n <= 3; n++ {
			says := slices.Contains(p.Themes, puzzle.Theme(fmt.Sprint("mateIn", n)))
			if mates := result.Reason == games.Checkmate && len(p.Moves) == 2*n; says != mates {
				t.Errorf("%s has the themes %v, and ends in %v after %v", p.ID, p.Themes, result.Reason, p.Moves)
			}
		}
		counts[p.Difficulty()]++
		for _, theme := range p.Themes {
			counts[theme]++
		}
	}
	if len(faced) != len(puzzles) {
		t.Errorf("%d puzzles have only %d positions", len(puzzles), len(faced))
	}
	for _, band := range puzzle.Difficulties() {
		if counts[band] < 300 {
			t.Errorf("only %d puzzles are %s", counts[band], band)
		}
	}
	for _, theme := range puzzle.Themes() {
		if counts[theme] < 50 {
			t.Errorf("only %d puzzles show %s", counts[theme], theme)
		}
	}
}
