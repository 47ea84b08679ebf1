package puzzle

import (
	"iter"

	"example.com/rookery/games"
)

// A spot is a square's file and rank, or a step between squares.
type spot struct{ x, y int }

func spotOf(s games.Square) spot { return spot{s.File(), s.Rank()} }

func (s spot) plus(step spot) spot { return spot{s.x + step.x, s.y + step.y} }
func (s spot) onBoard() bool       { return s.x >= 0 && s.x < 8 && s.y >= 0 && s.y < 8 }

// A man is what stands on a square. The zero man is nothing.
type man struct {
	kind games.Kind
	seat games.Seat
}

func (m man) of(seat games.Seat) bool { return m.kind != 0 && m.seat == seat }

// worth is in pawns, with the king above all.
func (m man) worth() int {
	switch m.kind {
	case 0:
		return 0
	case games.King:
		return 100
	}
	return m.kind.Value()
}

// A grid is a board for the study of motifs. They are about who attacks whom, legally or not, which
// the rules do not tell.
type grid [8][8]man

func gridOf(game *games.Game) *grid {
	var g grid
	for _, p := range game.Pieces() {
		g[p.Square.File()][p.Square.Rank()] = man{p.Kind, p.Seat}
	}
	return &g
}

func (g *grid) at(s spot) man { return g[s.x][s.y] }

// army yields the squares of a seat's men.
func (g *grid) army(seat games.Seat) iter.Seq[spot] {
	return func(yield func(spot) bool) {
		for i := range 64 {
			if s := (spot{i / 8, i % 8}); g.at(s).of(seat) && !yield(s) {
				return
			}
		}
	}
}

// next returns the first occupied square along a line.
func (g *grid) next(from, step spot) (spot, bool) {
	s := from.plus(step)
	for s.onBoard() && g.at(s).kind == 0 {
		s = s.plus(step)
	}
	return s, s.onBoard()
}

// slide returns the step by which the man on from could slide to another square of an empty board.
func (g *grid) slide(from, to spot) (step spot, ok bool) {
	dx, dy := to.x-from.x, to.y-from.y
	straight, diagonal := (dx == 0) != (dy == 0), dx != 0 && dx*dx == dy*dy
	kind := g.at(from).kind
	ok = straight && (kind == games.Rook || kind == games.Queen) || diagonal && (kind == games.Bishop || kind == games.Queen)
	return spot{min(max(dx, -1), 1), min(max(dy, -1), 1)}, ok
}

// attacks reports whether the man on from bears on the one on to, friend or foe.
func (g *grid) attacks(from, to spot) bool {
	dx, dy := to.x-from.x, to.y-from.y
	switch m := g.at(from); m.kind {
	case games.Pawn:
		return dx*dx == 1 && dy == 1-2*int(m.seat)
	case games.Knight:
		return dx*dx+dy*dy == 5
	case games.King:
		return max(dx*dx, dy*dy) == 1
	}
	step, slides := g.slide(from, to)
	if !slides {
		return false
	}
	first, _ := g.next(from, step)
	return first == to
}

func (g *grid) defended(s spot) bool {
	for friend := range g.army(g.at(s).seat) {
		if g.attacks(friend, s) {
			return true
		}
	}
	return false
}

// threatens reports whether taking the man on to would pay: he is worth more, or is loose.
func (g *grid) threatens(from, to spot) bool {
	return g.at(to).worth() > g.at(from).worth() || !g.defended(to)
}

// behind returns the enemy whom the man on front shields from the slider on from.
func (g *grid) behind(from, front spot) (spot, bool) {
	step, slides := g.slide(from, front)
	if !slides || !g.attacks(from, front) {
		return spot{}, false
	}
	back, found := g.next(front, step)
	return back, found && g.at(back).of(1-g.at(from).seat)
}
