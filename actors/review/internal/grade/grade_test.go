package grade

import (
	"math"
	"slices"
	"testing"
)

// costing returns White's moves that lose so much each, from a won game.
func costing(losses ...Chances) (moves []Move) {
	for _, loss := range losses {
		moves = append(moves, Move{Before: 100, After: 100 - loss})
	}
	return moves
}

func TestChances(t *testing.T) {
	for _, c := range []struct {
		centipawns, mate int
		want             Chances
	}{{0, 0, 50}, {100, 0, 59.2}, {-100, 0, 40.8}, {300, 0, 75.2}, {1e9, 0, 100}, {-1e9, 0, 0}, {0, 7, 100}, {0, -1, 0}} {
		if got := ChancesOf(c.centipawns, c.mate); !(math.Abs(float64(got-c.want)) < 0.05) {
			t.Errorf("%d centipawns and mate %d give %v, want %v", c.centipawns, c.mate, got, c.want)
		}
	}
}

func TestJudgement(t *testing.T) {
	for name, c := range map[string]struct {
		move Move
		want Judgement
	}{
		"just short of an inaccuracy":    {Move{Before: 50, After: 45.1}, Good},
		"an inaccuracy":                  {Move{Before: 50, After: 45}, Inaccuracy},
		"a mistake":                      {Move{Before: 50, After: 40}, Mistake},
		"a blunder":                      {Move{Before: 50, After: 30}, Blunder},
		"Black loses what White gains":   {Move{Seat: 1, Before: 50, After: 70}, Blunder},
		"a gain is no loss":              {Move{Seat: 1, Before: 50, After: 10}, Good},
		"the engine's own choice":        {Move{Before: 50, After: 10, Best: true}, Best},
		"a knight in a level game":       {Move{Before: ChancesOf(0, 0), After: ChancesOf(-300, 0)}, Blunder},
		"a knight in a game that is won": {Move{Before: ChancesOf(1500, 0), After: ChancesOf(1200, 0)}, Good},
	} {
		if got := c.move.Judgement(); got != c.want {
			t.Errorf("%s: got %d, want %d", name, got, c.want)
		}
	}
}

func TestAccuracy(t *testing.T) {
	for _, c := range []struct {
		losses []Chances
		want   float64
	}{{nil, 100}, {[]Chances{0, 0}, 100}, {[]Chances{15}, 50}, {[]Chances{0, 15}, 70.83}, {append(make([]Chances, 29), 60), 86.9}} {
		moves := costing(c.losses...)
		if got := Accuracy(moves, 0); !(math.Abs(got-c.want) < 0.05) || Accuracy(moves, 1) != 100 {
			t.Errorf("losses %v give %.2f and %.2f, want %.2f and 100", c.losses, got, Accuracy(moves, 1), c.want)
		}
	}
}

func TestKeyMoments(t *testing.T) {
	for _, c := range []struct {
		losses []Chances
		want   []int
	}{
		{[]Chances{0, 4}, nil},
		{[]Chances{0, 6, 1, 9}, []int{1, 3}},
		{[]Chances{6, 12, 9, 40}, []int{1, 3}},
		{[]Chances{30, 11, 12, 10, 50, 13, 14, 90}, []int{0, 2, 4, 5, 6, 7}},
	} {
		if got := KeyMoments(costing(c.losses...)); !slices.Equal(got, c.want) {
			t.Errorf("losses %v give %v, want %v", c.losses, got, c.want)
		}
	}
}
