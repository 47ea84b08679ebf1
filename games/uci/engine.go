package uci

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"example.com/rookery/games/internal/uciproc"
)

// stopPatience bounds what a cancelled search waits to keep its process.
const stopPatience = 250 * time.Millisecond

// An engine is one of a pool's processes.
type engine struct{ *uciproc.Engine }

func startEngine(ctx context.Context, config Config) (*engine, error) {
	process, err := uciproc.Start(ctx, config.Path, config.Patience)
	if err != nil {
		return nil, err
	}
	e := &engine{process}
	if err := e.setOptions(ctx, config.Options); err != nil {
		e.Kill()
		return nil, err
	}
	return e, nil
}

func (e *engine) setOptions(ctx context.Context, options map[string]string) error {
	if len(options) == 0 {
		return nil
	}
	var commands []string
	for _, name := range slices.Sorted(maps.Keys(options)) {
		// An engine passes over an option that it does not know, and UCI's names ignore case.
		if !slices.ContainsFunc(e.Options, func(offered string) bool { return strings.EqualFold(offered, name) }) {
			return fmt.Errorf("%w: %q has no option %q, but has %q", ErrUnsupported, e.Name, name, e.Options)
		}
		commands = append(commands, uciproc.Option(name, options[name]))
	}
	return e.Configure(ctx, commands...)
}

func (e *engine) search(ctx context.Context, q Query) (Answer, error) {
	settings, elo, err := e.settings(q)
	if err != nil {
		return Answer{}, err
	}
	steps, err := q.steps()
	if err != nil {
		return Answer{}, err
	}
	// A cleared hash keeps one table's deep search from helping another's weak opponent.
	// It is not interrupted, since that would cost the process, and the next search its start.
	if err := cmp.Or(e.Configure(context.WithoutCancel(ctx), append(settings, "ucinewgame")...), ctx.Err()); err != nil {
		return Answer{}, err
	}
	var found analysis
	var best []string
	for _, s := range steps {
		found = analysis{}
		if best, err = e.Ask(ctx, q.moveTime()+e.Patience, "bestmove", found.note, s.position, s.goCommand); err != nil {
			if ctx.Err() != nil {
				// If this fails too, the engine stays unsettled and the pool replaces it.
				_, _ = e.Ask(context.WithoutCancel(ctx), stopPatience, "bestmove", nil, "stop")
			}
			return Answer{}, err
		}
	}
	if len(best) == 0 {
		return Answer{}, errors.New("its bestmove names no move")
	}
	answer, err := found.answer(q.Game, best[0])
	if err != nil {
		return Answer{}, err
	}
	answer.Engine, answer.Elo = e.Name, elo
	return answer, nil
}

// settings returns the commands that fit the engine to q, and the strength that they select.
func (e *engine) settings(q Query) (commands []string, elo int, err error) {
	if e.Chess960 {
		commands = append(commands, uciproc.Option("UCI_Chess960", q.chess960()))
	} else if q.chess960() {
		return nil, 0, fmt.Errorf("%w: %q does not play Chess960", ErrUnsupported, e.Name)
	}
	if e.MaxElo > 0 {
		commands = append(commands, uciproc.Option("UCI_LimitStrength", q.Elo > 0))
	} else if q.Elo > 0 {
		return nil, 0, fmt.Errorf("%w: %q cannot limit its strength", ErrUnsupported, e.Name)
	}
	if q.Elo > 0 {
		elo = min(max(q.Elo, e.MinElo), e.MaxElo)
		commands = append(commands, uciproc.Option("UCI_Elo", elo))
	}
	return commands, elo, nil
}
