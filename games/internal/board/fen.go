package board

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

const (
	maxFENLength = 200
	maxCounter   = 1_000_000
	lowerCase    = 'a' - 'A'
)

// LoadFEN replaces a chess position by the one that an X-FEN or a Shredder-FEN
// describes, and examines it. The two counters may be left off.
func (p *Position) LoadFEN(fen string) error {
	if len(fen) > maxFENLength {
		return fmt.Errorf("it is longer than %d bytes", maxFENLength)
	}
	fields := strings.Fields(fen)
	if len(fields) < 4 || len(fields) > 6 {
		return fmt.Errorf("it needs 4 to 6 fields (board, side, castling, en passant, two counters), not %d", len(fields))
	}
	fields = append(fields, []string{"0", "1"}[len(fields)-4:]...)
	q := emptyPosition(p.Rules)
	q.NoCrown, q.NoAutomaticDraws = p.NoCrown, p.NoAutomaticDraws
	for i, read := range []func(string) error{q.readBoard, q.readSide, q.readCastling, q.readEnPassant, q.readQuiet, q.readRound} {
		if err := read(fields[i]); err != nil {
			return err
		}
	}
	q.beginTurn()
	*p = q
	return nil
}

func (p *Position) readBoard(field string) error {
	rows := strings.Split(field, "/")
	if len(rows) != p.Ranks {
		return fmt.Errorf("the board has %d ranks, not %d", len(rows), p.Ranks)
	}
	for i, row := range rows {
		if err := p.readRank(p.Ranks-1-i, row); err != nil {
			return err
		}
	}
	for seat, letter := range []string{"K", "k"} {
		if n := strings.Count(field, letter); n != 1 {
			return fmt.Errorf("%s has %d kings, not 1", p.Armies[seat].Name, n)
		}
	}
	return nil
}

func (p *Position) readRank(rank int, row string) error {
	file := 0
	for _, c := range row {
		switch i := strings.IndexRune("PNBRQKpnbrqk", c); {
		case c >= '1' && c <= '8':
			file += int(c - '0')
		case i < 0:
			return fmt.Errorf("%q on rank %d is not a piece", c, rank+1)
		case i%6 == 0 && (rank == 0 || rank == p.Ranks-1):
			return fmt.Errorf("a pawn stands on rank %d", rank+1)
		default:
			if file < p.Files {
				p.put(SquareAt(file, rank), pieceOf(Seat(i/6), Pawn+Kind(i%6)))
			}
			file++
		}
	}
	if file != p.Files {
		return fmt.Errorf("rank %d has %d squares, not %d", rank+1, file, p.Files)
	}
	return nil
}

func (p *Position) readSide(field string) error {
	if field != "w" && field != "b" {
		return fmt.Errorf("the side to move is %q, not w or b", field)
	}
	if field == "b" {
		p.phase, p.turn = 1, 1
	}
	if waiting := 1 - p.turn; p.InCheck(waiting) {
		return fmt.Errorf("%s is in check but not to move", p.Armies[waiting].Name)
	}
	return nil
}

func (p *Position) readCastling(field string) error {
	if field == "-" {
		return nil
	}
	var taken [2][2]bool
	for _, c := range field {
		seat, letter := Seat(0), c
		if c >= 'a' {
			seat, letter = 1, c-lowerCase
		}
		king := p.kings[seat]
		var rook Square
		switch {
		case letter == 'K':
			rook = p.outerRook(seat, east)
		case letter == 'Q':
			rook = p.outerRook(seat, west)
		case letter >= 'A' && letter <= 'H':
			rook = SquareAt(int(letter-'A'), king.Rank())
		default:
			return fmt.Errorf("%q is not a castling right", c)
		}
		wing := 0
		if rook > king {
			wing = 1
		}
		switch {
		case p.Armies[seat].Line(king) != 1 || p.cells[rook]&^mark != pieceOf(seat, Rook):
			return fmt.Errorf("castling right %q needs a king and that rook on the back rank", c)
		case !p.Shuffled && (king != p.start.kings[seat] || p.start.cells[rook].Kind() != Rook):
			return fmt.Errorf("castling right %q needs the king on the e-file and the rook in its corner, except in Chess960", c)
		case taken[seat][wing]:
			return fmt.Errorf("castling right %q is the second on its wing", c)
		}
		taken[seat][wing] = true
		p.put(rook, p.lift(rook)|mark)
	}
	return nil
}

