package uci

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	hashMegabytes = 16
	maxNameRunes  = 80
	// stopPatience bounds what a cancelled search waits to keep its process.
	stopPatience = 250 * time.Millisecond
)

// An engine is a process that has introduced itself in UCI.
type engine struct {
	*process
	name           string
	chess960       bool
	minElo, maxElo int           // 0 if its strength cannot be limited
	patience       time.Duration // see [Config.Patience]
	unsettled      bool          // it owes a reply, and so cannot be given more work
}

func startEngine(ctx context.Context, path string, patience time.Duration) (*engine, error) {
	p, err := startProcess(path)
	if err != nil {
		return nil, err
	}
	e := &engine{process: p, patience: patience}
	if err := e.greet(ctx); err != nil {
		e.kill()
		return nil, err
	}
	return e, nil
}

func (e *engine) greet(ctx context.Context) error {
	if _, err := e.ask(ctx, e.patience, "uciok", e.learn, "uci"); err != nil {
		return err
	}
	return e.configure(ctx, option("Threads", 1), option("Hash", hashMegabytes))
}

// learn notes one line of the engine's introduction.
func (e *engine) learn(words []string) {
	line := strings.Join(words, " ")
	switch {
	case strings.HasPrefix(line, "id name "):
		e.name = fmt.Sprintf("%.*s", maxNameRunes, strings.ToValidUTF8(strings.TrimPrefix(line, "id name "), "?"))
	case strings.HasPrefix(line, "option name UCI_Chess960 "):
		e.chess960 = true
	case strings.HasPrefix(line, "option name UCI_Elo "):
		e.minElo, e.maxElo = numberAfter(words, "min"), numberAfter(words, "max")
	}
}

// ask sends commands and waits for the line that starts with reply.
func (e *engine) ask(ctx context.Context, limit time.Duration, reply string, each func([]string), commands ...string) ([]string, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("no answer in %v", limit))
	defer cancel()
	e.unsettled = true
	if err := e.send(ctx, commands...); err != nil {
		return nil, err
	}
	words, err := e.await(ctx, reply, each)
	e.unsettled = err != nil
	return words, err
}

// configure sends commands that have no reply, and waits until they have taken effect.
func (e *engine) configure(ctx context.Context, commands ...string) error {
	_, err := e.ask(ctx, e.patience, "readyok", nil, append(commands, "isready")...)
	return err
}

func (e *engine) search(ctx context.Context, q Query) (Answer, error) {
	settings, elo, err := e.settings(q)
	if err != nil {
		return Answer{}, err
	}
	position, err := q.positionCommand()
	if err != nil {
		return Answer{}, err
	}
	// A cleared hash keeps one table's deep search from helping another's weak opponent.
	// It is not interrupted, since that would cost the process, and the next search its start.
	if err := cmp.Or(e.configure(context.WithoutCancel(ctx), append(settings, "ucinewgame")...), ctx.Err()); err != nil {
		return Answer{}, err
	}
	found := analysis{}
	best, err := e.ask(ctx, q.moveTime()+e.patience, "bestmove", found.note, position, q.goCommand())
	if err != nil {
		if ctx.Err() != nil {
			// If this fails too, the engine stays unsettled and the pool replaces it.
			_, _ = e.ask(context.WithoutCancel(ctx), stopPatience, "bestmove", nil, "stop")
		}
		return Answer{}, err
	}
	if len(best) == 0 {
		return Answer{}, errors.New("its bestmove names no move")
	}
	answer, err := found.answer(q.Game, best[0])
	if err != nil {
		return Answer{}, err
	}
	answer.Engine, answer.Elo = e.name, elo
	return answer, nil
}

// settings returns the commands that fit the engine to q, and the strength that they select.
func (e *engine) settings(q Query) (commands []string, elo int, err error) {
	if e.chess960 {
		commands = append(commands, option("UCI_Chess960", q.chess960()))
	} else if q.chess960() {
		return nil, 0, fmt.Errorf("%w: %q does not play Chess960", ErrUnsupported, e.name)
	}
	if e.maxElo > 0 {
		commands = append(commands, option("UCI_LimitStrength", q.Elo > 0))
	} else if q.Elo > 0 {
		return nil, 0, fmt.Errorf("%w: %q cannot limit its strength", ErrUnsupported, e.name)
	}
	if q.Elo > 0 {
		elo = min(max(q.Elo, e.minElo), e.maxElo)
		commands = append(commands, option("UCI_Elo", elo))
	}
	return commands, elo, nil
}

func option(name string, value any) string {
	return fmt.Sprintf("setoption name %s value %v", name, value)
}

// numberAfter returns the integer that follows key, or 0.
func numberAfter(words []string, key string) int {
	i := slices.Index(words, key)
	if i < 0 || i+1 == len(words) {
		return 0
	}
	n, _ := strconv.Atoi(words[i+1])
	return n
}
