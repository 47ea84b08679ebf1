package depict

import (
	"slices"

	"example.com/rookery/games"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

// Judge checks an action that a seat means to play, and describes it.
func Judge(g *games.Game, seat games.Seat, a games.Action) (ply *rookeryv1.Ply, err error) {
	ply = &rookeryv1.Ply{Seat: uint32(seat), Action: a.String()}
	if a.Type() == games.MoveAction && g.Variant().Family() == games.Chess {
		ply.San, err = g.SAN(a)
		return ply, err
	}
	after := g.Clone()
	if err := after.Play(a); err != nil {
		return ply, err
	}
	ply.Redemption = after.Redemption()
	if a.Type() == games.MoveAction {
		mover, _ := g.PieceAt(a.From())
		_, occupied := g.PieceAt(a.To())
		// A pawn that goes diagonally to an empty square takes en passant.
		diagonal := a.From().File() != a.To().File() && a.From().Rank() != a.To().Rank()
		ply.Piece = string(mover.Kind.Letter())
		ply.Captures = occupied || mover.Kind == games.Pawn && diagonal
		ply.Checks = checks(g, after)
	}
	return ply, nil
}

// checks reports whether a move brought a new check. Among four, a king may stay
// in check while others move, and one that is mated is out and in check no more.
func checks(before, after *games.Game) bool {
	threatened, why := after.InCheck(), after.WhyOut()
	for i, seat := range after.Out() {
		if why[i] == games.Checkmate {
			threatened = append(threatened, seat)
		}
	}
	known := append(before.InCheck(), before.Out()...)
	return slices.ContainsFunc(threatened, func(s games.Seat) bool { return !slices.Contains(known, s) })
}
