package uciproc

import (
	"slices"

	"example.com/rookery/games"
)

// A Variation is a line of play that an engine reports, with its score for the side to move.
type Variation struct {
	Score, Mate int
	Moves       []string
	// Bound is set if the search was cut short, so that the score is not exact.
	Bound bool
}

// ReadVariation reads a line such as "info depth 9 score cp 31 pv e2e4 e7e5".
func ReadVariation(words []string) (_ Variation, ok bool) {
	pv := slices.Index(words, "pv")
	if words[0] != "info" || pv < 0 || pv+1 == len(words) || slices.Contains(words, "string") {
		return Variation{}, false
	}
	return Variation{
		Score: NumberAfter(words, "cp"), Mate: NumberAfter(words, "mate"), Moves: words[pv+1:],
		Bound: slices.Contains(words, "lowerbound") || slices.Contains(words, "upperbound"),
	}, true
}

// Playable returns as many of the moves as are legal from a game's position.
func (v Variation) Playable(game *games.Game) (line []games.Action) {
	game = game.Clone()
	for _, text := range v.Moves {
		action, err := game.ParseUCI(text)
		if err != nil || game.Play(action) != nil {
			break
		}
		line = append(line, action)
	}
	return line
}
