package board

// A Position is the whole state of a game but for its history. Copy it to keep it.
type Position struct {
	*Rules
	// NoCrown switches off the bonus for checkmating the leader.
	NoCrown bool
	// NoAutomaticDraws plays on past repetition, move count and dead material.
	NoAutomaticDraws bool

	cells  cells
	army   [MaxSeats]Squares
	frozen Squares // where pieces have moved or been placed in this turn
	hash   uint64  // of the pieces and the castling rights

	round    int32
	quiet    int32 // moves since a capture, a pawn's move or a sacrifice
	material [MaxSeats]int16
	thirds   [MaxSeats]int16
	kings    [MaxSeats]Square
	banks    [MaxSeats]uint8
	whyOut   [MaxSeats]Reason

	live    Seats
	doubled Seats // the seats that may have a pawn open to en passant
	phase   uint8 // the place in the turn cycle
	turn    Seat
	hand    uint8 // moves left in this turn
	acted   bool  // this turn has seen an action
	dealt   bool  // this turn has seen its sacrifice or trade
	checked bool  // the king of the seat on turn is attacked
	result  Result
}

func emptyPosition(r *Rules) Position {
	p := Position{Rules: r, live: r.seats, round: 1}
	p.cells[NoSquare] = wall
	return p
}

// At returns what stands on a square of the board.
func (p *Position) At(s Square) Piece { return p.cells[s] }

// Army returns the squares of a seat's pieces.
func (p *Position) Army(s Seat) *Squares { return &p.army[s] }

// Frozen returns the squares of the pieces that cannot move again in this turn.
func (p *Position) Frozen() Squares { return p.frozen }

// King returns the square of a live seat's king.
func (p *Position) King(s Seat) Square { return p.kings[s] }

// Material totals the values of a seat's pieces.
func (p *Position) Material(s Seat) int { return int(p.material[s]) }

// Thirds is three times a seat's points.
func (p *Position) Thirds(s Seat) int { return int(p.thirds[s]) }

// Bank counts the extra moves that a seat is owed in later turns.
func (p *Position) Bank(s Seat) int { return int(p.banks[s]) }

// Live returns the seats that are in play.
func (p *Position) Live() Seats { return p.live }

// Out returns the seats that are stone or eliminated.
func (p *Position) Out() Seats { return p.seats &^ p.live }

// WhyOut returns what put a seat out. It is zero for a live one.
func (p *Position) WhyOut(s Seat) Reason { return p.whyOut[s] }

// Enemies returns the live seats that are not on the side of s.
func (p *Position) Enemies(s Seat) Seats { return p.live &^ p.Armies[s].allies }

// Turn returns the seat to act.
func (p *Position) Turn() Seat { return p.turn }

// Hand counts the moves left in this turn.
func (p *Position) Hand() int { return int(p.hand) }

// Acted reports whether this turn has seen an action.
func (p *Position) Acted() bool { return p.acted }

// Checked reports whether the king of the seat on turn is attacked.
func (p *Position) Checked() bool { return p.checked }

// Round counts the passes through the turn cycle, from 1.
func (p *Position) Round() int { return int(p.round) }

// Quiet counts the moves since a capture, a pawn's move or a sacrifice.
func (p *Position) Quiet() int { return int(p.quiet) }

// put sets a piece on an empty square.
func (p *Position) put(s Square, pc Piece) {
	seat := pc.Seat()
	p.cells[s] = pc
	p.army[seat].add(s)
	p.material[seat] += int16(pc.Kind().Value())
	p.hash ^= pieceKey(s, pc)
	if pc.Kind() == King {
		p.kings[seat] = s
	}
}

// lift takes the piece off an occupied square.
func (p *Position) lift(s Square) Piece {
	pc := p.cells[s]
	p.cells[s] = Empty
	p.army[pc.Seat()].remove(s)
	p.frozen.remove(s)
	p.material[pc.Seat()] -= int16(pc.Kind().Value())
	p.hash ^= pieceKey(s, pc)
	return pc
}

// unmark ends the castling rights of a seat's rooks, or the en-passant rights
// against its pawns.
func (p *Position) unmark(seat Seat, k Kind) {
	pc := pieceOf(seat, k)
	for s := range p.army[seat].All {
		if p.cells[s] == pc|mark {
			p.cells[s] = pc
			p.hash ^= pieceKey(s, pc|mark) ^ pieceKey(s, pc)
		}
	}
}
