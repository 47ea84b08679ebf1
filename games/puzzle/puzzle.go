// Package puzzle is chess puzzles: what one is, how an attempt is judged, and the set that Rookery
// ships. Package mine finds them, and package lichess reads other people's. The three serve
// Rookery's own commands and actors, and are not part of its supported Go API.
package puzzle

import (
	"crypto/sha256"
	"encoding/base32"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/rookery/games"
)

// The limits of a puzzle.
const (
	MaxMoves  = 64
	MaxRating = 4000
)

// A Puzzle is a position with one best line.
type Puzzle struct {
	// ID follows from the position that the solver faces, so a position is one puzzle, wherever it
	// comes from.
	ID string
	// FEN is the position before the opponent's mistake.
	FEN string
	// Moves are that mistake, and then the solution, which starts and ends with the solver's move.
	Moves []string
	// Rating is the strength of a player who would solve it half of the time.
	Rating int
	Themes []Theme
}

// New checks a puzzle against the rules, and gives it its id and the usual spelling. It fails if a
// theme promises a mate that the moves do not give.
func New(fen string, moves []string, rating int, themes []Theme) (Puzzle, error) {
	if rating < 1 || rating > MaxRating {
		return Puzzle{}, fmt.Errorf("its rating is %d, not from 1 to %d", rating, MaxRating)
	}
	l, err := replay(fen, moves)
	if err != nil {
		return Puzzle{}, err
	}
	for _, theme := range themes {
		if !theme.Known() {
			return Puzzle{}, fmt.Errorf("%.20q is not a theme", theme)
		}
		if n := slices.Index(mates, theme) + 1; n > 0 && n != l.mateIn() {
			return Puzzle{}, fmt.Errorf("it says %s, but its moves are no mate in %d", theme, n)
		}
	}
	return l.puzzle(rating, func(t Theme) bool { return slices.Contains(themes, t) }), nil
}

// A Difficulty is a band of ratings.
type Difficulty string

// The bands.
const (
	Easy   Difficulty = "easy"
	Medium Difficulty = "medium"
	Hard   Difficulty = "hard"
)

// Difficulties lists the bands, from the easiest.
func Difficulties() []Difficulty { return []Difficulty{Easy, Medium, Hard} }

// Difficulty returns the band of the puzzle's rating.
func (p Puzzle) Difficulty() Difficulty {
	switch {
	case p.Rating < 1200:
		return Easy
	case p.Rating < 1600:
		return Medium
	}
	return Hard
}

// Start returns a game at the puzzle's FEN. No draw ends it, since a line may well leave too little
// to mate with.
func (p Puzzle) Start() (*games.Game, error) {
	return games.New(games.Setup{FEN: p.FEN, NoAutomaticDraws: true})
}

// A line is a puzzle's moves as they were replayed.
type line struct {
	id, fen string
	plies   []ply
	mates   bool
}

// A ply is a move and the boards around it. The solver's have the odd indexes.
type ply struct {
	games.Action
	from, to      spot
	before, after *grid
	checks        bool
}

func (p ply) captured() man { return p.before.at(p.to) }

var ids = base32.NewEncoding("abcdefghijklmnopqrstuvwxyz234567")

func replay(fen string, moves []string) (*line, error) {
	if len(moves) < 2 || len(moves) > MaxMoves || len(moves)%2 != 0 {
		return nil, fmt.Errorf("it needs an even number of moves from 2 to %d, the opponent's first, and has %d", MaxMoves, len(moves))
	}
	if strings.TrimSpace(fen) == "" {
		return nil, errors.New("it has no FEN")
	}
	game, err := Puzzle{FEN: fen}.Start()
	if err != nil {
		return nil, err
	}
	l, board := &line{fen: game.FEN()}, gridOf(game)
	for i, text := range moves {
		move, err := game.ParseUCI(text)
		if err == nil {
			err = game.Play(move)
		}
		if err != nil {
			return nil, fmt.Errorf("move %d, %.10q: %w", i+1, text, err)
		}
		if i == 0 {
			// The move counters make no difference to a puzzle.
			sum := sha256.Sum256([]byte(strings.Join(strings.Fields(game.FEN())[:4], " ")))
			l.id = ids.EncodeToString(sum[:])[:12]
		}
		p := ply{move, spotOf(move.From()), spotOf(move.To()), board, gridOf(game), len(game.InCheck()) > 0}
		l.plies, board = append(l.plies, p), p.after
	}
	l.mates = mated(game)
	return l, nil
}

func mated(game *games.Game) bool {
	result, over := game.Result()
	return over && result.Reason == games.Checkmate
}

// mateIn counts the solver's moves if they end in mate, and is otherwise 0.
func (l *line) mateIn() int {
	if !l.mates {
		return 0
	}
	return len(l.plies) / 2
}

func (l *line) puzzle(rating int, has func(Theme) bool) Puzzle {
	p := Puzzle{ID: l.id, FEN: l.fen, Rating: rating}
	for _, move := range l.plies {
		p.Moves = append(p.Moves, move.String())
	}
	p.Themes = slices.DeleteFunc(Themes(), func(t Theme) bool { return !has(t) })
	return p
}
