// Package mine finds puzzles in an engine's fast games against itself, and verifies them with longer
// searches. All are limited by nodes and chance is seeded, so one engine build always finds the same.
package mine

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"strings"

	"example.com/rookery/games/puzzle"
)

// Config describes a run.
type Config struct {
	// Engine is the path of Stockfish.
	Engine string
	// File is where finds are appended, a line each.
	File string
	// Seed picks the games. A run goes on after the file's last game of the same seed.
	Seed int
	// Count is how many puzzles the file should hold. The last game may add a few more.
	Count int
	// Promotions looks only where a pawn is about to promote, which few puzzles show otherwise.
	Promotions bool
	// Progress, if set, is told after each game how many the file holds.
	Progress func(game, puzzles int)
}

type miner struct {
	engine     *session
	seed       int
	promotions bool
	chance     *rand.Rand
}

// Run mines until the file holds enough puzzles.
func Run(ctx context.Context, config Config) (err error) {
	file, err := os.OpenFile(config.File, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	seen, last, err := resume(file, config.Seed)
	if err != nil {
		return fmt.Errorf("%s: %w", config.File, err)
	}
	m := &miner{seed: config.Seed, promotions: config.Promotions}
	if m.engine, err = startSession(ctx, config.Engine); err != nil {
		return err
	}
	defer m.engine.Close()
	for number := last + 1; len(seen) < config.Count; number++ {
		finds, err := m.play(ctx, number)
		if err != nil {
			return fmt.Errorf("game %d: %w", number, err)
		}
		// One write for a game, so that an interrupted run leaves all of it or none.
		var lines []byte
		for _, find := range finds {
			p, err := find.Puzzle()
			if err != nil {
				return fmt.Errorf("game %d: %w", number, err)
			}
			if !seen[p.ID] {
				seen[p.ID], lines = true, fmt.Appendln(lines, find)
			}
		}
		if _, err := file.Write(lines); err != nil {
			return err
		}
		if config.Progress != nil {
			config.Progress(number, len(seen))
		}
	}
	return nil
}

// resume returns the ids of a file's puzzles, and the number of its last game of a seed.
func resume(file io.Reader, seed int) (seen map[string]bool, last int, err error) {
	text, err := io.ReadAll(file)
	if err != nil {
		return nil, 0, err
	}
	seen = map[string]bool{}
	for line := range strings.Lines(string(text)) {
		line, whole := strings.CutSuffix(line, "\n")
		if !whole {
			return nil, 0, errors.New("its last line is cut short: delete that line")
		}
		var p puzzle.Puzzle
		find, err := puzzle.ParseFind(line)
		if err == nil {
			p, err = find.Puzzle()
		}
		if err != nil {
			return nil, 0, fmt.Errorf("line %d: %w", len(seen)+1, err)
		}
		if seen[p.ID] = true; find.Seed == seed {
			last = max(last, find.Game)
		}
	}
	return seen, last, nil
}
