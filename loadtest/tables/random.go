package tables

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"

	"example.com/rookery/games"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

// The odds against each rarer action, at each chance of it.
const (
	resignOdds    = 150
	tradeOdds     = 10
	sacrificeOdds = 6
)

// resign is a choice that ends a game for two, and makes no ply.
const resign = "resign"

// choose picks an action for the seat on turn.
func choose(random *rand.Rand, table *rookeryv1.Table) (string, error) {
	position := table.GetState().GetPosition()
	if len(table.Seats) == 2 && random.IntN(resignOdds) == 0 && len(table.Plies) >= 2 {
		return resign, nil
	}
	if chaos := position.GetChaos(); chaos != nil && chaos.NoTrade == 0 && random.IntN(tradeOdds) == 0 {
		game, err := replay(table)
		if err != nil {
			return "", err
		}
		if action, ok := trade(random, game); ok {
			return action.String(), nil
		}
	}
	var moves, sacrifices []string
	for _, action := range position.GetLegal() {
		if strings.HasPrefix(action, "sac:") {
			sacrifices = append(sacrifices, action)
		} else {
			moves = append(moves, action)
		}
	}
	if len(sacrifices) > 0 && random.IntN(sacrificeOdds) == 0 {
		moves = sacrifices
	}
	if len(moves) == 0 {
		return "", errors.New("the game is in play, but no move is listed")
	}
	return moves[random.IntN(len(moves))], nil
}

// trade tries to sell one piece for others of the same total value. Trades are
// too many for the server to list, so the local rules judge this one.
func trade(random *rand.Rand, game *games.Game) (games.Action, bool) {
	var own []games.Piece
	var vacant []games.Square
	for _, square := range game.Variant().Home(game.Turn()) {
		if piece, ok := game.PieceAt(square); !ok {
			vacant = append(vacant, square)
		} else if piece.Seat == game.Turn() && piece.Kind != games.King {
			own = append(own, piece)
		}
	}
	if len(own) == 0 {
		return games.Action{}, false
	}
	sold := own[random.IntN(len(own))]
	vacant = append(vacant, sold.Square)
	kinds := []games.Kind{games.Queen, games.Rook, games.Bishop, games.Knight, games.Pawn}
	var placed []games.Placement
	for left := sold.Kind.Value(); left > 0 && len(vacant) > 0; {
		if kind := kinds[random.IntN(len(kinds))]; kind.Value() <= left {
			at := random.IntN(len(vacant))
			placed = append(placed, games.Placement{Kind: kind, Square: vacant[at]})
			left, vacant = left-kind.Value(), slices.Delete(vacant, at, at+1)
		}
	}
	action := games.Trade([]games.Square{sold.Square}, placed)
	return action, game.Check(action) == nil
}
