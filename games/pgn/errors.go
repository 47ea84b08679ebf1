package pgn

import (
	"errors"
	"fmt"
)

// The limits that keep a reader's memory and work per game bounded. Sizes are bytes of UTF-8.
const (
	maxTagBytes     = 4 << 10
	maxTags         = 256
	maxCommentBytes = 64 << 10
	maxNesting      = 128
	maxPlies        = 20_000 // the longest game that FIDE's rules allow has about 17,700
	maxGameBytes    = 4 << 20
)

// The kinds of fault that an [Error] wraps.
var (
	ErrSyntax   = errors.New("malformed PGN")
	ErrLimit    = errors.New("over the limit")
	ErrVariant  = errors.New("unsupported variant")
	ErrPosition = errors.New("cannot set up the board")
	ErrMove     = errors.New("cannot play move")
	// ErrLetters comes with ErrMove for a game in another language's piece letters, and alone as a
	// warning for one that can be read in two.
	ErrLetters = errors.New("piece letters")
)

// The kinds that are only ever warnings.
var (
	ErrNullMove = errors.New("null move")
	ErrEncoding = errors.New("unknown encoding")
	ErrTag      = errors.New("doubtful tag")
	ErrStart    = errors.New("doubtful start position")
	ErrNumbers  = errors.New("doubtful move numbers")
	ErrResult   = errors.New("doubtful result")
)

// An Error is a fault at one place in the input. The reader can go on after it.
type Error struct {
	Game int // counted from 1, bad games included; 0 for text between games, and for the encoding
	Line int // counted from 1
	Err  error
	// Text is the move at fault, as it was written, if the fault is in a move.
	Text string
	// Partial is the game up to the fault, if that is an illegal move at its very end. Electronic
	// boards record one or two when the kings are put in the centre to show the result.
	Partial *Game
}

func (e *Error) Error() string {
	if e.Game == 0 {
		return fmt.Sprintf("line %d: %v", e.Line, e.Err)
	}
	return fmt.Sprintf("game %d, line %d: %v", e.Game, e.Line, e.Err)
}

func (e *Error) Unwrap() error { return e.Err }
