package mine

import (
	"context"
	"fmt"
	"math/rand/v2"

	"example.com/rookery/games/puzzle"
	"example.com/rookery/games/uci"
)

// A Sample says which puzzles to search again, and how.
type Sample struct {
	// Engine is the path of Stockfish.
	Engine string
	// Size is how many puzzles to search, and Seed picks them.
	Size, Seed int
	// Nodes is the search for each of the solver's moves.
	Nodes int
}

// Recheck searches a sample of puzzles again. It returns how many it searched, and an error for each
// in which the engine now prefers another move, unless both mate at once.
func Recheck(ctx context.Context, puzzles []puzzle.Puzzle, sample Sample) (searched int, changed []error, err error) {
	engine, err := startSession(ctx, sample.Engine)
	if err != nil {
		return 0, nil, err
	}
	defer engine.Close()
	order := rand.New(rand.NewPCG(uint64(sample.Seed), 0)).Perm(len(puzzles))
	for _, i := range order[:min(sample.Size, len(order))] {
		change, err := research(ctx, engine, puzzles[i], sample.Nodes)
		if err != nil {
			return searched, changed, fmt.Errorf("puzzle %s: %w", puzzles[i].ID, err)
		}
		if searched++; change != "" {
			changed = append(changed, fmt.Errorf("puzzle %s: %s", puzzles[i].ID, change))
		}
	}
	return searched, changed, nil
}

// research says where the engine leaves a puzzle's solution, or returns "".
func research(ctx context.Context, engine *session, p puzzle.Puzzle, nodes int) (string, error) {
	game, err := p.Start()
	if err != nil {
		return "", err
	}
	if err := engine.Forget(ctx); err != nil {
		return "", err
	}
	for ply, text := range p.Moves {
		move, err := game.ParseUCI(text)
		if err != nil {
			return "", err
		}
		var best uci.Answer
		if ply%2 == 1 {
			ranking, err := engine.Rank(ctx, game, probe{Nodes: nodes})
			if err != nil {
				return "", err
			}
			best = ranking.Lines[0]
		}
		if err := game.Play(move); err != nil {
			return "", err
		}
		if ply%2 == 1 && best.Action != move && (best.Mate != 1 || !game.Over()) {
			return fmt.Sprintf("move %d is %v, but the engine prefers %v", ply/2+1, move, best.Action), nil
		}
	}
	return "", nil
}
