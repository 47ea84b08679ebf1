package uci

import (
	"fmt"

	"example.com/rookery/games"
	"example.com/rookery/games/internal/uciproc"
)

// An Answer is an engine's move, and its opinion of the game after it. Scores are those of the side
// that makes the move; both are 0 if the engine gave none.
type Answer struct {
	Action games.Action
	// Score is the advantage in hundredths of a pawn. It is 0 when Mate is not.
	Score int
	// Mate is the number of moves to a forced mate, negative for the side that gets mated, or 0.
	Mate int
	// Line is the expected play. It starts with Action, and all of it is legal.
	Line []games.Action
	// Engine is the name that the engine announced.
	Engine string
	// Elo is the strength that it played at, after clamping, or 0 for full strength.
	Elo int
}

// An analysis holds the latest variation for each first move, because an engine of limited
// strength weighs several and may play any of them.
type analysis map[string]uciproc.Variation

func (a analysis) note(words []string) {
	v, ok := uciproc.ReadVariation(words)
	if !ok {
		return
	}
	// A bound says less than the last full score.
	if _, known := a[v.Moves[0]]; !known || !v.Bound {
		a[v.Moves[0]] = v
	}
}

// answer checks the engine's move, and keeps as much of its variation as can be played.
func (a analysis) answer(game *games.Game, best string) (Answer, error) {
	action, err := game.ParseUCI(best)
	if err != nil {
		return Answer{}, fmt.Errorf("it chose %.20q: %w", best, err)
	}
	v, known := a[best]
	if !known {
		v.Moves = []string{best}
	}
	return Answer{Action: action, Score: v.Score, Mate: v.Mate, Line: v.Playable(game)}, nil
}
