package puzzles_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/hosttest"
	"example.com/rookery/actors/puzzles"
	"example.com/rookery/games/puzzle"
	"example.com/rookery/internal/address"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

func TestShelf(t *testing.T) {
	w := hosttest.New(t, puzzles.Kind())
	w.Forgetful = true
	shelfOf := address.ShelfOf
	check := func(rows ...*adminv1.ImportedPuzzle) (id string, _ *nodev1.CheckedPuzzles) {
		t.Helper()
		checked := w.Must("", shelfOf(""), &adminv1.ImportPuzzlesRequest{Puzzles: rows}).(*nodev1.CheckedPuzzles)
		if len(checked.Puzzles) != 1 {
			t.Fatalf("got %v, want one position", checked)
		}
		return slices.Collect(maps.Keys(checked.Puzzles))[0], checked
	}
	fork := &adminv1.ImportedPuzzle{Fen: "4k3/7p/q7/3N4/8/8/7P/4K3 b - - 0 1", Moves: strings.Fields("h7h6 d5c7 e8d7 c7a6"), Rating: 900, Themes: []string{"fork"}}
	id, checked := check(fork, fork)
	shelf := shelfOf(id)
	w.Must("", shelf, checked)

	t.Run("nothing is imported twice", func(t *testing.T) {
		shipped, _ := puzzle.Shipped()
		for _, row := range []*adminv1.ImportedPuzzle{fork, puzzles.Row(shipped[0])} {
			id, checked := check(row)
			if added := w.Must("", shelfOf(id), checked).(*adminv1.ImportPuzzlesResponse).Added; added != 0 {
				t.Errorf("%v was added again", row)
			}
		}
	})
	t.Run("it is dealt once, beside shipped ones, where it suits", func(t *testing.T) {
		for filter, want := range map[[2]string]int{{"", ""}: 1, {"fork", ""}: 1, {"fork", "easy"}: 1, {"", "easy"}: 1, {"pin", ""}: 0, {"fork", "hard"}: 0} {
			for range 8 { // from several points of the index
				hand := w.Must("ann", shelf, &pb.NextPuzzle{Theme: filter[0], Difficulty: filter[1]}).(*nodev1.PuzzleHand).Ids
				others := slices.DeleteFunc(slices.Clone(hand), func(other string) bool { return other == id })
				if len(hand)-len(others) != want || filter[0] == "" && len(others) == 0 {
					t.Fatalf("%q dealt %v", filter, hand)
				}
			}
		}
	})
	t.Run("play", func(t *testing.T) {
		const hint, solution = pb.PuzzleHelp_PUZZLE_HELP_HINT, pb.PuzzleHelp_PUZZLE_HELP_SOLUTION
		for want, request := range map[string]*pb.PlayPuzzle{
			"OPEN h6 (can move)":                 {},
			"OPEN h6 Nc7+ Kd7 (can move) try c7": {Moves: []string{"d5c7"}, Help: hint},
			"WRONG h6 Nf6+":                      {Moves: []string{"d5f6"}, Help: hint},
			"SOLVED h6 Nc7+ Kd7 Nxa6":            {Moves: []string{"d5c7", "c7a6"}, Help: solution},
			"SHOWN h6 Nc7+ Kd7 Nxa6":             {Help: solution},
		} {
			request.Id = id
			p := w.Must("ann", shelf, request).(*pb.Puzzle)
			words := []string{strings.TrimPrefix(p.Verdict.String(), "PUZZLE_VERDICT_")}
			for _, step := range p.Steps[1:] {
				if words = append(words, step.Ply.San); len(step.Position.Legal) > 0 {
					words = append(words, "(can move)")
				}
			}
			if p.Hint != "" {
				words = append(words, "try", p.Hint)
			}
			if got := strings.Join(words, " "); got != want || p.Estimated || p.Solver != 0 {
				t.Errorf("got %q, want %q, in %v", got, want, p)
			}
		}
	})
	t.Run("refusals", func(t *testing.T) {
		for _, c := range []struct {
			player  string
			request proto.Message
			want    pb.Code
		}{
			{"ann", &pb.NextPuzzle{Theme: "fork/"}, pb.Code_CODE_INVALID},
			{"ann", &pb.NextPuzzle{Difficulty: "brutal"}, pb.Code_CODE_INVALID},
			{"ann", &pb.PlayPuzzle{Id: "none"}, pb.Code_CODE_NOT_FOUND},
			{"ann", &pb.PlayPuzzle{Id: id, Help: 9}, pb.Code_CODE_INVALID},
			{"ann", &pb.PlayPuzzle{Id: id, Moves: []string{"d5d6"}}, pb.Code_CODE_ILLEGAL_MOVE},
			{"ann", &pb.PlayPuzzle{Id: id, Moves: []string{"d5f6", "e1e2"}}, pb.Code_CODE_FINISHED},
			{"ann", checked, pb.Code_CODE_FORBIDDEN},
			{"ann", &adminv1.RemovePuzzlesRequest{Ids: []string{id}}, pb.Code_CODE_FORBIDDEN},
			{"", &adminv1.ImportPuzzlesRequest{Puzzles: []*adminv1.ImportedPuzzle{fork, {}}}, pb.Code_CODE_INVALID},
			{"", &adminv1.ImportPuzzlesRequest{Puzzles: slices.Repeat([]*adminv1.ImportedPuzzle{fork}, puzzles.BatchLimit+1)}, pb.Code_CODE_INVALID},
		} {
			if _, err := w.Ask(c.player, shelf, c.request); pb.CodeOf(err) != c.want {
				t.Errorf("%.80v: got %v, want %v", c.request, err, c.want)
			}
		}
	})
	t.Run("it is corrected, and then removed", func(t *testing.T) {
		dealt := func(theme, difficulty string) bool {
			return slices.Contains(w.Must("ann", shelf, &pb.NextPuzzle{Theme: theme, Difficulty: difficulty}).(*nodev1.PuzzleHand).Ids, id)
		}
		_, better := check(&adminv1.ImportedPuzzle{Fen: fork.Fen, Moves: fork.Moves, Rating: 1700, Themes: []string{"endgame"}})
		for _, want := range []uint32{1, 0} {
			if got := w.Must("", shelf, &nodev1.CheckedCorrections{Puzzles: better.Puzzles}).(*adminv1.CorrectPuzzlesResponse); got.Corrected != want || got.Added != 0 {
				t.Errorf("got %v, want %d corrected", got, want)
			}
		}
		if !dealt("endgame", "hard") || dealt("fork", "") || dealt("", "easy") || w.Must("ann", shelf, &pb.PlayPuzzle{Id: id}).(*pb.Puzzle).Rating != 1700 {
			t.Error("it is still dealt as it was")
		}
		got := w.Must("", shelf, &adminv1.RemovePuzzlesRequest{Ids: []string{id, "none"}}).(*adminv1.RemovePuzzlesResponse)
		if _, err := w.Ask("ann", shelf, &pb.PlayPuzzle{Id: id}); got.Removed != 1 || !slices.Equal(got.Unknown, []string{"none"}) || err == nil || dealt("", "") || dealt("endgame", "") {
			t.Errorf("after %v, playing it gives %v", got, err)
		}
	})
}
