// Package depict puts a game into the protocol's terms, for clients that know
// no rules, and reads a game's setup and actions from them.
package depict

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"example.com/rookery/games"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

// Board shows a game's shape and pieces.
func Board(g *games.Game) *rookeryv1.Board {
	const letters = "abcdefghijklmnop"
	v, shape := g.Variant(), g.Variant().Shape()
	board := &rookeryv1.Board{
		Files: letters[shape.FirstFile:][:shape.Files], Ranks: uint32(shape.Ranks), Corner: uint32(shape.Corner),
		Pieces: Changes(nil, g),
	}
	for s := range games.Seat(v.Seats()) {
		board.Sides = append(board.Sides, uint32(v.Side(s)[0]))
		if v.League() == games.Chaos {
			home := v.Home(s)
			board.Homes = append(board.Homes, &rookeryv1.Zone{From: slices.Min(home).String(), To: slices.Max(home).String()})
		}
	}
	return board
}

// Changes lists the squares on which a game differs from the pieces that it had.
func Changes(before []games.Piece, g *games.Game) []*rookeryv1.Piece {
	changes := make([]*rookeryv1.Piece, 0, 2)
	for _, was := range before {
		if _, occupied := g.PieceAt(was.Square); !occupied {
			changes = append(changes, &rookeryv1.Piece{Square: was.Square.String()})
		}
	}
	for _, p := range g.Pieces() {
		// Both lists are in the order of their squares.
		for len(before) > 0 && before[0].Square < p.Square {
			before = before[1:]
		}
		if len(before) == 0 || before[0] != p {
			changes = append(changes, &rookeryv1.Piece{
				Square: p.Square.String(), Kind: string(p.Kind.Letter()), Seat: uint32(p.Seat),
				Stone: p.Stone, Promoted: p.Promoted && g.Variant().HasPoints(),
			})
		}
	}
	return changes
}

// Position shows all but the board. A game that is not in play, though the
// rules would let it go on, lists no legal actions.
func Position(g *games.Game, inPlay bool) *rookeryv1.Position {
	v := g.Variant()
	inPlay = inPlay && !g.Over()
	p := &rookeryv1.Position{
		Turn: uint32(g.Turn()), Fen: g.FEN(),
		Checked: Numbers(g.InCheck()), Out: Numbers(g.Out()), Thirds: Numbers(g.Thirds()),
	}
	if inPlay {
		p.Legal, p.Claimable = texts(g.Legal()), g.Claimable()
	}
	for _, why := range g.WhyOut() {
		p.WhyOut = append(p.WhyOut, why.String())
	}
	if wearer, worn := g.Crown(); worn {
		p.Crown = new(uint32(wearer))
	}
	if v.Seats() == 4 && v.Family() != games.Chesstalt {
		p.Round = uint32(g.Round())
	}
	if v.League() == games.Chaos {
		p.Chaos = chaos(g, inPlay)
	}
	return p
}

// texts formats actions. The plain moves share one allocation.
func texts(actions []games.Action) []string {
	var all strings.Builder
	all.Grow(len(actions) * len("h13h11"))
	list := make([]string, len(actions))
	for i, a := range actions {
		if a.Type() != games.MoveAction || a.Promotion() != 0 {
			list[i] = a.String()
			continue
		}
		start := all.Len()
		all.WriteString(a.From().String())
		all.WriteString(a.To().String())
		list[i] = all.String()[start:]
	}
	return list
}

func chaos(g *games.Game, inPlay bool) *rookeryv1.Chaos {
	c := &rookeryv1.Chaos{Banks: Numbers(g.Banks())}
	if !inPlay {
		c.NoSacrifice, c.NoTrade = rookeryv1.Obstacle_OBSTACLE_NOT_IN_PLAY, rookeryv1.Obstacle_OBSTACLE_NOT_IN_PLAY
		return c
	}
	c.MovesInHand = uint32(g.MovesInHand())
	for _, s := range g.Frozen() {
		c.Frozen = append(c.Frozen, s.String())
	}
	noSacrifice, noTrade := g.CanSacrifice(), g.CanTrade()
	// The two fail with the same error only if this turn has already had a sacrifice or a trade.
	why := rookeryv1.Obstacle_OBSTACLE_NO_PIECE
	if errors.Is(noSacrifice, noTrade) {
		why = rookeryv1.Obstacle_OBSTACLE_USED
	}
	if noSacrifice != nil {
		c.NoSacrifice = why
	}
	if noTrade != nil {
		c.NoTrade = why
	}
	return c
}

// Result shows how the rules ended a game, or is nil.
func Result(g *games.Game) *rookeryv1.Result {
	result, over := g.Result()
	if !over {
		return nil
	}
	return &rookeryv1.Result{Winners: Numbers(result.Winners), Reason: result.Reason.String()}
}

// Numbers converts seats or counts.
func Numbers[T games.Seat | int](list []T) []uint32 {
	if len(list) == 0 {
		return nil
	}
	numbers := make([]uint32, len(list))
	for i, n := range list {
		numbers[i] = uint32(n)
	}
	return numbers
}

// Variant reads a variant's id, where an empty one means standard chess.
func Variant(id string) (games.Variant, error) {
	v, err := games.ParseVariant(cmp.Or(id, games.Standard.String()))
	if err != nil {
		return 0, rookeryv1.Code_CODE_INVALID.Errorf("%.300v", err)
	}
	return v, nil
}
