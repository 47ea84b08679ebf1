package pgn

import (
	"fmt"
	"strconv"
	"strings"
)

// A record is the text of one game, sorted out but not yet checked against the rules.
type record struct {
	number   int
	first    token
	tags     []token
	moves    []move // the main line, up to the fault or a null move
	null     *token // the main line's first null move
	result   string
	fault    *Error // the first; the rest of the game is only scanned for its end
	warnings []*Error

	inMoves   bool
	lastLine  int // of the last token
	plies     int // as written, whatever was kept
	depth     int // of variations
	outermost token
	label     string // the move number that waits for its move
	fromZero  bool   // the last move number was 0, so a 1 goes on with this game
}

// A move is a word of the main line.
type move struct {
	token
	label string // its number as written, such as "12...", or ""
}

// numberOf returns the value of a move number as written.
func numberOf(label string) (n int, ok bool) {
	n, err := strconv.Atoi(strings.TrimRight(label, ".:-"))
	return n, err == nil
}

// restarts reports whether t is White's move 1, at the start of a line.
func restarts(t token) bool {
	n, _ := numberOf(t.text)
	return t.kind == numberToken && n == 1 && !strings.HasSuffix(t.text, "..") && t.opensLine
}

// endsBefore reports whether t belongs to the next game, although this one has shown no result.
func (rec *record) endsBefore(t token) bool {
	switch t.kind {
	case endToken:
		return true
	case wrapperToken:
		return rec.inMoves
	case tagToken:
		return rec.inMoves && (t.err == nil && !t.damaged || t.opensLine)
	case numberToken:
		if !rec.inMoves || rec.depth > 0 || rec.plies < 2 || rec.fromZero {
			return false
		}
		// A game from a position is numbered in too many ways to be cut short of a blank line.
		return restarts(t) && (t.line > rec.lastLine+1 || rec.tag("FEN").kind != tagToken)
	default:
		return false
	}
}

// beginMoves is told the first token of movetext. Without a number there, a word before it may
// have been meant as a move, and is kept to be refused as one.
func (rec *record) beginMoves(t token) {
	if t.kind == numberToken {
		rec.skipProse()
	}
	rec.inMoves = true
}

// skipProse forgets the words that have stood among the tags.
func (rec *record) skipProse() {
	if rec.inMoves || rec.plies == 0 {
		return
	}
	if len(rec.warnings) == 0 && len(rec.moves) > 0 {
		rec.warn(rec.moves[0].token, fmt.Errorf("%w: skipped text among the tags, from %.40q", ErrSyntax, rec.moves[0].text))
	}
	rec.moves, rec.null, rec.plies, rec.label = nil, nil, 0, ""
}

func (rec *record) add(t token) {
	rec.lastLine = t.line
	if t.err != nil {
		rec.fail(t, t.err)
	}
	if t.offset-rec.first.offset > maxGameBytes && rec.fault == nil {
		rec.fail(t, fmt.Errorf("%w: the game is longer than %d bytes", ErrLimit, maxGameBytes))
	}
	switch t.kind {
	case tagToken:
		rec.addTag(t)
	case openToken:
		if rec.depth++; rec.depth == 1 {
			rec.outermost = t
		} else if rec.depth == maxNesting+1 {
			rec.fail(t, fmt.Errorf("%w: variations nest more than %d deep", ErrLimit, maxNesting))
		}
	case closeToken:
		if rec.depth == 0 && rec.label == "" { // "1)" is a move number
			rec.fail(t, fmt.Errorf(`%w: a ")" closes no variation`, ErrSyntax))
		}
		rec.depth = max(rec.depth-1, 0)
	case numberToken, moveToken, nullToken, resultToken:
		if rec.depth == 0 {
			rec.addToMainLine(t)
		}
	case endToken, remarkToken, wrapperToken:
	}
}

func (rec *record) addTag(t token) {
	switch {
	case len(rec.tags) == maxTags:
		rec.fail(t, fmt.Errorf("%w: the game has more than %d tags", ErrLimit, maxTags))
	case rec.inMoves, t.tag.Name == "" && strings.HasPrefix(strings.ToUpper(t.text), "[FEN"):
		// Skipping these could lose moves, or play them from the wrong position.
		rec.fail(t, fmt.Errorf(`%w: a tag is written [Name "value"] on one line, not %.60q`, ErrSyntax, t.text))
	case t.err == nil:
		rec.skipProse()
		rec.tags = append(rec.tags, t)
	}
}

func (rec *record) addToMainLine(t token) {
	switch t.kind {
	case resultToken:
		rec.result = t.text
		return
	case numberToken:
		n, ok := numberOf(t.text)
		rec.label, rec.fromZero = t.text, ok && n == 0
		return
	default:
	}
	if t.kind == nullToken && rec.plies == 0 && !strings.HasSuffix(rec.label, "..") && strings.Contains(rec.plainTag("FEN")+" ", " b ") {
		return // "1. --" only keeps White's place
	}
	switch rec.plies++; {
	case rec.fault != nil || rec.null != nil:
	case rec.plies > maxPlies:
		rec.fail(t, fmt.Errorf("%w: the game has more than %d plies", ErrLimit, maxPlies))
	case t.kind == nullToken:
		rec.null = new(t)
	default:
		rec.moves = append(rec.moves, move{t, rec.label})
	}
	rec.label = ""
}

// finish is told the token that follows a game with no result.
func (rec *record) finish(next token) {
	if restarts(next) && next.line <= rec.lastLine+1 {
		rec.warn(next, fmt.Errorf("%w: they start again at 1, which was taken for another game", ErrNumbers))
	}
	if rec.depth > 0 {
		rec.fail(rec.outermost, fmt.Errorf(`%w: the variation that opens here has no ")"`, ErrSyntax))
	}
}

func (rec *record) fail(t token, err error) {
	if rec.fault == nil {
		rec.fault = rec.errorAt(t, err)
	}
}

func (rec *record) warn(t token, err error) { rec.warnings = append(rec.warnings, rec.errorAt(t, err)) }

func (rec *record) errorAt(t token, err error) *Error {
	return &Error{Game: rec.number, Line: t.line, Err: err, Text: t.text}
}
