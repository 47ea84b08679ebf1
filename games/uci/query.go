package uci

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"example.com/rookery/games"
)

// ErrQuery is for a [Query] that no engine could answer.
var ErrQuery = errors.New("bad engine query")

// defaultMoveTime caps a search by nodes, so that a slow engine can be told from a hung one.
const defaultMoveTime = 5 * time.Second

// A Query asks for a move. It needs Nodes or MoveTime; with both, the first reached ends the search.
type Query struct {
	// Game is a game of standard chess or Chess960 in progress. It must not change during the search.
	Game *games.Game
	// Elo is the strength, which is clamped to the range that the engine announces. 0 is full strength.
	Elo int
	// Nodes is the most positions to search.
	Nodes int
	// MoveTime is the longest to think, not counting the wait for a process. The default is 5 s.
	MoveTime time.Duration
	// Depth, if set, is the depth at which the move is chosen, however few Nodes there are. At a
	// limited strength Stockfish chooses early, and what it searches after that changes nothing.
	Depth int
	// Cold leaves out the search that fills the hash at a limited strength. That saves most of the
	// time, but the engine then plays well below its Elo.
	Cold bool
}

// maxPieces is the most that an engine is sent. Stockfish 15.1 crashes on more.
const maxPieces = 32

func (q Query) check() error {
	var why string
	switch {
	case q.Game == nil:
		why = "it has no game"
	case q.Game.Variant().Family() != games.Chess:
		why = fmt.Sprintf("UCI engines play standard and chess960, not %v", q.Game.Variant())
	case q.Game.Over():
		why = "the game is over"
	case q.Elo < 0 || q.Nodes < 0 || q.MoveTime < 0 || q.Depth < 0:
		why = "Elo, Nodes, MoveTime and Depth cannot be negative"
	case q.Nodes == 0 && q.MoveTime == 0:
		why = "it needs Nodes or MoveTime"
	default:
		return nil
	}
	return fmt.Errorf("%w: %s", ErrQuery, why)
}

func (q Query) chess960() bool { return q.Game.Variant() == games.Chess960 }

func (q Query) moveTime() time.Duration {
	// An engine takes "movetime 0" as no limit.
	return max(cmp.Or(q.MoveTime, defaultMoveTime), time.Millisecond)
}

// A step is one search by the engine.
type step struct{ position, goCommand string }

// steps returns the searches that answer q, of which the last gives the move.
//
// Stockfish limits its strength by picking its move at a low depth, and its ratings assume the hash
// that its earlier moves have left. With an empty one it is hundreds of points weaker. So half of a
// limited search goes to repeating the one for its previous move.
func (q Query) steps() ([]step, error) {
	// The setup's own FEN may be spelled in ways that an engine cannot read.
	start, err := games.New(q.Game.Setup())
	if err != nil {
		return nil, err
	}
	if pieces := len(start.Pieces()); pieces > maxPieces {
		return nil, fmt.Errorf("%w: the game began with %d pieces, and an engine takes %d", ErrUnsupported, pieces, maxPieces)
	}
	// The whole game, not just its last position, so that the engine sees repetitions.
	words := []string{"position fen", start.FEN(), "moves"}
	for _, action := range q.Game.Actions() {
		words = append(words, q.Game.UCI(action))
	}
	if q.Elo == 0 || q.Cold || q.Game.Len() < 2 {
		return []step{{strings.Join(words, " "), q.choose(q.Nodes, q.moveTime())}}, nil
	}
	nodes, moveTime := (q.Nodes+1)/2, max(q.moveTime()/2, time.Millisecond)
	return []step{
		{strings.Join(words[:len(words)-2], " "), goCommand(nodes, moveTime)},
		{strings.Join(words, " "), q.choose(nodes, moveTime)},
	}, nil
}

// choose returns the command of the search that gives the move.
func (q Query) choose(nodes int, moveTime time.Duration) string {
	if q.Depth > 0 {
		return fmt.Sprintf("go depth %d movetime %d", q.Depth, moveTime.Milliseconds())
	}
	return goCommand(nodes, moveTime)
}

func goCommand(nodes int, moveTime time.Duration) string {
	if nodes > 0 {
		return fmt.Sprintf("go nodes %d movetime %d", nodes, moveTime.Milliseconds())
	}
	return fmt.Sprintf("go movetime %d", moveTime.Milliseconds())
}
