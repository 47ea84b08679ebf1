package uci

import (
	"context"
	"errors"
	"reflect"
	"strings"
	"testing"
	"time"

	"example.com/rookery/games"
	"example.com/rookery/games/gamestest"
)

var (
	standard = games.Setup{}
	// castlingMates has one mate in one: castling, with a king that stays where it is.
	castlingMates = games.Setup{Variant: games.Chess960, FEN: "4rkr1/4p1p1/8/8/8/8/8/6KR w H - 0 1"}
)

func newGame(setup games.Setup, moves ...string) *games.Game {
	game, err := games.New(setup)
	if err != nil {
		panic(err)
	}
	for _, move := range moves {
		action, err := game.ParseUCI(move)
		if err != nil || game.Play(action) != nil {
			panic("cannot play " + move)
		}
	}
	return game
}

// stockfish returns a pool of the real engine, none of whose processes may fail.
func stockfish(t *testing.T) *Pool {
	pool := NewPool(Config{
		Path:      gamestest.Program(t, "stockfish"),
		Patience:  time.Minute,
		OnFailure: func(err error) { t.Error(err) },
	})
	t.Cleanup(pool.Close)
	return pool
}

func TestStockfish(t *testing.T) {
	pool := stockfish(t)
	search := func(t *testing.T, game *games.Game, elo int) Answer {
		t.Helper()
		answer, err := pool.Search(t.Context(), Query{Game: game, Elo: elo, Nodes: 5000, MoveTime: time.Minute})
		if err != nil {
			t.Fatal(err)
		}
		return answer
	}

	t.Run("name", func(t *testing.T) {
		if name, err := pool.Name(t.Context()); !strings.HasPrefix(name, "Stockfish") {
			t.Errorf("got %q and error %v", name, err)
		}
	})
	t.Run("mates", func(t *testing.T) {
		for want, game := range map[string]*games.Game{
			"d8h4":  newGame(standard, "f2f3", "e7e5", "g2g4"),
			"g1h1":  newGame(castlingMates),
			"f7f8n": newGame(games.Setup{FEN: "6nb/5Ppk/7p/7P/8/8/8/K7 w - -"}),
		} {
			if got := search(t, game, 0); got.Action.String() != want || got.Mate != 1 {
				t.Errorf("got %+v, want mate by %s", got, want)
			}
		}
	})
	t.Run("knows of repetitions", func(t *testing.T) {
		game := newGame(games.Setup{FEN: "6nk/8/8/8/8/8/Q7/K7 w - - 0 1"}, "a2b1", "g8f6", "b1a2", "f6g8", "a2b1", "g8f6", "b1a2")
		if got := search(t, game, 0); got.Action.String() != "f6g8" || got.Score < -20 || got.Mate != 0 {
			t.Errorf("a queen down, it should take the draw: got %+v", got)
		}
	})
	t.Run("weak play leaves no trace", func(t *testing.T) {
		before := search(t, newGame(standard), 0)
		fen, _ := games.Chess960FEN(0)
		game := newGame(games.Setup{Variant: games.Chess960, FEN: fen})
		for game.Len() < 8 && !game.Over() {
			answer := search(t, game, 1)
			if err := game.Play(answer.Action); err != nil || answer.Elo < 1000 {
				t.Fatalf("got %+v and error %v", answer, err)
			}
		}
		if after := search(t, newGame(standard), 0); !reflect.DeepEqual(after, before) || len(after.Line) < 2 {
			t.Errorf("got %+v, then %+v", before, after)
		}
	})
	t.Run("cancel", func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
		defer cancel()
		if _, err := pool.Search(ctx, Query{Game: newGame(standard), MoveTime: time.Minute}); !errors.Is(err, context.DeadlineExceeded) {
			t.Fatalf("got %v", err)
		}
		if got := search(t, newGame(castlingMates), 0); got.Mate != 1 {
			t.Errorf("the next search got %+v", got)
		}
	})
}

func TestAnOverfullBoardIsNotSent(t *testing.T) {
	crowded := newGame(games.Setup{FEN: "rnbqkbnr/pppppppp/8/8/8/7N/PPPPPPPP/RNBQKBNR w KQkq - 0 1"})
	if _, err := stockfish(t).Search(t.Context(), Query{Game: crowded, Nodes: 100}); !errors.Is(err, ErrUnsupported) {
		t.Errorf("33 pieces got %v", err)
	}
}

func TestALimitedSearchFirstRepeatsThePreviousOne(t *testing.T) {
	const start = "position fen rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 moves e2e4"
	game := newGame(standard, "e2e4", "e7e5", "g1f3")
	shallow := []step{{start, "go nodes 50 movetime 500"}, {start + " e7e5 g1f3", "go depth 4 movetime 500"}}
	if got, err := (Query{Game: game, Elo: 1700, Nodes: 100, Depth: 4, MoveTime: time.Second}).steps(); err != nil || !reflect.DeepEqual(got, shallow) {
		t.Errorf("with a depth: got %v, %v", got, err)
	}
	if got, err := (Query{Game: game, Elo: 1700, Depth: 4, MoveTime: time.Second / 2, Cold: true}).steps(); err != nil || !reflect.DeepEqual(got, shallow[1:]) {
		t.Errorf("cold: got %v, %v", got, err)
	}
	for elo, want := range map[int][]step{
		0:    {{start + " e7e5 g1f3", "go movetime 1000"}},
		1700: {{start, "go movetime 500"}, {start + " e7e5 g1f3", "go movetime 500"}},
	} {
		if got, err := (Query{Game: game, Elo: elo, MoveTime: time.Second}).steps(); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("at Elo %d: got %q, %v; want %q", elo, got, err, want)
		}
	}
}
