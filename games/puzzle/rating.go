package puzzle

// The terms of a rating: a least-squares fit to puzzles that people's attempts have rated.
// docs/puzzles.md has the method and the error.
const (
	baseRating = 1140
	perMove    = 210 // of the solver's, after the first
	perDepth   = 90  // that the engine needed, after the first
	deepest    = 10
	quietMove  = 50
	firstCheck = -90 // checks are what anyone tries first
	endsInMate = -110
)

// estimate rates a line on which the engine settled at a depth.
func (l *line) estimate(depth int) int {
	rating := baseRating + perMove*(len(l.plies)/2-1) + perDepth*(min(max(depth, 1), deepest)-1)
	last := l.plies[len(l.plies)-1]
	if l.anyMove(func(p ply) bool { return p != last && !p.checks && p.captured().kind == 0 }) {
		rating += quietMove
	}
	if l.plies[1].checks {
		rating += firstCheck
	}
	if l.mates {
		rating += endsInMate
	}
	return rating
}
