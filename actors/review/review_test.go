package review

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/hosttest"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/actors/review/internal/stored"
	"example.com/rookery/games/engine"
	"example.com/rookery/games/gamestest"
	"example.com/rookery/games/uci"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/address"
	"example.com/rookery/internal/policy"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// backRank is small, so that the built-in engine is quick: Black should make
// room for the king, and after Kh8 is mated by Ra8.
const backRank = "6k1/5ppp/8/8/8/8/7r/R3K3 b - - 0 30"

func backRankMate() *pb.ImportedGame {
	return &pb.ImportedGame{Fen: backRank, Actions: []string{"g8h8", "a1a8"}, Result: "1-0"}
}

// quickMate is a different game for each n, and takes almost no search.
func quickMate(n int) *pb.ImportedGame {
	return &pb.ImportedGame{Fen: fmt.Sprint("7k/5ppp/8/8/8/8/8/R3K3 w - - 0 ", n+1), Actions: []string{"a1a8"}}
}

var ann = address.Review("ann")

type desk struct {
	*hosttest.World
	t *testing.T
}

func newDesk(t *testing.T, config Config, stockfish *uci.Pool) desk {
	return desk{hosttest.New(t, Kind(config, Engines{BuiltIn: engine.NewPool(1, 1), Stockfish: stockfish}), PgnKind()), t}
}

func (d desk) start(game proto.Message) string {
	d.t.Helper()
	return d.Must("ann", ann, game).(*pb.ReviewSummary).Id
}

func (d desk) get(id string) *pb.Review {
	d.t.Helper()
	return d.Must("ann", ann, &pb.GetReview{Id: id}).(*pb.Review)
}

func (d desk) list() *pb.ReviewList {
	d.t.Helper()
	return d.Must("ann", ann, &pb.ListReviews{}).(*pb.ReviewList)
}

func (d desk) refuse(command proto.Message, want pb.Code, says string) {
	d.t.Helper()
	if _, err := d.Ask("ann", ann, command); pb.CodeOf(err) != want || !strings.Contains(err.Error(), says) {
		d.t.Errorf("%.100v: got %v, want %v with %q", command, err, want, says)
	}
}

func TestBlunderIsFoundByEitherEngine(t *testing.T) {
	for name, c := range map[string]struct {
		program func(*testing.T) string
		engine  string
	}{
		"none":      {nil, "Rookery"},
		"broken":    {func(t *testing.T) string { return t.TempDir() }, "Rookery"},
		"stockfish": {func(t *testing.T) string { return gamestest.Program(t, "stockfish") }, "Stockfish"},
	} {
		t.Run(name, func(t *testing.T) {
			var stockfish *uci.Pool
			if c.program != nil {
				stockfish = uci.NewPool(uci.Config{Path: c.program(t), Patience: time.Minute})
				defer stockfish.Close()
			}
			d := newDesk(t, Config{Nodes: 5000}, stockfish)
			r := d.get(d.start(backRankMate()))
			if !r.Complete || len(r.Evaluations) != 3 || r.Summary.Analysed != 3 {
				t.Fatalf("incomplete: %v", r)
			}
			before, after, end := r.Evaluations[0], r.Evaluations[1], r.Evaluations[2]
			if before.Centipawns > -100 || len(before.Line) < 2 || before.Line[0].San == "Kh8" || !strings.HasPrefix(before.Engine, c.engine) {
				t.Errorf("Black was ahead, with a better line by %s, but got %v", c.engine, before)
			}
			if after.Mate != 1 || after.Line[0].San != "Ra8#" || end.Chances != 100 {
				t.Errorf("White mates in 1, but got %v and %v", after, end)
			}
			if r.Moves[0].Judgement != pb.Judgement_JUDGEMENT_BLUNDER || r.Moves[1].Judgement != pb.Judgement_JUDGEMENT_BEST {
				t.Errorf("the moves were judged %v", r.Moves)
			}
			if !slices.Equal(r.KeyMoments, []uint32{0}) || r.Accuracy[0] != 100 || r.Accuracy[1] > 10 {
				t.Errorf("key moments %v, accuracy %v", r.KeyMoments, r.Accuracy)
			}
		})
	}
}

