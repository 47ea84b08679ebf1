// Package engine plays every variant. A search is a pure function of the game, the
// level and a seed, since levels are budgets of positions rather than of time.
package engine

import (
	"context"
	"fmt"

	"example.com/rookery/games"
)

// A Level is a strength of play. Store or send its String, not its number.
type Level uint8

// The levels of every variant, weakest first.
const (
	Easy Level = iota + 1
	Tricky
	Sharp
)

// The rated levels. At chess each is a match for Stockfish 15 with UCI_Elo set to
// the number in its name; BenchmarkRatedLevels measures how nearly.
const (
	Elo1350 Level = Sharp + 1 + iota
	Elo1700
)

// MaxElo is the rating of the strongest level.
const MaxElo = 1700

// Rated returns the rated level that is nearest to a rating, where 0 asks for the strongest.
func Rated(elo int) Level {
	if elo != 0 && abs(elo-Elo1350.Elo()) < abs(elo-Elo1700.Elo()) {
		return Elo1350
	}
	return Elo1700
}

// An effort is what a level spends on a move.
type effort struct {
	name   string
	nodes  int // positions to visit
	whim   int // the most that chance adds to a move's score
	trades int // trades to search, of those that look best
	elo    int // of a rated level
}

var efforts = [...]effort{
	Easy:   {"easy", 1_200, 90, 1, 0},
	Tricky: {"tricky", 8_000, 30, 3, 0},
	Sharp:  {"sharp", 50_000, 6, 8, 0},

	Elo1350: {"elo-1350", 2_500, 55, 1, 1350},
	Elo1700: {"elo-1700", 24_000, 8, 3, MaxElo},
}

// ParseLevel reads "easy", "tricky", "sharp", or a rated level such as "elo-1700".
func ParseLevel(name string) (Level, error) {
	for l := Easy; l.known(); l++ {
		if l.String() == name {
			return l, nil
		}
	}
	return 0, fmt.Errorf("unknown level %.20q: choose easy, tricky or sharp", name)
}

func (l Level) known() bool { return l >= Easy && int(l) < len(efforts) }

// Elo returns the rating of a rated level, and 0 for any other.
func (l Level) Elo() int {
	if !l.known() {
		return 0
	}
	return efforts[l].elo
}

func (l Level) String() string {
	if !l.known() {
		return fmt.Sprintf("Level(%d)", uint8(l))
	}
	return efforts[l].name
}

// A Choice is what a search found for the seat on turn.
type Choice struct {
	// Action is legal: a move, a sacrifice, a trade, or the claim of a draw.
	Action games.Action
	// Score is how far ahead the seat's side stands, in hundredths of a pawn.
	Score int
	// Mate counts the actions, by anyone, to a forced end that the search saw: positive
	// if the seat's side wins, negative if it loses, and otherwise 0. It is no proof,
	// since the search does not try every reply.
	Mate int
	// Depth is the last depth searched in full, and Nodes the positions visited.
	Depth, Nodes int
}

// Search chooses the next action for the seat on turn. It only reads g. It gives up
// the processor every fraction of a millisecond, and returns soon after ctx ends,
// with its error. A finished game gives games.ErrGameOver.
func Search(ctx context.Context, g *games.Game, level Level, seed uint64) (Choice, error) {
	switch {
	case !level.known():
		return Choice{}, fmt.Errorf("unknown level %v", level)
	case g.Over():
		return Choice{}, games.ErrGameOver
	}
	s := newSearcher(g, seed)
	defer s.release()
	choice := s.choose(ctx, efforts[level])
	if err := ctx.Err(); err != nil {
		return Choice{}, err
	}
	if choice.Score <= -contempt && g.Claimable() {
		choice.Action, choice.Score, choice.Mate = games.Claim(), 0, 0
	}
	return choice, nil
}
