package rules_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/rookery/actors/internal/hosttest"
	"example.com/rookery/actors/rules"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/address"
	pb "example.com/rookery/protos/rookery/v1"
)

var referee = actor.ID{Kind: address.RulesKind, Name: "any"}

func TestReplay(t *testing.T) {
	shape := func(r *pb.Replayed) any {
		return []any{r.Board.Files, r.Board.Ranks, r.Board.Corner, len(r.Board.Pieces), r.Board.Sides}
	}
	written := func(r *pb.Replayed) any {
		var moves []string
		for _, p := range r.Plies {
			moves = append(moves, p.Piece+map[bool]string{true: "x"}[p.Captures]+map[bool]string{true: "+"}[p.Checks])
		}
		return moves
	}
	for _, c := range []struct {
		variant, actions string
		look             func(*pb.Replayed) any
		want             string
	}{
		{"", "", shape, "[abcdefgh 8 0 32 [0 1]]"},
		{"duel-classic", "", shape, "[cdef 8 0 24 [0 1]]"},
		{"siege-classic", "", shape, "[abcdefgh 8 0 40 [0 1 1]]"},
		{"wild-four-pairs", "", shape, "[abcdefghijklmnop 16 3 80 [0 1 0 1]]"},
		{"standard", "f2f3 e7e5 g2g4 d8h4", func(r *pb.Replayed) any {
			return []any{r.Plies[3].San, r.Result.Winners, r.Position.Legal, r.Refusal}
		}, "[Qh4# [1] [] ]"},
		{"standard", "e2e4 e2e4 e7e5", func(r *pb.Replayed) any {
			return []any{len(r.Plies), len(r.Position.Legal), strings.Contains(r.Refusal, "no piece on e2")}
		}, "[1 20 true]"},
		{"four", "resign:2", func(r *pb.Replayed) any {
			stone := slices.DeleteFunc(r.Board.Pieces, func(p *pb.Piece) bool { return !p.Stone })
			return []any{r.Plies[0].Seat, r.Position.Out, len(stone), r.Position.Thirds, r.Position.Round, r.Position.Crown}
		}, "[2 [2] 16 [0 0 0 0] 1 <nil>]"},
		{"four", "d2d4 b5c5 e13e12 m5l5 d4c5", func(r *pb.Replayed) any {
			return []any{r.Position.Thirds, *r.Position.Crown}
		}, "[[3 0 0 0] 0]"},
		{"four", "resign:2", func(r *pb.Replayed) any { return r.Position.WhyOut }, "[resignation]"},
		{"conquest-classic", "e2e4 a7a6 e4e5 f7f5 e5f6 g7f6 d1h5", written, "[P P P P Px Px Q+]"},
		// Clubs' king stays in check while the others move.
		{"four", "h2h3 b5c5 e13e12 m5l5 g1m7 b6c6", written, "[P P P P Qx+ P]"},
		{"brawl-chaos", "", func(r *pb.Replayed) any {
			return []any{r.Board.Homes[3].From, r.Board.Homes[3].To, r.Position.Chaos.NoSacrifice, r.Position.Chaos.NoTrade}
		}, "[e5 h8 OBSTACLE_UNSPECIFIED OBSTACLE_UNSPECIFIED]"},
		{"duel-chaos", "trade:c1,d1,f1,c2,f2,c3,f3,c4,d4,e4,f4>Q@c1,Q@d1,Q@f1,R@c2,B@f2", func(r *pb.Replayed) any {
			return []any{r.Plies[0].Redemption, r.Position.Chaos.Frozen, r.Position.Chaos.NoTrade}
		}, "[true [c1 d1 f1 c2 f2] OBSTACLE_USED]"},
	} {
		t.Run(c.variant+" "+c.actions, func(t *testing.T) {
			w := hosttest.New(t, rules.Kind(nil))
			reply := w.Must("ann", referee, &pb.Replay{Variant: c.variant, Actions: strings.Fields(c.actions)}).(*pb.Replayed)
			if got := fmt.Sprint(c.look(reply)); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
			if w.Commits() != 0 {
				t.Error("the call stored something")
			}
		})
	}
}

func TestBadReplays(t *testing.T) {
	w := hosttest.New(t, rules.Kind(nil))
	for _, request := range []*pb.Replay{
		{Variant: "draughts"},
		{Variant: "chess960"},
		{Fen: "8/8"},
		{Actions: make([]string, 2001)},
	} {
		if _, err := w.Ask("ann", referee, request); pb.CodeOf(err) != pb.Code_CODE_INVALID {
			t.Errorf("%.60v: got %v, want INVALID", request, err)
		}
	}
}