func TestReviewSurvivesACrashAtAnyCommit(t *testing.T) {
	calm := newDesk(t, Config{}, nil)
	want := calm.get(calm.start(quickMate(0)))
	for n := 1; n <= calm.Commits(); n++ {
		for _, landing := range []bool{false, true} {
			d := newDesk(t, Config{}, nil)
			d.CrashAt(n, landing)
			id := d.start(quickMate(0))
			if got := d.get(id); !got.Complete || !proto.Equal(got, want) || d.list().LeftToday != 19 {
				t.Errorf("after a crash at commit %d (landing: %t): %v, with %d left", n, landing, got, d.list().LeftToday)
			}
		}
	}
}

func TestNewLeaderGoesOnUnasked(t *testing.T) {
	d := newDesk(t, Config{}, nil)
	d.HoldJobs = true
	id := d.start(quickMate(0))
	if r := d.get(id); r.Complete || len(r.Moves) != 1 || len(r.Evaluations) != 0 || r.Accuracy != nil {
		t.Errorf("before any search: %v", r)
	}
	d.HoldJobs = false
	d.Outage(time.Minute)
	if r := d.get(id); !r.Complete {
		t.Errorf("after the outage: %v", r)
	}
}

func TestLimitsAndExpiry(t *testing.T) {
	d := newDesk(t, Config{PerDay: reviewsKept + 1}, nil)
	d.Forgetful, d.HoldJobs = true, true
	var ids []string
	for n := range reviewsKept + 1 {
		if n == pendingLimit {
			d.refuse(quickMate(n), pb.Code_CODE_FULL, "3 reviews under way")
			d.HoldJobs, d.Forgetful = false, false
			d.Outage(0)
		}
		ids = append(ids, d.start(quickMate(n)))
	}
	d.refuse(quickMate(99), pb.Code_CODE_LIMIT_REACHED, "21 reviews")
	d.refuse(&pb.GetReview{Id: ids[0]}, pb.Code_CODE_NOT_FOUND, "expired")
	if again, list := d.start(quickMate(1)), d.list(); again != ids[1] || len(list.Reviews) != reviewsKept || list.Reviews[0].Id != ids[reviewsKept] {
		t.Errorf("a game that has a review got %s, and the list is %v", again, list)
	}

	d.Advance(12 * time.Hour)
	last := d.start(quickMate(99))
	d.Advance(keep - time.Hour)
	if list := d.list(); len(list.Reviews) != 1 || !d.get(last).Complete {
		t.Errorf("only the last should be left, of %v", list)
	}
	d.Advance(time.Hour)
	if len(d.Actors(ann.Kind)) != 0 {
		t.Error("something is stored after the last review has expired")
	}
}

func TestDeletedAccountLeavesNothing(t *testing.T) {
	d := newDesk(t, Config{}, nil)
	d.start(quickMate(0))
	d.HoldJobs = true
	d.start(quickMate(1))
	for _, name := range []string{"ann", "one-with-no-reviews"} {
		d.Send(address.Player(name), actor.ID{Kind: ann.Kind, Name: name}, &mail.AccountDeleted{})
	}
	if left := d.Actors(ann.Kind); len(left) != 0 || d.Stored(ann).Rows != 0 {
		t.Errorf("still stored: %v, with %d rows", left, d.Stored(ann).Rows)
	}
}

