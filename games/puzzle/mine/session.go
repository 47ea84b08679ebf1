package mine

import (
	"context"
	"errors"
	"fmt"
	"time"

	"example.com/rookery/games"
	"example.com/rookery/games/internal/uciproc"
	"example.com/rookery/games/uci"
)

// sessionPatience is long because no player waits for a session, and the machine may be busy.
const sessionPatience = 5 * time.Minute

// A session is one engine process for batch work on standard chess. Unlike a [uci.Pool] it has no time
// limits and keeps what it learns between searches, so the same calls give the same answers on any
// machine. It is for one goroutine, and is of no use after an error.
type session struct {
	engine *uciproc.Engine
	lines  int // the engine's MultiPV
}

// A probe asks for a position's best moves. It needs Depth or Nodes; with both, the first reached
// ends the search.
type probe struct {
	// Lines is how many moves to rank. The default is 1.
	Lines int
	// Depth is the most plies to search.
	Depth int
	// Nodes is the most positions to search.
	Nodes int
}

// A ranking is what a probe found.
type ranking struct {
	// Lines holds the best moves, best first. There is at least one.
	Lines []uci.Answer
	// Settled is the depth from which the engine no longer changed its best move.
	Settled int
}

// startSession starts the engine at path. The caller must close the session.
func startSession(ctx context.Context, path string) (*session, error) {
	e, err := uciproc.Start(ctx, path, sessionPatience)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return &session{engine: e, lines: 1}, nil
}

// Close ends the process.
func (s *session) Close() { s.engine.Kill() }

// Forget clears what the engine has learnt.
func (s *session) Forget(ctx context.Context) error { return s.engine.Configure(ctx, "ucinewgame") }

// Rank searches a game's present position, without its history.
func (s *session) Rank(ctx context.Context, game *games.Game, p probe) (ranking, error) {
	if game.Variant() != games.Standard || game.Over() || p.Depth <= 0 && p.Nodes <= 0 {
		return ranking{}, errors.New("a ranking needs a standard game in progress, and Depth or Nodes")
	}
	var commands []string
	if lines := max(p.Lines, 1); lines != s.lines {
		commands, s.lines = append(commands, uciproc.Option("MultiPV", lines)), lines
	}
	depths := iterations{width: min(s.lines, len(game.Legal()))}
	commands = append(commands, "position fen "+game.FEN(), p.goCommand())
	if _, err := s.engine.Ask(ctx, sessionPatience, "bestmove", depths.note, commands...); err != nil {
		return ranking{}, err
	}
	if len(depths.whole) == 0 {
		return ranking{}, errors.New("the engine ranked no moves")
	}
	found := ranking{Settled: depths.settled}
	for _, v := range depths.whole {
		line := v.Playable(game)
		if len(line) == 0 {
			return ranking{}, fmt.Errorf("the engine ranked %.20q, which is not legal", v.Moves[0])
		}
		found.Lines = append(found.Lines, uci.Answer{Action: line[0], Score: v.Score, Mate: v.Mate, Line: line})
	}
	return found, nil
}

func (p probe) goCommand() string {
	command := "go"
	if p.Depth > 0 {
		command += fmt.Sprint(" depth ", p.Depth)
	}
	if p.Nodes > 0 {
		command += fmt.Sprint(" nodes ", p.Nodes)
	}
	return command
}

// iterations follows a deepening search, and keeps the last depth that scored every line exactly.
type iterations struct {
	width       int
	next, whole []uciproc.Variation
	settled     int
}

func (it *iterations) note(words []string) {
	v, ok := uciproc.ReadVariation(words)
	if !ok {
		return
	}
	if uciproc.NumberAfter(words, "multipv") <= 1 {
		it.next = nil
	}
	if v.Bound {
		return
	}
	it.next = append(it.next, v)
	if len(it.next) == it.width {
		if it.whole == nil || it.whole[0].Moves[0] != it.next[0].Moves[0] {
			it.settled = uciproc.NumberAfter(words, "depth")
		}
		it.whole = it.next
	}
}
