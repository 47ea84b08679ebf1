// Package grade judges the moves of a game of chess from an engine's scores. It
// measures in chances rather than in pawns, since a pawn that is dropped matters
// much in a level game, and not at all in one that is long decided.
package grade

import (
	"cmp"
	"math"
	"slices"

	"example.com/rookery/games"
)

// Chances are an expected score, from 0 to 100.
type Chances float64

// Even are the chances of a level game.
const Even Chances = 50

const (
	// oddsScale is the advantage, in hundredths of a pawn, that multiplies the odds by e.
	oddsScale = 270
	// halving is the loss that halves a move's accuracy.
	halving = 15
	// accuracyFloor keeps a single move from taking a harmonic mean to nothing.
	accuracyFloor = 10
	keyMoments    = 6
)

// ChancesOf turns a side's advantage, or the moves to a mate that it gives
// (positive) or suffers (negative), into its chances.
func ChancesOf(centipawns, mate int) Chances {
	switch {
	case mate > 0:
		return 100
	case mate < 0:
		return 0
	}
	return Chances(100 / (1 + math.Exp(-float64(centipawns)/oddsScale)))
}

// A Judgement is how good a move was.
type Judgement uint8

// The judgements, best first.
const (
	Best Judgement = iota + 1
	Good
	Inaccuracy
	Mistake
	Blunder
)

// A Move is one that was played, with White's chances on either side of it.
type Move struct {
	Seat          games.Seat
	Before, After Chances
	// Best is set if the engine chose it too.
	Best bool
}

// Loss is what the move cost its side. The engine's own choice costs nothing,
// even if the next search sees further and thinks less of it.
func (m Move) Loss() Chances {
	switch {
	case m.Best:
		return 0
	case m.Seat == 0:
		return max(m.Before-m.After, 0)
	}
	return max(m.After-m.Before, 0)
}

// Judgement classifies the move by its loss.
func (m Move) Judgement() Judgement {
	switch loss := m.Loss(); {
	case m.Best:
		return Best
	case loss >= 20:
		return Blunder
	case loss >= 10:
		return Mistake
	case loss >= 5:
		return Inaccuracy
	}
	return Good
}

// Accuracy rates a side's play from 0 to 100, which is also the rating of a side
// that made no move. It is halfway between the mean of the moves' accuracies and
// their harmonic mean, so that many easy moves do not hide one that lost the game.
func Accuracy(moves []Move, seat games.Seat) float64 {
	var count, sum, inverses float64
	for _, m := range moves {
		if m.Seat == seat {
			accuracy := 100 * math.Exp2(-float64(m.Loss())/halving)
			count, sum, inverses = count+1, sum+accuracy, inverses+1/max(accuracy, accuracyFloor)
		}
	}
	if count == 0 {
		return 100
	}
	return (sum/count + count/inverses) / 2
}

// KeyMoments lists, in the order of play, the indexes of the six costliest
// mistakes and blunders, or in a game that has none of its inaccuracies.
func KeyMoments(moves []Move) []int {
	moments := worseThan(moves, Inaccuracy)
	if len(moments) == 0 {
		moments = worseThan(moves, Good)
	}
	slices.SortStableFunc(moments, func(a, b int) int { return cmp.Compare(moves[b].Loss(), moves[a].Loss()) })
	moments = moments[:min(len(moments), keyMoments)]
	slices.Sort(moments)
	return moments
}

func worseThan(moves []Move, bar Judgement) (indexes []int) {
	for i, m := range moves {
		if m.Judgement() > bar {
			indexes = append(indexes, i)
		}
	}
	return indexes
}
