// Package enginebot makes a chess engine choose a bot's moves.
package enginebot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"example.com/rookery/games"
	"example.com/rookery/games/engine"
	"example.com/rookery/games/uci"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	// movesToGo is over how many moves a clock is spread, however far the game has come.
	movesToGo = 40
	// hurry is the thinking time under which the built-in engine plays at its fastest.
	hurry = 100 * time.Millisecond
)

// Engine is the built-in engine or a UCI program.
type Engine struct {
	Name string
	// MoveTime is the longest that it thinks. It takes less when its clock is short.
	MoveTime time.Duration

	variants []games.Variant
	search   func(context.Context, *games.Game, time.Duration) (games.Action, error)
}

// BuiltIn returns the engine that plays every variant.
func BuiltIn(level engine.Level) *Engine {
	search := func(ctx context.Context, game *games.Game, limit time.Duration) (games.Action, error) {
		level := level
		if limit < hurry {
			level = engine.Easy
		}
		choice, err := engine.Search(ctx, game, level, rand.Uint64())
		return choice.Action, err
	}
	return &Engine{Name: "Rookery", variants: games.Variants(), search: search}
}

// UCI returns the engine of a pool, at a strength or with 0 at its full one. It tries a
// search in each variant of chess, so that a program which cannot play fails before any game.
func UCI(ctx context.Context, pool *uci.Pool, elo int) (*Engine, error) {
	e := &Engine{search: func(ctx context.Context, game *games.Game, limit time.Duration) (games.Action, error) {
		answer, err := pool.Search(ctx, uci.Query{Game: game, Elo: elo, MoveTime: limit})
		return answer.Action, err
	}}
	fen, err := games.Chess960FEN(0)
	if err != nil {
		return nil, err
	}
	for _, setup := range []games.Setup{{Variant: games.Standard}, {Variant: games.Chess960, FEN: fen}} {
		game, err := games.New(setup)
		if err != nil {
			return nil, err
		}
		if _, err := e.search(ctx, game, hurry); err == nil {
			e.variants = append(e.variants, setup.Variant)
		} else if setup.Variant == games.Standard || !errors.Is(err, uci.ErrUnsupported) {
			return nil, err
		}
	}
	e.Name, err = pool.Name(ctx)
	return e, err
}

// Plays reports whether the engine knows a table's variant.
func (e *Engine) Plays(setup *pb.Setup) bool {
	variant, err := variantOf(setup)
	return err == nil && slices.Contains(e.variants, variant)
}

// Move is a client.MoveFunc.
func (e *Engine) Move(ctx context.Context, table *pb.Table) (string, error) {
	game, err := gameOf(table)
	if err != nil {
		return "", err
	}
	action, err := e.search(ctx, game, thinkingTime(table, e.MoveTime))
	if err != nil {
		return "", err
	}
	return action.String(), nil
}

func variantOf(setup *pb.Setup) (games.Variant, error) {
	return games.ParseVariant(cmp.Or(setup.GetVariant(), games.Standard.String()))
}

// gameOf replays the whole game, so that the engine sees repetitions.
func gameOf(table *pb.Table) (*games.Game, error) {
	variant, err := variantOf(table.Setup)
	if err != nil {
		return nil, err
	}
	game, err := games.New(games.Setup{Variant: variant, FEN: table.Setup.GetFen(), NoCrown: table.Setup.GetNoCrown()})
	if err != nil {
		return nil, err
	}
	for i, ply := range table.Plies {
		action, err := games.ParseAction(ply.Action)
		if err == nil {
			err = game.Apply(action)
		}
		if err != nil {
			return nil, fmt.Errorf("ply %d: %w", i, err)
		}
	}
	return game, nil
}

// thinkingTime leaves at least half of any limit for the network.
func thinkingTime(table *pb.Table, longest time.Duration) time.Duration {
	ms := func(n uint32) time.Duration { return time.Duration(n) * time.Millisecond }
	clock := table.State.GetClock()
	if limit := ms(clock.GetMoveMs()); limit > 0 {
		longest = min(longest, limit/2)
	}
	if len(clock.GetLeftMs()) == 0 {
		return longest
	}
	left := ms(clock.LeftMs[table.State.Position.Turn])
	// To an engine, no time at all would mean no limit.
	return max(min(longest, left/movesToGo+ms(table.Setup.GetTime().GetIncrementMs())/2, left/2), time.Millisecond)
}
