package player_test

import (
	"fmt"
	"testing"

	"example.com/rookery/internal/address"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

func TestPuzzleProgress(t *testing.T) {
	const wrong, solved, shown = pb.PuzzleVerdict_PUZZLE_VERDICT_WRONG, pb.PuzzleVerdict_PUZZLE_VERDICT_SOLVED, pb.PuzzleVerdict_PUZZLE_VERDICT_SHOWN
	crashEverywhere(t, func(c *club) {
		guest := address.Player("ann")
		for _, step := range []struct {
			id      string
			verdict pb.PuzzleVerdict
			want    string // tried, solved, clean, streak, best streak, forks
		}{
			{"a", solved, "1 1 1 1 1 1"},
			{"b", solved, "2 2 2 2 2 2"},
			{"a", wrong, "2 2 2 2 2 2"},
			{"a", solved, "2 2 2 2 2 2"},
			{"c", wrong, "3 2 2 0 2 2"},
			{"c", solved, "3 3 2 0 2 3"},
			{"d", shown, "4 3 2 0 2 3"},
			{"d", solved, "4 3 2 0 2 3"},
			{"e", solved, "5 4 3 1 2 4"},
		} {
			note := &nodev1.NotePuzzle{Tried: &pb.TriedPuzzle{Id: step.id, Verdict: step.verdict}, Difficulty: "easy", Themes: []string{"fork"}}
			p := c.Must("ann", guest, note).(*pb.PuzzleProgress)
			if got := fmt.Sprint(p.Tried, p.Solved, p.Clean, p.Streak, p.BestStreak, p.ByTheme["fork"]); got != step.want {
				c.t.Fatalf("after %v: got %s, want %s", note.Tried, got, step.want)
			}
		}
		for want, hand := range map[string][]string{"[f]": {"c", "f", "g"}, "[]": {"a", "d"}} {
			if got := c.Must("ann", guest, &nodev1.PuzzleHand{Ids: hand}).(*nodev1.PuzzleHand).Ids; fmt.Sprint(got) != want {
				c.t.Errorf("of %v: got %v, want %s", hand, got, want)
			}
		}
		if export := c.Must("ann", guest, &pb.ExportData{}).(*pb.DataExport); export.PuzzleProgress.GetSolved() != 4 || len(export.TriedPuzzles) != 5 {
			c.t.Errorf("the export has %v and %v", export.PuzzleProgress, export.TriedPuzzles)
		}
	})
}
