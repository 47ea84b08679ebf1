package puzzle

import "example.com/rookery/games"

// traits are what makes a line hard for a person to find.
type traits struct {
	moves     int  // the solver's
	depth     int  // at which the engine settled
	quiet     bool // one of them, before the last, neither checks nor captures
	sacrifice bool // the solver is two pawns or more down along the way
	checks    bool // the first move checks, and so is among the first that anyone tries
	mates     bool
}

func (l *line) traits(depth int) traits {
	t := traits{moves: len(l.plies) / 2, depth: depth, checks: l.plies[1].checks, mates: l.mates}
	start := l.plies[1].before.lead(l.solver)
	for i := 1; i+1 < len(l.plies); i += 2 {
		move := l.plies[i]
		t.quiet = t.quiet || !move.checks && move.captured().kind == 0
		t.sacrifice = t.sacrifice || l.plies[i+1].after.lead(l.solver) <= start-2*games.Pawn.Value()
	}
	return t
}

func (l *line) estimate(depth int) int { return 1000 + l.traits(depth).moves }
