package puzzle_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"example.com/rookery/games"
	"example.com/rookery/games/puzzle"
)

// After a7a6 either rook mates, and so does the queen.
const threeMates = "6k1/p4ppp/8/8/8/8/2Q5/3RR1K1 b - - 0 1"

// The knight forks king and queen.
const forkFEN, forkMoves = "4k3/7p/q7/3N4/8/8/7P/4K3 b - - 0 1", "h7h6 d5c7 e8d7 c7a6"

func TestTry(t *testing.T) {
	mate := puzzle.Puzzle{FEN: threeMates, Moves: []string{"a7a6", "d1d8"}}
	fork := puzzle.Puzzle{FEN: forkFEN, Moves: strings.Fields(forkMoves)}
	slow := puzzle.Puzzle{FEN: threeMates, Moves: strings.Fields("a7a6 c2c7 a6a5 c7b8")}
	for _, c := range []struct {
		puzzle      puzzle.Puzzle
		moves       string
		want        puzzle.Verdict
		played, err any
	}{
		{mate, "", puzzle.Open, "[a7a6] [d1d8]", nil},
		{mate, "d1d8", puzzle.Solved, "[a7a6 d1d8] []", nil},
		{mate, "e1e8", puzzle.Solved, "[a7a6 e1e8] []", nil},
		{mate, "c2c8", puzzle.Solved, "[a7a6 c2c8] []", nil},
		{mate, "c2h7", puzzle.Wrong, "[a7a6 c2h7] []", nil},
		{slow, "e1e8", puzzle.Solved, "[a7a6 e1e8] []", nil},
		{fork, "d5c7", puzzle.Open, "[h7h6 d5c7 e8d7] [c7a6]", nil},
		{fork, "d5c7 c7a6", puzzle.Solved, "[h7h6 d5c7 e8d7 c7a6] []", nil},
		{fork, "d5c7 c7a8", puzzle.Wrong, "[h7h6 d5c7 e8d7 c7a8] []", nil},
		{fork, "d5d6", 0, "[] []", games.ErrIllegal},
		{fork, "d5f6 e1e2", 0, "[] []", puzzle.ErrEnded},
		{fork, "d5c7 c7a6 e1e2", 0, "[] []", puzzle.ErrEnded},
	} {
		got, err := c.puzzle.Try(strings.Fields(c.moves))
		wantErr, _ := c.err.(error)
		if got.Verdict != c.want || fmt.Sprint(got.Played, got.Rest) != c.played || !errors.Is(err, wantErr) {
			t.Errorf("%q: got %v, %v; want verdict %d, %s, %v", c.moves, got, err, c.want, c.played, c.err)
		}
	}
}

func TestThemes(t *testing.T) {
	for _, c := range []struct {
		name, fen, moves string
		mate             int
		want             string
	}{
		{"mate", threeMates, "a7a6 d1d8", 1, "[mateIn1 endgame]"},
		{"two rooks", "8/7k/R7/1R6/8/8/p7/7K b - - 0 1", "h7g7 b5b7 g7g8 a6a8", 2, "[mateIn2 endgame]"},
		{"fork", forkFEN, forkMoves, 0, "[fork endgame]"},
		{"a fork that is not cashed in", forkFEN, "h7h6 d5c7 e8d7 c7b5", 0, "[endgame]"},
		{"skewer", "8/7p/8/q2k4/8/8/8/6KR b - - 0 1", "h7h6 h1h5 d5d4 h5a5", 0, "[skewer endgame]"},
		{"pin", "4k3/7p/8/4q3/8/8/5K2/R7 b - - 0 1", "h7h6 a1e1 e5e1 f2e1", 0, "[pin endgame]"},
		{"discovery", "3q2k1/p6p/8/8/8/3B4/8/3R2K1 b - - 0 1", "a7a6 d3h7 g8h7 d1d8", 0, "[discoveredAttack endgame]"},
		{"hanging", "6k1/7p/8/8/3n4/8/8/3R2K1 b - - 0 1", "h7h6 d1d4", 0, "[hangingPiece endgame]"},
		{"defended", "6k1/7p/8/4p3/3q4/8/8/3R3K b - - 0 1", "h7h6 d1d4", 0, "[endgame]"},
		{"promotion", "8/P6p/6k1/8/8/8/8/6K1 b - - 0 1", "h7h6 a7a8q", 0, "[promotion endgame]"},
		{"opening", "rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2", "g2g4 d8h4", 1, "[mateIn1]"},
	} {
		p, err := puzzle.Find{FEN: c.fen, Moves: strings.Fields(c.moves), Mate: c.mate}.Puzzle()
		if err != nil || fmt.Sprint(p.Themes) != c.want {
			t.Errorf("%s: got %v, %v; want %s", c.name, p.Themes, err, c.want)
		}
	}
}

func TestRating(t *testing.T) {
	for depth, want := range map[int]string{1: "1260 medium", 5: "1620 hard", 30: "2070 hard"} {
		p, err := puzzle.Find{FEN: forkFEN, Moves: strings.Fields(forkMoves), Depth: depth}.Puzzle()
		if got := fmt.Sprint(p.Rating, " ", p.Difficulty()); err != nil || got != want {
			t.Errorf("depth %d: got %s, %v; want %s", depth, got, err, want)
		}
	}
}

func TestReadFindsNamesEachFault(t *testing.T) {
	puzzles, invalid := puzzle.ReadFinds(strings.Join([]string{
		threeMates + ",a7a6 d1d8,1,1,1,1",
		strings.Replace(threeMates, "0 1", "7 30", 1) + ",a7a6 e1e8,1,1,1,2",
		threeMates + ",a7a5 d1d7,1,1,1,3",
		threeMates + ",a7a5 d1e2,0,1,1,4",
		threeMates + ",a7a5,0,1,1,5",
		"nonsense",
	}, "\n"))
	wants := []string{"line 2: it has the position of line 1", "line 3: the engine saw mate in 1", `line 4: move 2, "d1e2"`, "line 5: it needs an even number", "line 6: it has 1 fields"}
	if len(puzzles) != 1 || len(invalid) != len(wants) {
		t.Fatalf("got %d puzzles and %v", len(puzzles), invalid)
	}
	for i, want := range wants {
		if !strings.HasPrefix(invalid[i].Error(), want) {
			t.Errorf("got %q, want %q", invalid[i], want)
		}
	}
}
