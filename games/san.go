package games

import (
	"fmt"
	"regexp"
	"strings"

	"example.com/rookery/games/internal/board"
)

const maxSANLength = 32

// SAN writes a legal move of the Chess family in Standard Algebraic Notation.
func (g *Game) SAN(a Action) (string, error) {
	if err := g.checkNotation(); err != nil {
		return "", err
	}
	if err := g.Check(a); err != nil {
		return "", err
	}
	if a.typ != MoveAction {
		return "", fmt.Errorf("%v is not a move, and has no SAN", a)
	}
	after := g.line.Position
	after.Play(a.move)
	switch san := g.bareSAN(a.move); {
	case after.Result().Reason == Checkmate:
		return san + "#", nil
	case after.Checked():
		return san + "+", nil
	default:
		return san, nil
	}
}

func (g *Game) checkNotation() error {
	switch {
	case g.Variant().Family() != Chess:
		return fmt.Errorf("%v has no SAN or UCI notation: only standard and chess960 do", g.Variant())
	case g.Over():
		return ErrGameOver
	}
	return nil
}

// bareSAN is SAN without its mark for check or mate.
func (g *Game) bareSAN(m board.Move) string {
	if wing := g.castlingSAN(m); wing != "" {
		return wing
	}
	kind, san := g.line.At(m.From).Kind(), m.To.String()
	captures := g.line.Victim(m) != board.NoSquare
	if captures {
		san = "x" + san
	}
	switch {
	case kind != Pawn:
		return string(kind.Letter()) + g.origin(m) + san
	case captures:
		san = m.From.String()[:1] + san
	}
	if m.Promotion != 0 {
		san += "=" + string(m.Promotion.Letter())
	}
	return san
}

// castlingSAN is "" for a move that is not castling.
func (g *Game) castlingSAN(m board.Move) string {
	switch cs, ok := g.line.Castling(m); {
	case !ok:
		return ""
	case cs.Rook > m.From:
		return "O-O"
	}
	return "O-O-O"
}

// origin returns as little of a move's first square as sets it apart.
func (g *Game) origin(m board.Move) string {
	var rivals, sameFile, sameRank bool
	var buf [128]board.Move
	for _, other := range g.line.AppendMoves(buf[:0]) {
		if other.To == m.To && other.From != m.From && g.line.At(other.From).Kind() == g.line.At(m.From).Kind() {
			rivals = true
			sameFile = sameFile || other.From.File() == m.From.File()
			sameRank = sameRank || other.From.Rank() == m.From.Rank()
		}
	}
	switch from := m.From.String(); {
	case !rivals:
		return ""
	case !sameFile:
		return from[:1]
	case !sameRank:
		return from[1:]
	default:
		return from
	}
}

var (
	sanSpellings = strings.NewReplacer(
		"♔", "K", "♕", "Q", "♖", "R", "♗", "B", "♘", "N", "♙", "",
		"♚", "K", "♛", "Q", "♜", "R", "♝", "B", "♞", "N", "♟", "", "\ufe0e", "", "\ufe0f", "",
		"0", "O", "o", "O", "e.p.", "", "ep", "", "–", "", "—", "", "‑", "", "×", "",
		"-", "", "x", "", ":", "", "=", "", "(", "", ")", "", "/", "",
	)
	sanForm = regexp.MustCompile(`^([KQRBNP]?)([a-h]?)([1-8]?)([a-h][1-8])([QRBNqrbn]?)$`)
)

// ParseSAN finds the legal move that some text names in a game of the Chess family.
// Beyond strict SAN it takes needless origins (Nge7), 0-0, missing or extra x, +, #
// and =, trailing ! and ?, figurines, long algebraic (Ng1-f3) and UCI (g1f3). Text
// that fits several moves fails with ErrAmbiguous, which names them.
func (g *Game) ParseSAN(text string) (Action, error) {
	if err := g.checkNotation(); err != nil {
		return Action{}, err
	}
	fits, written := g.readSAN(text)
	if fits == nil {
		return Action{}, fmt.Errorf("%w %.40q: write a move such as e4, Nf3, exd5, e8=Q or O-O", ErrMalformed, text)
	}
	var found []board.Move
	var buf [128]board.Move
	for _, m := range g.line.AppendMoves(buf[:0]) {
		if fits(m) {
			found = append(found, m)
		}
	}
	switch len(found) {
	case 0:
		if a, err := g.ParseUCI(written); err == nil {
			return a, nil
		}
		return Action{}, fmt.Errorf("%w %s: %s has no such move", ErrIllegal, text, g.Variant().SeatName(g.Turn()))
	case 1:
		return actionOf(found[0]), nil
	}
	names := make([]string, len(found))
	for i, m := range found {
		names[i] = g.bareSAN(m)
	}
	return Action{}, fmt.Errorf("%w %s: it could be %s", ErrAmbiguous, text, strings.Join(names, " or "))
}

// readSAN returns a test for the moves that text may mean, or nil if it is no
// move. It also returns the text's bare squares, which may be a king's castling.
func (g *Game) readSAN(text string) (fits func(board.Move) bool, squares string) {
	if len(text) > maxSANLength {
		return nil, ""
	}
	text = strings.TrimRight(sanSpellings.Replace(strings.TrimSpace(text)), "+#!? ")
	if wing := map[string]string{"OO": "O-O", "OOO": "O-O-O"}[text]; wing != "" {
		return func(m board.Move) bool { return g.castlingSAN(m) == wing }, ""
	}
	parts := sanForm.FindStringSubmatch(text)
	if parts == nil {
		return nil, ""
	}
	letter, file, rank, to, promotion := parts[1], parts[2], parts[3], parts[4], strings.ToUpper(parts[5])
	if letter == "" && (file == "" || rank == "") {
		letter = "P"
	}
	if letter == "P" && file == "" {
		file = to[:1] // a capture names its file
	}
	if letter == "" || letter == "K" {
		squares = file + rank + to + promotion
	}
	return func(m board.Move) bool {
		from := m.From.String()
		return m.To.String() == to && strings.HasPrefix(from, file) && strings.HasSuffix(from, rank) &&
			(letter == "" || letter[0] == g.line.At(m.From).Kind().Letter()) &&
			(promotion == "" || promotion[0] == m.Promotion.Letter()) &&
			g.castlingSAN(m) == ""
	}, g.kingsOwn(squares)
}

// kingsOwn returns squares if they start at the king of the side to move, or "".
func (g *Game) kingsOwn(squares string) string {
	if strings.HasPrefix(squares, g.line.King(g.Turn()).String()) {
		return squares
	}
	return ""
}
