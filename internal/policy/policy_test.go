package policy

import (
	"slices"
	"testing"

	pb "example.com/rookery/protos/rookery/v1"
)

func TestOnlyLiveGamesAgainstPeopleBarTheEngine(t *testing.T) {
	game := func(table string, days uint32, players ...string) *pb.PlayedGame {
		g := &pb.PlayedGame{Table: table, Setup: &pb.Setup{Time: &pb.TimeControl{Days: days}}}
		for _, player := range players {
			g.Seats = append(g.Seats, &pb.Seat{Player: player})
		}
		return g
	}
	got := LiveTables("ann", []*pb.PlayedGame{
		game("computer", 0, "ann", ""), game("alone", 0, "ann", "ann"), game("correspondence", 3, "ann", "bob"), game("live", 0, "bob", "ann"),
	})
	if !slices.Equal(got, []string{"live"}) {
		t.Errorf("got %v", got)
	}
}

func TestAHintCountsAsAWrongAnswer(t *testing.T) {
	const open = pb.PuzzleVerdict_PUZZLE_VERDICT_OPEN
	if got := PuzzleAttempt(&pb.Puzzle{Verdict: open}); got != nil {
		t.Errorf("an open puzzle counts as %v", got)
	}
	if got := PuzzleAttempt(&pb.Puzzle{Verdict: open, Hint: "e2"}); got.GetTried().GetVerdict() != pb.PuzzleVerdict_PUZZLE_VERDICT_WRONG {
		t.Errorf("a hint counts as %v", got)
	}
}

func TestListingsMergeNewestFirst(t *testing.T) {
	page := MergeListings(&pb.ListTables{Limit: 2},
		[]*pb.Listing{{Table: "b", StartedMs: 2}, {Table: "a", StartedMs: 1}}, nil, []*pb.Listing{{Table: "c", StartedMs: 3}})
	if len(page.Tables) != 2 || page.Tables[0].Table != "c" || page.Tables[1].Table != "b" {
		t.Errorf("got %v", page)
	}
}
