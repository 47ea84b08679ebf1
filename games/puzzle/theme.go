package puzzle

import (
	"slices"

	"example.com/rookery/games"
)

// A Theme is a motif that a puzzle shows. Themes are spelled as Lichess spells them.
type Theme string

// The themes.
const (
	MateIn1          Theme = "mateIn1"
	MateIn2          Theme = "mateIn2"
	MateIn3          Theme = "mateIn3"
	Fork             Theme = "fork"
	Pin              Theme = "pin"
	Skewer           Theme = "skewer"
	DiscoveredAttack Theme = "discoveredAttack"
	HangingPiece     Theme = "hangingPiece"
	Promotion        Theme = "promotion"
	Endgame          Theme = "endgame"
)

var mates = []Theme{MateIn1, MateIn2, MateIn3}

// Themes lists every theme, in the order in which a puzzle has them.
func Themes() []Theme {
	return []Theme{MateIn1, MateIn2, MateIn3, Fork, Pin, Skewer, DiscoveredAttack, HangingPiece, Promotion, Endgame}
}

// Known reports whether t is one of the themes.
func (t Theme) Known() bool { return slices.Contains(Themes(), t) }

// endgamePieces is the most pieces in an endgame, besides kings and pawns.
const endgamePieces = 4

func (l *line) shows(theme Theme) bool {
	first := l.plies[1]
	switch theme {
	case Fork:
		return l.followedUp(forks)
	case Pin:
		return l.followedUp(winsByPin) || l.anyMove(usesPin)
	case Skewer:
		return l.followedUp(skewers)
	case DiscoveredAttack:
		return l.followedUp(discoversAttack) || l.anyMove(discoversCheck)
	case HangingPiece:
		return !l.mates && first.captured().worth() > 1 && !first.before.defended(first.to)
	case Promotion:
		return l.anyMove(func(p ply) bool { return p.Promotion() != 0 })
	case Endgame:
		return pieces(first.before) <= endgamePieces
	}
	return l.mateIn() == slices.Index(mates, theme)+1
}

func pieces(g *grid) (n int) {
	for _, file := range g {
		for _, m := range file {
			if m.kind != 0 && m.kind != games.Pawn && m.kind != games.King {
				n++
			}
		}
	}
	return n
}

// anyMove reports whether one of the solver's moves passes a test.
func (l *line) anyMove(test func(ply) bool) bool {
	for i := 1; i < len(l.plies); i += 2 {
		if test(l.plies[i]) {
			return true
		}
	}
	return false
}

// followedUp reports whether one of the solver's moves passes a test with its reply and the capture
// that comes next. A motif that the solution does not cash in is only on the board by chance.
func (l *line) followedUp(test func(move, reply, capture ply) bool) bool {
	for i := 1; i+2 < len(l.plies); i += 2 {
		if l.plies[i+2].captured().kind != 0 && test(l.plies[i], l.plies[i+1], l.plies[i+2]) {
			return true
		}
	}
	return false
}

// enemy is the seat against which a move is made.
func (p ply) enemy() games.Seat { return 1 - p.before.at(p.from).seat }

// forks: the man who moved threatens two pieces, and takes one.
func forks(move, _, capture ply) bool {
	g, prongs := move.after, 0
	for target := range g.army(move.enemy()) {
		if g.at(target).kind != games.Pawn && g.attacks(move.to, target) && g.threatens(move.to, target) {
			prongs++
		}
	}
	return prongs >= 2 && capture.from == move.to && g.at(capture.to).of(move.enemy()) && g.attacks(move.to, capture.to)
}

// skewers: a piece steps out of an attack, and one behind it that is worth no more is taken.
func skewers(move, reply, capture ply) bool {
	back, found := move.after.behind(move.to, reply.from)
	return found && capture.from == move.to && capture.to == back && move.after.at(reply.from).worth() >= move.after.at(back).worth()
}

// pinned returns the man who pins the one on front to a greater, and that one.
func (g *grid) pinned(front spot) (pinner, back spot, ok bool) {
	for pinner := range g.army(1 - g.at(front).seat) {
		if back, found := g.behind(pinner, front); found && g.at(back).worth() > g.at(front).worth() && g.threatens(pinner, back) {
			return pinner, back, true
		}
	}
	return spot{}, spot{}, false
}

// winsByPin: a move pins a piece or attacks a pinned one. It is taken where it stands or along the
// pin, or it leaves and the piece behind it is taken.
func winsByPin(move, reply, capture ply) bool {
	g := move.after
	for front := range g.army(move.enemy()) {
		pinner, back, ok := g.pinned(front)
		if !ok || g.at(front).kind == games.Pawn || !g.attacks(move.to, front) {
			continue
		}
		stays := reply.from != front && capture.to == front && !move.checks
		slides := reply.from == front && capture.to == reply.to && reply.to == pinner
		leaves := reply.from == front && capture.from == pinner && capture.to == back
		if stays || slides || leaves {
			return true
		}
	}
	return false
}

// usesPin: a capture or a check is on a square whose guard is pinned to its king by another man.
func usesPin(move ply) bool {
	g := move.after
	if move.captured().kind == 0 && !move.checks {
		return false
	}
	for guard := range g.army(move.enemy()) {
		if g.attacks(guard, move.to) {
			if pinner, back, ok := g.pinned(guard); ok && pinner != move.to && g.at(back).kind == games.King {
				return true
			}
		}
	}
	return false
}

// uncovers reports whether a move opened the line from one man to another.
func (p ply) uncovers(from, to spot) bool {
	back, found := p.before.behind(from, p.from)
	return found && back == to && p.after.attacks(from, to)
}

// discoversAttack: the uncovered man takes his target, or the target flees and the mover takes.
func discoversAttack(move, reply, capture ply) bool {
	if move.uncovers(capture.from, capture.to) {
		return true
	}
	for from := range move.before.army(1 - move.enemy()) {
		if move.uncovers(from, reply.from) && move.after.threatens(from, reply.from) && capture.from == move.to {
			return true
		}
	}
	return false
}

func discoversCheck(move ply) bool {
	for from := range move.before.army(1 - move.enemy()) {
		if back, found := move.before.behind(from, move.from); found && move.after.at(back).kind == games.King && move.uncovers(from, back) {
			return true
		}
	}
	return false
}
