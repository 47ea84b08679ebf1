package pgn

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"golang.org/x/text/transform"
)

// A Reader reads games one at a time, in memory that does not grow with the input. Set its fields
// before the first game is read.
type Reader struct {
	// Warn, if set, hears of what was tolerated, just before the game that it concerns: skipped
	// text ([ErrSyntax]), another variant that was read as chess ([ErrVariant]), moves that fit two
	// languages ([ErrLetters]), and the kinds that are only ever warnings, such as [ErrNullMove].
	Warn func(*Error)
	// Encoding names the input's encoding as a web browser would, such as "windows-1251" or "gbk".
	// Without it the input is Unicode, and any other byte is read as Windows-1252, with a warning.
	Encoding string
	// Letters is one of [Languages], in which moves may name their pieces. Games in English are
	// still read.
	Letters string

	src     io.Reader
	cleaner cleaner
	lexer   *lexer
	ahead   []token // read, and not yet part of a game
	letters language
	games   int
	warned  bool // of the encoding
	err     error
}

// NewReader returns a reader of the PGN in r.
func NewReader(r io.Reader) *Reader { return &Reader{src: r} }

// Next returns the next game, or [io.EOF] after the last. An [*Error] is about one game, and the
// next call reads the game after it. Any other error is the input's, and is final.
func (r *Reader) Next() (*Game, error) {
	if r.lexer == nil && r.err == nil {
		r.err = r.open()
	}
	if r.err != nil {
		return nil, r.err
	}
	rec := r.record()
	if guessed := r.cleaner.guessed; guessed != nil && guessed.offset < r.lexer.offset && !r.warned {
		r.warned = true
		r.warn(&Error{Line: guessed.line, Err: fmt.Errorf("%w: this is not UTF-8, and was read as Windows-1252", ErrEncoding)})
	}
	// A game with no result may have been cut short by a failed read.
	if rec == nil || rec.result == "" && r.peek(0).kind == endToken && !errors.Is(r.lexer.err, io.EOF) {
		r.err = r.lexer.err
		return nil, r.err
	}
	game, fault := rec.replay(r.letters)
	if fault == nil || fault.Partial != nil {
		for _, warning := range rec.warnings {
			r.warn(warning)
		}
	}
	if fault != nil {
		return nil, fault
	}
	return game, nil
}

// All yields what [Reader.Next] returns, up to the end of the input or a final error.
func (r *Reader) All() iter.Seq2[*Game, error] {
	return func(yield func(*Game, error) bool) {
		for {
			game, err := r.Next()
			if errors.Is(err, io.EOF) || !yield(game, err) || r.err != nil {
				return
			}
		}
	}
}

func (r *Reader) open() (err error) {
	if r.letters, err = languageOf(r.Letters); err != nil {
		return err
	}
	text, err := decode(r.src, r.Encoding)
	if err != nil {
		return err
	}
	r.lexer = newLexer(transform.NewReader(text, &r.cleaner))
	return nil
}

func (r *Reader) peek(n int) token {
	for len(r.ahead) <= n {
		r.ahead = append(r.ahead, r.lexer.next())
	}
	return r.ahead[n]
}

func (r *Reader) drop() { r.ahead = slices.Delete(r.ahead, 0, 1) }

// record collects the next game's tokens. It returns nil at the end of the input.
func (r *Reader) record() *record {
	if r.seekGame(); r.peek(0).kind == endToken {
		return nil
	}
	r.games++
	rec := &record{number: r.games, first: r.peek(0)}
	for rec.result == "" && !rec.endsBefore(r.peek(0)) {
		t := r.peek(0)
		if !rec.inMoves && r.atMoves() {
			rec.beginMoves(t)
		}
		r.drop()
		rec.add(t)
		if t.text == doubleForfeit && rec.depth == 0 && !goesOn(r.peek(0)) {
			rec.takeTaggedForfeit()
		}
		if t.kind != tagToken {
			continue
		}
		if at := nextHeader(rec.tags); at > 0 {
			r.ahead = slices.Concat(rec.tags[at:], r.ahead)
			rec.tags = rec.tags[:at]
			break
		}
	}
	if rec.result == "" {
		rec.finish(r.peek(0))
	}
	return rec
}

// goesOn reports whether t can be more of the movetext before it.
func goesOn(t token) bool {
	return !restarts(t) && (t.kind != moveToken || moveShape.MatchString(t.text))
}

// atMoves tells the first token of movetext from prose.
func (r *Reader) atMoves() bool {
	t := r.peek(0)
	if t.kind != numberToken {
		return t.kind == moveToken && moveShape.MatchString(t.text)
	}
	// Between a number and its move may stand the ")" of "1)", an ellipsis or comments.
	const between = 8
	next := r.peek(1)
	for n := 2; n <= between && (next.kind == closeToken || next.kind == remarkToken); n++ {
		next = r.peek(n)
	}
	dotted := strings.HasSuffix(t.text, ".")
	return next.kind == moveToken && (moveShape.MatchString(next.text) || dotted && !next.opensLine) ||
		dotted && (next.kind == nullToken || next.kind == remarkToken)
}

// seekGame skips to the start of a game, with one warning for whatever is in the way.
func (r *Reader) seekGame() {
	for warned := false; ; r.drop() {
		t := r.peek(0)
		switch {
		case t.kind == endToken, t.kind == tagToken && (!t.damaged || t.opensLine), (t.kind == numberToken || t.opensLine) && r.atMoves():
			return
		case warned, t.kind == remarkToken && t.err == nil, t.kind == wrapperToken:
			continue
		case t.err == nil:
			t.err = errSkipped
		}
		warned = true
		r.warn(&Error{Line: t.line, Err: t.err})
	}
}

var errSkipped = fmt.Errorf("%w: skipped text that is part of no game", ErrSyntax)

func (r *Reader) warn(e *Error) {
	if r.Warn != nil {
		r.Warn(e)
	}
}
