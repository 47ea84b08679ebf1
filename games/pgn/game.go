// Package pgn reads and writes games of standard chess and Chess960 in Portable Game Notation.
// The reader streams, and takes files as people really save them; the writer gives the strict
// export format.
package pgn

import (
	"time"

	"example.com/rookery/games"
)

// A Game is the main line of one game, with its headers.
type Game struct {
	// Tags are all the headers as read. [Write] takes Result, Variant, SetUp and FEN from the
	// fields below instead.
	Tags Tags
	// Setup is the start. The reader sets NoAutomaticDraws, since people play on past them.
	Setup games.Setup
	// Actions are the moves. [Write] also takes a closing resignation, which PGN shows only in
	// its result.
	Actions []games.Action
	// Result is "1-0", "0-1", "1/2-1/2" or "*", which also stands for a double forfeit. If it is
	// empty, [Write] asks the rules.
	Result string

	// FinalFEN is the position after the last move, with a half-move clock of at most 150. Only
	// the reader uses it.
	FinalFEN string

	// Clocks holds the mover's time left after each move, and Comments a remark on each, or "".
	// Either may be shorter than Actions. Only the writer uses them.
	Clocks   []time.Duration
	Comments []string
}
