package board

const (
	checkmatePoints = 20
	crownPoints     = 30
	stalematePoints = 10
	lastKingPoints  = 20
)

// score gives a seat its share of some points. Up to three share, hence thirds.
func (p *Position) score(s Seat, points, shares int) { p.thirds[s] += int16(3 * points / shares) }

// leaders returns the seats with the highest score, out or not.
func (p *Position) leaders() (set Seats) {
	best := max(p.thirds[0], p.thirds[1], p.thirds[2], p.thirds[3])
	for s := range p.seats.All {
		if p.thirds[s] == best {
			set |= Only(s)
		}
	}
	return set
}

// Crown returns the seat that wears the crown, as a set of one or none.
func (p *Position) Crown() Seats {
	if leaders := p.leaders(); p.Contest == Points && !p.NoCrown && leaders.Len() == 1 {
		return leaders & p.live
	}
	return 0
}

// scoreDefeat pays for the checkmate or the stalemate of the seat on turn, and says
// which it is.
func (p *Position) scoreDefeat() Reason {
	if !p.checked {
		p.score(p.turn, stalematePoints, 1)
		return Stalemate
	}
	points := checkmatePoints
	if p.Crown().Has(p.turn) {
		points = crownPoints
	}
	var attackers Seats
	for s := range p.Enemies(p.turn).All {
		if p.Attacked(p.kings[p.turn], Only(s)) {
			attackers |= Only(s)
		}
	}
	for s := range attackers.All {
		p.score(s, points, attackers.Len())
	}
	return Checkmate
}

// petrify puts a seat out and leaves its army as stone.
func (p *Position) petrify(seat Seat, why Reason) {
	p.live &^= Only(seat)
	p.whyOut[seat] = why
	switch {
	case p.live.Len() == 1:
		for s := range p.live.All {
			p.score(s, lastKingPoints, 1)
		}
		p.endOnPoints(LastKing)
	case seat == p.turn:
		p.nextTurn()
	default:
		p.examine() // its only move may have been to take that seat's pawn en passant
	}
}

func (p *Position) endOnPoints(why Reason) { p.result = Result{p.leaders(), why} }
