package games

import (
	"slices"

	"example.com/rookery/games/internal/board"
)

// Turn returns the seat to act. In a game of chess that is over it is the side
// that would be to move, as in FEN; in other finished games it means nothing.
func (g *Game) Turn() Seat { return g.line.Turn() }

// Legal lists the legal moves and sacrifices, in an order fixed by the position.
// Trades are too many to list: ask Check.
func (g *Game) Legal() []Action {
	var buf [128]board.Move
	moves := g.line.AppendLegal(buf[:0])
	actions := make([]Action, len(moves))
	for i, m := range moves {
		actions[i] = actionOf(m)
	}
	return actions
}

// Claimable reports whether a draw can be claimed now.
func (g *Game) Claimable() bool { return g.line.Claimable() }

// Round counts the passes through the seats, from 1. In chess it is the move number.
func (g *Game) Round() int { return g.line.Round() }

// MovesInHand counts the moves that the seat on turn has left in this turn.
func (g *Game) MovesInHand() int {
	if g.Over() {
		return 0
	}
	return g.line.Hand()
}

// MidTurn reports whether the turn has seen an action already.
func (g *Game) MidTurn() bool { return !g.Over() && g.line.Acted() }

// Frozen lists the squares of the pieces that have moved or been placed in this
// turn, and so cannot move again in it.
func (g *Game) Frozen() []Square {
	if g.Over() {
		return nil
	}
	return slices.Collect(g.line.Frozen().All)
}

// Out lists the seats that are stone or eliminated.
func (g *Game) Out() []Seat { return g.line.Out().List() }

// WhyOut lists what put each seat of [Game.Out] out: Checkmate, Stalemate,
// Resignation, KingCaptured or LoneKing.
func (g *Game) WhyOut() []Reason {
	var reasons []Reason
	for s := range g.line.Out().All {
		reasons = append(reasons, g.line.WhyOut(s))
	}
	return reasons
}

// InCheck lists the live seats whose kings are attacked.
func (g *Game) InCheck() []Seat {
	var checked board.Seats
	for s := range g.line.Live().All {
		if g.line.InCheck(s) {
			checked |= board.Only(s)
		}
	}
	return checked.List()
}

// Thirds lists three times each seat's points. It is empty in variants with none.
func (g *Game) Thirds() []int { return g.perSeat(g.Variant().HasPoints(), g.line.Thirds) }

// Banks lists each seat's bank after this turn's payout. It is empty outside Chaos.
func (g *Game) Banks() []int { return g.perSeat(g.line.Chaos, g.line.Bank) }

func (g *Game) perSeat(applies bool, figure func(Seat) int) []int {
	if !applies {
		return []int{}
	}
	figures := make([]int, g.Variant().Seats())
	for s := range figures {
		figures[s] = figure(Seat(s))
	}
	return figures
}

// Crown returns the seat that wears the crown, if one does.
func (g *Game) Crown() (Seat, bool) {
	for s := range g.line.Crown().All {
		return s, true
	}
	return 0, false
}

// Perft counts the sequences of depth legal moves and sacrifices from here. It
// ignores the draws by repetition, move count and material.
func (g *Game) Perft(depth int) uint64 { return g.line.Perft(depth) }

// String draws the board. With two seats White is upper case and Black lower case.
// With more, a piece is its letter and its seat's number, in lower case if stone.
func (g *Game) String() string { return g.line.String() }
