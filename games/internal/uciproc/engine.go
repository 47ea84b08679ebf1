// Package uciproc runs one chess engine, and speaks UCI with it. Its callers choose what to ask.
package uciproc

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	hashMegabytes = 16
	maxNameRunes  = 80
	maxOptions    = 1000
)

// An Engine is a process that has introduced itself in UCI.
type Engine struct {
	*process
	Name           string
	Options        []string // the names of those that it offers
	Chess960       bool
	MinElo, MaxElo int           // 0 if its strength cannot be limited
	Patience       time.Duration // how long it may take to start, or to take its settings
	Unsettled      bool          // it owes a reply, and so cannot be given more work
}

// Start runs the engine at path. The caller must kill it.
func Start(ctx context.Context, path string, patience time.Duration) (*Engine, error) {
	p, err := startProcess(path)
	if err != nil {
		return nil, err
	}
	e := &Engine{process: p, Patience: patience}
	if err := e.greet(ctx); err != nil {
		e.Kill()
		return nil, err
	}
	return e, nil
}

func (e *Engine) greet(ctx context.Context) error {
	if _, err := e.Ask(ctx, e.Patience, "uciok", e.learn, "uci"); err != nil {
		return err
	}
	return e.Configure(ctx, Option("Threads", 1), Option("Hash", hashMegabytes))
}

// learn notes one line of the engine's introduction.
func (e *Engine) learn(words []string) {
	line := strings.Join(words, " ")
	if option, ok := strings.CutPrefix(line, "option name "); ok && len(e.Options) < maxOptions {
		name, _, _ := strings.Cut(option, " type ")
		e.Options = append(e.Options, name)
	}
	switch {
	case strings.HasPrefix(line, "id name "):
		e.Name = fmt.Sprintf("%.*s", maxNameRunes, strings.ToValidUTF8(strings.TrimPrefix(line, "id name "), "?"))
	case strings.HasPrefix(line, "option name UCI_Chess960 "):
		e.Chess960 = true
	case strings.HasPrefix(line, "option name UCI_Elo "):
		e.MinElo, e.MaxElo = NumberAfter(words, "min"), NumberAfter(words, "max")
	}
}

// Ask sends commands and waits for the line that starts with reply.
func (e *Engine) Ask(ctx context.Context, limit time.Duration, reply string, each func([]string), commands ...string) ([]string, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("no answer in %v", limit))
	defer cancel()
	e.Unsettled = true
	if err := e.send(ctx, commands...); err != nil {
		return nil, err
	}
	words, err := e.await(ctx, reply, each)
	e.Unsettled = err != nil
	return words, err
}

// Configure sends commands that have no reply, and waits until they have taken effect.
func (e *Engine) Configure(ctx context.Context, commands ...string) error {
	_, err := e.Ask(ctx, e.Patience, "readyok", nil, append(commands, "isready")...)
	return err
}

// Option is the command that sets one.
func Option(name string, value any) string {
	return fmt.Sprintf("setoption name %s value %v", name, value)
}

// NumberAfter returns the integer that follows key, or 0.
func NumberAfter(words []string, key string) int {
	i := slices.Index(words, key)
	if i < 0 || i+1 == len(words) {
		return 0
	}
	n, _ := strconv.Atoi(words[i+1])
	return n
}
