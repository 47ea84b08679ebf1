package puzzle

import (
	"errors"
	"fmt"

	"example.com/rookery/games"
)

// ErrEnded is for a move that comes after an attempt's last.
var ErrEnded = errors.New("the attempt has ended")

// A Verdict is how an attempt stands.
type Verdict uint8

// The verdicts.
const (
	// Open means that the solver is to move.
	Open Verdict = iota + 1
	Wrong
	Solved
)

// An Attempt is a solver's moves, judged.
type Attempt struct {
	Verdict Verdict
	// Played has the moves of both sides from the puzzle's FEN, a wrong one included.
	Played []games.Action
	// Rest has what is left of the solution while the attempt is Open.
	Rest []games.Action
}

// Try judges the solver's moves, which are given without the replies. A move is right if it is the
// solution's, or if it mates. The error is ErrEnded, or the rules' refusal of a move.
func (p Puzzle) Try(moves []string) (Attempt, error) {
	game, err := p.Start()
	if err != nil {
		return Attempt{}, err
	}
	rest := make([]games.Action, len(p.Moves))
	for i, text := range p.Moves {
		if rest[i], err = games.ParseAction(text); err != nil {
			return Attempt{}, err
		}
	}
	verdict := Open
	for i := 0; verdict == Open; i++ {
		if err := game.Play(rest[0]); err != nil {
			return Attempt{}, err
		}
		if i == len(moves) {
			return Attempt{Open, game.Actions(), rest[1:]}, nil
		}
		move, err := game.ParseUCI(moves[i])
		if err == nil {
			err = game.Play(move)
		}
		switch {
		case err != nil:
			return Attempt{}, fmt.Errorf("move %d: %w", i+1, err)
		case mated(game) || move == rest[1] && len(rest) == 2:
			verdict = Solved
		case move != rest[1]:
			verdict = Wrong
		}
		rest = rest[2:]
	}
	if judged := game.Len() / 2; judged < len(moves) {
		return Attempt{}, fmt.Errorf("%w at move %d", ErrEnded, judged)
	}
	return Attempt{Verdict: verdict, Played: game.Actions()}, nil
}
