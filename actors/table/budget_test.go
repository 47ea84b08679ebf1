package table

import (
	"fmt"
	"math"
	"testing"
	"testing/synctest"
	"time"

	"google.golang.org/protobuf/types/known/anypb"

	"example.com/rookery/actors/table/internal/stored"
	"example.com/rookery/games"
	"example.com/rookery/games/gamestest"
	"example.com/rookery/games/uci"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

func TestABudgetShrinksUnderLoadOnlyToItsFloor(t *testing.T) {
	for _, c := range []struct {
		elo          uint32
		ahead, nodes int
	}{{1700, 0, 100_000}, {1700, 3, 25_000}, {1700, 500, 20_000}, {1701, 500, 50_000}, {0, 500, 500_000}} {
		if got := budgetOf(c.elo).nodes(c.ahead); got != c.nodes {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}

func TestOnlyACrowdedNodeSearchesQuickly(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var q queue
		quick := func(elo uint32) bool {
			found, leave := q.join(2)
			defer leave()
			return stockfishQuery(elo, found).Cold
		}
		var leaves []func()
		for range 2 * crowdedQueue {
			if quick(1700) {
				t.Fatalf("it is quick behind %d searches", len(leaves))
			}
			_, leave := q.join(2)
			leaves = append(leaves, leave)
		}
		if !quick(1700) || quick(2000) {
			t.Error("in a crowd, only a strength that has a quick search must use one")
		}
		for _, leave := range leaves {
			leave()
		}
		if !quick(1700) {
			t.Error("it slows down as soon as the queue has gone, and so makes another")
		}
		if time.Sleep(crowdedTime); quick(1700) {
			t.Error("it is still quick long after the crowd")
		}
	})
}

// BenchmarkQuickSearches plays 100 games between each quick search and the usual
// one at its strength, with the colours in turn. Run it with -benchtime 1x.
func BenchmarkQuickSearches(b *testing.B) {
	const matchGames, tolerance = 100, 150
	pool := uci.NewPool(uci.Config{Path: gamestest.Program(b, "stockfish")})
	defer pool.Close()
	for elo, quick := range quickSearches {
		b.Run(fmt.Sprint(elo), func(b *testing.B) {
			score := 0.0
			for number := range matchGames {
				score += playMatchGame(b, pool, quick, stockfishQuery(elo, backlog{ahead: 1}), games.Seat(number%2)) / matchGames
			}
			ahead := 400 * math.Log10(score/(1-score))
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(score, "score")
			b.ReportMetric(float64(elo)+ahead, "Elo")
			if math.Abs(ahead) > tolerance {
				b.Errorf("a score of %.2f puts it %+.0f from its label", score, ahead)
			}
		})
	}
}

// playMatchGame returns the score of the first search, which has the given seat.
func playMatchGame(b *testing.B, pool *uci.Pool, first, second uci.Query, seat games.Seat) float64 {
	game, err := games.New(games.Setup{})
	for err == nil && !game.Over() {
		query := second
		if game.Turn() == seat {
			query = first
		}
		query.Game, query.MoveTime = game, time.Minute
		var answer uci.Answer
		if answer, err = pool.Search(b.Context(), query); err == nil {
			err = game.Play(answer.Action)
		}
	}
	if err != nil {
		b.Fatal(err)
	}
	switch result, _ := game.Result(); {
	case len(result.Winners) == 0:
		return 0.5
	case result.Winners[0] == seat:
		return 1
	}
	return 0
}

func TestAnEngineThatIsBehindNamesNoPrice(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tb := &table{node: &node{config: DefaultConfig()}, State: &stored.State{}}
		request, err := anypb.New(&pb.PlayComputer{Room: pb.ComputerRoom_COMPUTER_ROOM_CAFE})
		if err != nil {
			t.Fatal(err)
		}
		expect := func(when string, want pb.Code) {
			if _, err := tb.price(&nodev1.GetPrice{Request: request}); pb.CodeOf(err) != want {
				t.Errorf("%s: got %v, want %v", when, err, want)
			}
		}
		_, finishOldest := tb.builtInQueue.join(1)
		time.Sleep(longWait)
		expect("with one slow search", pb.Code_CODE_UNSPECIFIED)
		for range 100 {
			tb.builtInQueue.join(1)
		}
		expect("with a queue behind it", pb.Code_CODE_LIMIT_REACHED)
		finishOldest()
		expect("with a long queue that is moving", pb.Code_CODE_UNSPECIFIED)
	})
}