// outerRook returns a seat's farthest rook on one side of its king, or NoSquare.
func (p *Position) outerRook(seat Seat, d direction) Square {
	rook := NoSquare
	for s := p.kings[seat]; s != NoSquare; s = p.step(s, d) {
		if p.cells[s]&^mark == pieceOf(seat, Rook) {
			rook = s
		}
	}
	return rook
}

func (p *Position) readEnPassant(field string) error {
	if field == "-" {
		return nil
	}
	skipped, ok := ParseSquare(field)
	if !ok {
		return fmt.Errorf("the en-passant field %q is not a square", field)
	}
	owner := 1 - p.turn
	army := &p.Armies[owner]
	from, to := p.step(skipped, army.forward.turn(4)), p.step(skipped, army.forward)
	if army.Line(skipped) != 3 || p.cells[from] != Empty || p.cells[skipped] != Empty || p.cells[to] != pieceOf(owner, Pawn) {
		return fmt.Errorf("no pawn can just have skipped the en-passant square %s", field)
	}
	p.cells[to] |= mark
	p.doubled = Only(owner)
	return nil
}

func (p *Position) readQuiet(field string) (err error) {
	p.quiet, err = readCounter("half-move clock", field)
	return err
}

func (p *Position) readRound(field string) error {
	round, err := readCounter("move number", field)
	p.round = max(round, 1) // some programs write 0
	return err
}

func readCounter(name, field string) (int32, error) {
	n, err := strconv.ParseUint(field, 10, 31)
	if errors.Is(err, strconv.ErrSyntax) {
		return 0, fmt.Errorf("the %s %q is not a whole number", name, field)
	}
	if n > maxCounter {
		return 0, fmt.Errorf("the %s %s is over %d", name, field, maxCounter)
	}
	return int32(n), nil
}

// FEN writes a chess position as X-FEN. It names an en-passant square only if a
// capture there is legal.
func (p *Position) FEN() string {
	out := make([]byte, 0, 96)
	for rank := p.Ranks - 1; rank >= 0; rank-- {
		for file := range p.Files {
			switch pc := p.cells[SquareAt(file, rank)]; {
			case pc != Empty:
				out = append(out, pc.Kind().Letter()+lowerCase*byte(pc.Seat()))
			case file > 0 && out[len(out)-1] <= '9':
				out[len(out)-1]++
			default:
				out = append(out, '1')
			}
		}
		out = append(out, '/')
	}
	enPassant := "-"
	if captures := p.appendEnPassant(nil); len(captures) > 0 {
		enPassant = captures[0].To.String()
	}
	out = out[:len(out)-1]
	for _, field := range [...]string{"wb"[p.turn:][:1], p.castlingField(), enPassant, strconv.Itoa(int(p.quiet)), strconv.Itoa(int(p.round))} {
		out = append(append(out, ' '), field...)
	}
	return string(out)
}

func (p *Position) castlingField() string {
	var out []byte
	for seat := range p.seats.All {
		for file := p.Files - 1; file >= 0; file-- {
			s := SquareAt(file, p.kings[seat].Rank())
			if p.cells[s] != pieceOf(seat, Rook)|mark {
				continue
			}
			letter := 'A' + byte(file)
			if s == p.outerRook(seat, east) {
				letter = 'K'
			} else if s == p.outerRook(seat, west) {
				letter = 'Q'
			}
			out = append(out, letter+lowerCase*byte(seat))
		}
	}
	if out == nil {
		return "-"
	}
	return string(out)
}
