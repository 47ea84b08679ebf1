package puzzle

import (
	"fmt"
	"strconv"
	"strings"
)

// A Find is a mined puzzle as it is filed: the line and the engine's evidence for it. Its id,
// themes and rating follow from these by rule, so the rules can improve without mining again.
type Find struct {
	// FEN and Moves are as in [Puzzle].
	FEN   string
	Moves []string
	// Mate is the number of moves in which the engine saw mate, or 0.
	Mate int
	// Depth is the search depth at which the engine settled on the hardest move of the solution.
	Depth int
	// Seed and Game name the game that it came from.
	Seed, Game int
}

// String writes the find as one line of six fields, parted by commas.
func (f Find) String() string {
	return fmt.Sprintf("%s,%s,%d,%d,%d,%d", f.FEN, strings.Join(f.Moves, " "), f.Mate, f.Depth, f.Seed, f.Game)
}

// ParseFind reads what [Find.String] writes. It does not replay the moves.
func ParseFind(line string) (Find, error) {
	fields := strings.Split(line, ",")
	if len(fields) != 6 {
		return Find{}, fmt.Errorf("it has %d fields, not 6", len(fields))
	}
	f := Find{FEN: fields[0], Moves: strings.Fields(fields[1])}
	for i, into := range []*int{&f.Mate, &f.Depth, &f.Seed, &f.Game} {
		n, err := strconv.Atoi(fields[2+i])
		if err != nil || n < 0 {
			return Find{}, fmt.Errorf("field %d is %.20q, not a count", 3+i, fields[2+i])
		}
		*into = n
	}
	return f, nil
}

// Puzzle replays the find, and works out the rest.
func (f Find) Puzzle() (Puzzle, error) {
	l, err := replay(f.FEN, f.Moves)
	if err != nil {
		return Puzzle{}, err
	}
	if l.mateIn() != f.Mate {
		return Puzzle{}, fmt.Errorf("the engine saw mate in %d, but the moves give mate in %d (0 is none)", f.Mate, l.mateIn())
	}
	return l.puzzle(l.estimate(f.Depth), l.shows), nil
}
