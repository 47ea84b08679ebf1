package ladder_test

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/hosttest"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/actors/ladder"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/address"
	pb "example.com/rookery/protos/rookery/v1"
)

var (
	board  = actor.ID{Kind: "ladder", Name: "points"}
	scorer = actor.ID{Kind: "rating", Name: "any"}
)

// sorted is the leaderboard worked out the slow way.
func sorted(scores map[string]uint32) (places []*pb.Place) {
	order := slices.SortedFunc(maps.Keys(scores), func(a, b string) int { return cmp.Or(cmp.Compare(scores[b], scores[a]), cmp.Compare(a, b)) })
	for _, player := range order {
		first := slices.IndexFunc(order, func(other string) bool { return scores[other] == scores[player] })
		places = append(places, &pb.Place{Rank: uint32(first + 1), Player: player, Score: scores[player]})
	}
	return places
}

func TestPagesAndRanksMatchASort(t *testing.T) {
	w, random, scores := hosttest.New(t, ladder.Kind()), rand.New(rand.NewPCG(1, 0)), map[string]uint32{}
	w.Forgetful = true
	for range 200 {
		news := &mail.Rank{Player: fmt.Sprint("p", random.IntN(30))}
		delete(scores, news.Player)
		if random.IntN(5) > 0 {
			// Ties, and scores either side of each level of the census.
			news.Score = new(uint32(1)<<(6*random.IntN(5)) - 1 + uint32(random.IntN(3)))
			scores[news.Player] = *news.Score
		}
		w.Send(scorer, board, news)

		got, want := &pb.Leaderboard{}, &pb.Leaderboard{Places: sorted(scores), Players: uint32(len(scores))}
		if at := slices.IndexFunc(want.Places, func(p *pb.Place) bool { return p.Player == news.Player }); at >= 0 {
			want.Own = want.Places[at]
		}
		for more := true; more; more = got.Next != "" {
			page := w.Must(news.Player, board, &pb.GetLeaderboard{After: got.Next}).(*pb.Leaderboard)
			if page.Next != "" && len(page.Places) != 10 {
				t.Fatalf("a page has %d places", len(page.Places))
			}
			page.Places = append(got.Places, page.Places...)
			got = page
		}
		if !proto.Equal(got, want) {
			t.Fatalf("after %v the board is\n%v\nwant\n%v", news, got, want)
		}
	}
	for player := range scores {
		w.Send(scorer, board, &mail.Rank{Player: player})
	}
	if rows := w.Stored(board).Rows; rows != 0 {
		t.Errorf("an empty board has %d rows", rows)
	}
	if _, err := w.Ask("ann", board, &pb.GetLeaderboard{After: "page 2"}); pb.CodeOf(err) != pb.Code_CODE_INVALID {
		t.Errorf("a made-up cursor got %v", err)
	}
}

func TestAWeeklyLadderIsErasedOnceItCannotBeRead(t *testing.T) {
	const week = 7 * 24 * time.Hour
	w := hosttest.New(t, ladder.Kind())
	weekly := actor.ID{Kind: board.Kind, Name: address.WeeklyTurboLadder(hosttest.Start)}
	for _, id := range []actor.ID{board, weekly} {
		w.Send(scorer, id, &mail.Rank{Player: "ann", Score: new(uint32(7))})
	}
	w.Outage(2 * week)
	if !w.Stored(weekly).Exists {
		t.Fatal("it was erased early")
	}
	w.Outage(week)
	if w.Stored(weekly).Exists || !w.Stored(board).Exists {
		t.Fatalf("the weekly one is %+v, and the other %+v", w.Stored(weekly), w.Stored(board))
	}
	w.Send(scorer, weekly, &mail.Rank{Player: "ann"})
	if w.Stored(weekly).Exists {
		t.Fatal("a late letter brought it back")
	}
}
