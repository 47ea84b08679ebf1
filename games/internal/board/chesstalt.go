package board

// refereeDuel judges a move in Duel or Conquest, where mate may come in mid-turn.
func (p *Position) refereeDuel() {
	opponent := 1 - p.turn
	p.refereeLoneKings()
	switch {
	case p.Over():
	case p.InCheck(opponent) && !p.hasMove(opponent):
		p.lose(opponent, Checkmate)
	case !p.Chaos && !p.NoAutomaticDraws && p.kingAndMinor(0) && p.kingAndMinor(1):
		p.draw(InsufficientMaterial)
	default:
		p.continueTurn()
	}
}

func (p *Position) kingAndMinor(s Seat) bool {
	return p.Material(s) == Knight.Value() && p.army[s].Len() == 2
}

// refereeLoneKings deals with those who have nothing left but a king.
func (p *Position) refereeLoneKings() {
	for s := range p.live.All {
		switch {
		case p.Over() || p.material[s] > 0:
		case p.Contest == Siege:
			p.eliminate(s, LoneKing)
		case p.SideMaterial(s) == 0:
			p.lose(s, LoneKing)
		}
	}
}

// eliminate takes a seat and its pieces out of a Brawl or a Siege.
func (p *Position) eliminate(seat Seat, why Reason) {
	for s := range p.army[seat].All {
		p.lift(s)
	}
	p.live &^= Only(seat)
	p.banks[seat], p.whyOut[seat] = 0, why
	if p.live&p.Armies[seat].allies == 0 {
		p.lose(seat, why)
	}
}

// SideMaterial totals the values of the pieces of a seat and its allies.
func (p *Position) SideMaterial(seat Seat) (total int) {
	for s := range p.Armies[seat].allies.All {
		total += p.Material(s)
	}
	return total
}

// endOnMaterial settles a stalemate. Seats 0 and 1 are always on opposite sides.
func (p *Position) endOnMaterial() {
	switch lead := p.SideMaterial(0) - p.SideMaterial(1); {
	case lead > 0:
		p.lose(1, Stalemate)
	case lead < 0:
		p.lose(0, Stalemate)
	default:
		p.draw(Stalemate)
	}
}
