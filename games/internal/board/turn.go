package board

const (
	// lastRound ends the four-seat games of the Stressed families.
	lastRound = 150
	// QuietLimit is the fifty-move rule, in moves by anyone.
	QuietLimit = 100
)

// nextTurn hands the turn to the next live seat.
func (p *Position) nextTurn() {
	p.frozen, p.acted, p.dealt, p.hand = Squares{}, false, false, 0
	for {
		if p.phase++; int(p.phase) == len(p.cycle) {
			p.phase = 0
			if p.round == lastRound && p.Contest == Points {
				p.endOnPoints(RoundLimit)
				return
			}
			if p.round == lastRound && p.Contest == Pairs {
				p.draw(RoundLimit)
				return
			}
			p.round++
		}
		if p.live.Has(p.cycle[p.phase]) {
			p.beginTurn()
			return
		}
	}
}

// beginTurn examines the seat whose turn has come, and deals it its moves.
func (p *Position) beginTurn() {
	p.turn = p.cycle[p.phase]
	if p.doubled.Has(p.turn) {
		p.doubled &^= Only(p.turn)
		p.unmark(p.turn, Pawn)
	}
	if !p.examine() {
		return
	}
	p.hand = 1
	if p.banks[p.turn] > 0 {
		p.banks[p.turn]--
		p.hand++
	}
	if p.Contest == Mate && !p.NoAutomaticDraws {
		if p.deadMaterial() {
			p.draw(InsufficientMaterial)
		} else if p.quiet >= QuietLimit {
			p.draw(FiftyMoves)
		}
	}
}

// examine reports whether the seat on turn can move. If it cannot, the game ends
// or goes on without it.
func (p *Position) examine() bool {
	p.checked = p.InCheck(p.turn)
	switch {
	case p.hasMove(p.turn):
		return true
	case p.Contest == Points:
		p.petrify(p.turn, p.scoreDefeat())
	case p.checked && p.kingsFall():
		p.eliminate(p.turn, Checkmate)
		p.refereeLoneKings()
		p.continueTurn()
	case p.checked:
		p.lose(p.turn, Checkmate)
	case p.Chesstalt():
		p.endOnMaterial()
	default:
		p.draw(Stalemate)
	}
	return false
}

// continueTurn lets the seat on turn act again if it can, and else ends its turn.
func (p *Position) continueTurn() {
	switch {
	case p.Over():
	case p.hand > 0 && p.live.Has(p.turn) && p.hasMove(p.turn):
		p.checked = p.InCheck(p.turn)
	default:
		p.nextTurn()
	}
}

// Pass ends the turn with no move. No rules allow that, but a search asks what
// would follow.
func (p *Position) Pass() { p.nextTurn() }

// Resign gives up for a live seat, on turn or not.
func (p *Position) Resign(s Seat) {
	if p.Contest == Points {
		p.petrify(s, Resignation)
	} else {
		p.lose(s, Resignation)
	}
}
