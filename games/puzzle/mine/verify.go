package mine

import (
	"context"

	"example.com/rookery/games"
	"example.com/rookery/games/puzzle"
	"example.com/rookery/games/uci"
)

const (
	maxSolverMoves = 4
	// A move is clearly best if it scores at least winning, the next best at most rival, and the
	// two are margin apart.
	winning, rival, margin = 250, 200, 230
	// spoils is the material, in pawns, that a line must win if it does not mate.
	spoils = 2
)

// A line is traced twice: cheaply, which drops most candidates, and then in earnest.
var (
	sift  = probe{Lines: 2, Nodes: 2_500, Depth: 10}
	assay = probe{Lines: 2, Nodes: 40_000, Depth: 16}
)

// verify decides whether a blunder in game leaves a puzzle, which is expected to take so many moves.
func (m *miner) verify(ctx context.Context, game *games.Game, slip games.Action, moves int) (puzzle.Find, bool, error) {
	find, ok, err := trace(ctx, m.engine, sift, game, slip)
	if err != nil || !ok || moves > 1 && len(find.Moves) == 2 {
		return find, false, err
	}
	// With nothing remembered, the depth at which the engine sees a move says how hard it is.
	if err := m.engine.Forget(ctx); err != nil {
		return find, false, err
	}
	return trace(ctx, m.engine, assay, game, slip)
}

// trace follows best play after a blunder until the solver has mated or won material. It fails at
// the first move of the solver's that is not clearly best.
func trace(ctx context.Context, engine *session, probe probe, before *games.Game, slip games.Action) (puzzle.Find, bool, error) {
	find := puzzle.Find{FEN: before.FEN()}
	game, err := games.New(games.Setup{FEN: find.FEN})
	if err != nil {
		return find, false, err
	}
	play := func(move games.Action) bool {
		find.Moves = append(find.Moves, game.UCI(move))
		return game.Play(move) == nil && !game.Over()
	}
	if !play(slip) || len(game.Legal()) < 2 {
		return find, false, nil
	}
	solver := game.Turn()
	// Counting from before the blunder makes a plain recapture no gain.
	goal := lead(before, solver) + spoils
	for step := range maxSolverMoves {
		ranking, err := engine.Rank(ctx, game, probe)
		if err != nil {
			return find, false, err
		}
		best := ranking.Lines[0]
		if step == 0 {
			find.Mate = max(best.Mate, 0)
		}
		if find.Mate > maxSolverMoves || best.Mate != max(find.Mate-step, 0) || !clearlyBest(ranking.Lines) {
			break
		}
		find.Depth = max(find.Depth, ranking.Settled)
		won := find.Mate == 0 && leadAfter(game, best.Line, 2) >= goal && leadAfter(game, best.Line, 4) >= goal
		if !play(best.Action) {
			return find, best.Mate == 1, nil
		}
		if won {
			return find, true, nil
		}
		if len(best.Line) < 2 || !play(best.Line[1]) {
			break
		}
	}
	return find, false, nil
}

// clearlyBest reports whether the first line is the only good one. A mate in one may have rivals,
// since any mate solves a puzzle.
func clearlyBest(lines []uci.Answer) bool {
	best := lines[0]
	if len(lines) == 1 || best.Mate == 1 {
		return true
	}
	second := worth(lines[1])
	if best.Mate > 0 {
		return second < decided
	}
	return best.Score >= winning && second <= rival && best.Score-second >= margin
}

// lead is a seat's advantage in material.
func lead(game *games.Game, s games.Seat) int { return game.Material(s) - game.Material(1-s) }

// leadAfter is the lead of the seat on turn after some plies of a legal line.
func leadAfter(game *games.Game, line []games.Action, plies int) int {
	after := game.Clone()
	for _, move := range line[:min(plies, len(line))] {
		if after.Play(move) != nil {
			break
		}
	}
	return lead(after, game.Turn())
}
