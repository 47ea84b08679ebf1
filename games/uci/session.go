package uci

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"example.com/rookery/games"
)

// sessionPatience is long because no player waits for a Session, and the machine may be busy.
const sessionPatience = 5 * time.Minute

// A Session is one engine process for batch work on standard chess. Unlike a [Pool] it has no time
// limits and keeps what it learns between searches, so the same calls give the same answers on any
// machine. It is for one goroutine, and is of no use after an error.
type Session struct {
	engine *engine
	lines  int // the engine's MultiPV
}

// A Probe asks for a position's best moves. It needs Depth or Nodes; with both, the first reached
// ends the search.
type Probe struct {
	// Lines is how many moves to rank. The default is 1.
	Lines int
	// Depth is the most plies to search.
	Depth int
	// Nodes is the most positions to search.
	Nodes int
}

// A Ranking is what a [Probe] found.
type Ranking struct {
	// Lines holds the best moves, best first. There is at least one.
	Lines []Answer
	// Settled is the depth from which the engine no longer changed its best move.
	Settled int
}

// StartSession starts the engine at path. The caller must close the session.
func StartSession(ctx context.Context, path string) (*Session, error) {
	e, err := startEngine(ctx, path, sessionPatience)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return &Session{engine: e, lines: 1}, nil
}

// Close ends the process.
func (s *Session) Close() { s.engine.kill() }

// Forget clears what the engine has learnt.
func (s *Session) Forget(ctx context.Context) error { return s.engine.configure(ctx, "ucinewgame") }

// Rank searches a game's present position, without its history.
func (s *Session) Rank(ctx context.Context, game *games.Game, p Probe) (Ranking, error) {
	if game.Variant() != games.Standard || game.Over() || p.Depth <= 0 && p.Nodes <= 0 {
		return Ranking{}, fmt.Errorf("%w: it needs a standard game in progress, and Depth or Nodes", ErrQuery)
	}
	var commands []string
	if lines := max(p.Lines, 1); lines != s.lines {
		commands, s.lines = append(commands, option("MultiPV", lines)), lines
	}
	found := iterations{width: min(s.lines, len(game.Legal()))}
	commands = append(commands, "position fen "+game.FEN(), p.goCommand())
	if _, err := s.engine.ask(ctx, sessionPatience, "bestmove", found.note, commands...); err != nil {
		return Ranking{}, err
	}
	if len(found.whole) == 0 {
		return Ranking{}, errors.New("the engine ranked no moves")
	}
	ranking := Ranking{Settled: found.settled}
	for _, v := range found.whole {
		answer, err := analysis{v.moves[0]: v}.answer(game, v.moves[0])
		if err != nil {
			return Ranking{}, err
		}
		answer.Engine = s.engine.name
		ranking.Lines = append(ranking.Lines, answer)
	}
	return ranking, nil
}

func (p Probe) goCommand() string {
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
	next, whole []variation
	settled     int
}

func (it *iterations) note(words []string) {
	pv := slices.Index(words, "pv")
	if words[0] != "info" || pv < 0 || pv+1 == len(words) || slices.Contains(words, "string") {
		return
	}
	if numberAfter(words, "multipv") <= 1 {
		it.next = nil
	}
	if slices.Contains(words, "lowerbound") || slices.Contains(words, "upperbound") {
		return
	}
	it.next = append(it.next, variation{score: numberAfter(words, "cp"), mate: numberAfter(words, "mate"), moves: words[pv+1:]})
	if len(it.next) == it.width {
		if it.whole == nil || it.whole[0].moves[0] != it.next[0].moves[0] {
			it.settled = numberAfter(words, "depth")
		}
		it.whole = it.next
	}
}