func TestBadGamesAreRefused(t *testing.T) {
	d := newDesk(t, Config{}, nil)
	shuffle := slices.Repeat([]string{"g1f3", "g8f6", "f3g1", "f6g8"}, plyLimit/4+1)
	atTable := func(result *pb.Result, actions ...string) *pb.SavedGame {
		return &pb.SavedGame{Game: &pb.PlayedGame{Table: "t", Setup: &pb.Setup{}, Result: result}, Actions: actions}
	}
	d.refuse(&pb.ImportedGame{}, invalid, "has 0")
	d.refuse(&pb.ImportedGame{Actions: shuffle}, invalid, "has 1004")
	d.refuse(&pb.ImportedGame{Actions: []string{"e2e4", "e7e4"}}, pb.Code_CODE_ILLEGAL_MOVE, "ply 2")
	d.refuse(&pb.ImportedGame{Variant: "wild"}, pb.Code_CODE_NOT_OFFERED, "not wild")
	d.refuse(&pb.ImportedGame{Variant: "chess960"}, invalid, "needs a FEN")
	d.refuse(&pb.ImportedGame{Fen: backRank + strings.Repeat(" ", 200)}, invalid, "128 bytes")
	d.refuse(&pb.ImportedGame{Result: "2-0"}, invalid, "2-0")
	d.refuse(&pb.ImportedGame{Date: "Ann"}, invalid, "a date is")
	d.refuse(atTable(nil, "e2e4"), pb.Code_CODE_STARTED, "once it has a result")
	d.refuse(atTable(&pb.Result{}, "resign:0"), invalid, "has 0")
	d.refuse(&pb.Evaluate{Fen: "8/8 w"}, invalid, "bad FEN")
	if left := d.list().LeftToday; left != 20 {
		t.Errorf("refusals left %d reviews", left)
	}

	d.HoldJobs = true
	if r := d.get(d.start(atTable(&pb.Result{}, "e2e4", "resign:1"))); len(r.Moves) != 1 || r.Summary.Id != "t" {
		t.Errorf("a resigned game gave %v", r)
	}
	if r := d.get(d.start(&pb.ImportedGame{Actions: shuffle[:20]})); len(r.Moves) != 20 {
		t.Errorf("a game that goes on past a repetition gave %v", r)
	}
}

func TestQuestions(t *testing.T) {
	d := newDesk(t, Config{PerDay: 1}, nil)
	mated := func(n int) *pb.Evaluate { return &pb.Evaluate{Fen: fmt.Sprint("R6k/5ppp/8/8/8/8/8/4K3 b - - 0 ", n+1)} }
	blackMates := &pb.Evaluate{Fen: "r3k3/8/8/8/8/8/5PPP/7K b - - 0 1"}
	d.HoldJobs = true
	id := d.start(quickMate(0))
	d.Must("ann", ann, mated(0))
	d.refuse(&nodev1.AwaitEvaluation{Question: mated(0)}, pb.Code_CODE_BUSY, "waiting")
	d.Must("ann", ann, blackMates)
	d.refuse(&nodev1.AwaitEvaluation{Question: mated(0)}, pb.Code_CODE_STALE, "another position")
	d.HoldJobs = false
	d.Outage(0)
	if e := d.Must("ann", ann, &nodev1.AwaitEvaluation{Question: blackMates}).(*pb.Evaluation); e.Mate != -1 || e.Chances != 0 || e.Line[0].San != "Ra1#" {
		t.Errorf("Black mates in 1, but got %v", e)
	}
	if !d.get(id).Complete {
		t.Error("the review did not go on after the question")
	}
	for n := 2; n < policy.EvaluationsPerReview; n++ {
		d.Must("ann", ann, mated(n))
	}
	d.refuse(mated(0), pb.Code_CODE_LIMIT_REACHED, "50 positions")
}

func TestFullNodeTakesNoNewPlayer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		shared := &analyst{Engines: Engines{BuiltIn: engine.NewPool(1, 1)}, queue: 1}
		idle := &study{State: &stored.State{}, analyst: shared}
		busy := &study{State: &stored.State{Question: &pb.Evaluate{}}, analyst: shared}
		// A context whose Done blocks holds the search where it waits for a worker.
		held := heldContext{t.Context(), make(chan struct{})}
		go func() { _, _ = busy.Prepare()(held) }()
		synctest.Wait()
		if pb.CodeOf(idle.admit()) != pb.Code_CODE_BUSY || busy.admit() != nil {
			t.Errorf("a new player got %v, and the one in the queue %v", idle.admit(), busy.admit())
		}
		close(held.release)
		synctest.Wait()
		if err := idle.admit(); err != nil {
			t.Errorf("with the queue empty: %v", err)
		}
	})
}

type heldContext struct {
	context.Context
	release chan struct{}
}

func (c heldContext) Done() <-chan struct{} {
	<-c.release
	return c.Context.Done()
}
