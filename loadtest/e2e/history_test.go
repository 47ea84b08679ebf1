//go:build unix

package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/rookery/gateway/client"
	pb "example.com/rookery/protos/rookery/v1"
)

// findHistory checks that Annabel's finished game is on her public page, in full.
// Only its table knows that it is public, so in a fixture it waits for the backfill.
func (w *world) findHistory(t *testing.T, stranger, ann *client.Client) {
	t.Helper()
	eventually(t, func() error {
		page := call[pb.PlayerPage](t, stranger, &pb.FindPlayer{By: &pb.FindPlayer_Nickname{Nickname: " annaBEL"}})
		if page.Profile.Player != ann.Player() || page.Ratings.RatedGames != 1 || page.Ratings.Practice != nil || page.PublicGames.Wins != 1 {
			return fmt.Errorf("her page is %v", page)
		}
		return nil
	})
	list := call[pb.GamePage](t, stranger, &pb.ListGames{Player: ann.Player(), WithMoves: true})
	if len(list.Games) != 1 || len(list.Profiles) != 2 {
		t.Fatalf("her games are %v", list)
	}
	for _, saved := range []*pb.SavedGame{list.Games[0], call[pb.SavedGame](t, stranger, &pb.ExportGame{Id: w.Finished})} {
		for _, want := range []string{`"Annabel"]`, `"Roberto"]`, `[WhiteElo "1500"]`, `RatingDiff "+162"]`} {
			if !strings.Contains(saved.Pgn, want) {
				t.Errorf("this lacks %s:\n%s", want, saved.Pgn)
			}
		}
	}
	new(office).expectCode(t, "a private event's game", stranger.Call(deadline(t), &pb.ExportGame{Id: w.Running}, nil), pb.Code_CODE_FORBIDDEN)
}

func TestExportHasReviews(t *testing.T) {
	t.Parallel()
	n := newCluster(t, 1, worldFlags...).Nodes()[0]
	o := new(office)
	ann, _ := o.register(t, n, "Annabel")
	for _, nickname := range []string{"Nobody", "?"} {
		o.expectCode(t, nickname, ann.Call(deadline(t), &pb.FindPlayer{By: &pb.FindPlayer_Nickname{Nickname: nickname}}, nil), pb.Code_CODE_NOT_FOUND)
	}
	for _, move := range []string{"d2d4", "e2e4"} {
		imported := &pb.ImportedGame{Variant: "standard", Actions: []string{move}, Date: "1999"}
		id := call[pb.ReviewSummary](t, ann, &pb.StartReview{Source: &pb.StartReview_Imported{Imported: imported}}).Id
		waitFor(t, "the review", func() bool { return call[pb.Review](t, ann, &pb.GetReview{Id: id}).Complete })
	}
	expect := func(want string) {
		t.Helper()
		var got []string
		for next, more := "", true; more; more = next != "" {
			page := call[pb.DataExport](t, ann, &pb.ExportData{After: next})
			for _, review := range page.Reviews {
				got = append(got, fmt.Sprint(review.Moves[0].San, " ", review.Date, " ", len(review.Evaluations), page.AnalysisWithheld))
			}
			next = page.Next
		}
		if slices.Sort(got); fmt.Sprint(got) != want {
			t.Errorf("the export has %v, want %s", got, want)
		}
	}
	expect("[d4 1999 2 false e4 1999 2 false]")
	bob := only(t, n)
	table := call[pb.Seated](t, ann, &pb.CreateTable{}).Table
	check(t, bob.Call(deadline(t), &pb.JoinTable{Table: table}, nil))
	seated(t, ann, bob)
	expect("[d4 1999 0 true e4 1999 0 true]")
}
