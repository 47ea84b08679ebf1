package pgn

import (
	"fmt"
	"strings"
)

// A record is the text of one game, sorted out but not yet checked against the rules.
type record struct {
	number int
	first  token
	tags   []token
	moves  []token // the main line, up to the fault or a null move
	null   *token  // the main line's first null move
	result string
	fault  *Error // the first; the rest of the game is only scanned for its end

	inMoves   bool
	plies     int // as written, whatever was kept
	depth     int // of variations
	outermost token
}

// startsGame reports whether t, met between games, is the start of one.
func startsGame(t token) bool {
	return t.kind == tagToken || startsMoves(t) && (t.kind == numberToken || t.opensLine)
}

// startsMoves tells the first token of movetext from prose.
func startsMoves(t token) bool {
	return t.kind == numberToken && strings.HasSuffix(t.text, ".") || t.kind == moveToken && moveShape.MatchString(t.text)
}

// endsBefore reports whether t belongs to the next game, although this one has shown no result.
func (rec *record) endsBefore(t token) bool {
	switch t.kind {
	case endToken:
		return true
	case tagToken:
		if rec.inMoves {
			return t.err == nil || t.opensLine
		}
		// Only a second Event tag parts games that have no movetext at all.
		return t.tag.Name == "Event" && rec.tag("Event").kind == tagToken
	case numberToken:
		return t.text == "1." && t.opensLine && rec.inMoves && rec.depth == 0 && rec.plies >= 2
	default:
		return false
	}
}

func (rec *record) add(t token) {
	if t.err != nil {
		rec.fail(t, t.err)
	}
	if t.offset-rec.first.offset > maxGameBytes && rec.fault == nil {
		rec.fail(t, fmt.Errorf("%w: the game is longer than %d bytes", ErrLimit, maxGameBytes))
	}
	// Prose among the tags spoils its game, but must not cut it in two.
	rec.inMoves = rec.inMoves || startsMoves(t)
	switch t.kind {
	case tagToken:
		rec.addTag(t)
	case moveToken, nullToken:
		if rec.depth == 0 {
			rec.addMove(t)
		}
	case openToken:
		if rec.depth++; rec.depth == 1 {
			rec.outermost = t
		} else if rec.depth == maxNesting+1 {
			rec.fail(t, fmt.Errorf("%w: variations nest more than %d deep", ErrLimit, maxNesting))
		}
	case closeToken:
		if rec.depth == 0 {
			rec.fail(t, fmt.Errorf(`%w: a ")" closes no variation`, ErrSyntax))
		}
		rec.depth = max(rec.depth-1, 0)
	case resultToken:
		if rec.depth == 0 {
			rec.result = t.text
		}
	case endToken, numberToken, remarkToken:
	}
}

func (rec *record) addTag(t token) {
	if len(rec.tags) == maxTags {
		rec.fail(t, fmt.Errorf("%w: the game has more than %d tags", ErrLimit, maxTags))
	} else if t.err == nil {
		rec.tags = append(rec.tags, t)
	}
}

func (rec *record) addMove(t token) {
	switch rec.plies++; {
	case rec.fault != nil || rec.null != nil:
	case rec.plies > maxPlies:
		rec.fail(t, fmt.Errorf("%w: the game has more than %d plies", ErrLimit, maxPlies))
	case t.kind == nullToken:
		rec.null = new(t)
	default:
		rec.moves = append(rec.moves, t)
	}
}

func (rec *record) finish() {
	if rec.depth > 0 {
		rec.fail(rec.outermost, fmt.Errorf(`%w: the variation that opens here has no ")"`, ErrSyntax))
	}
}

func (rec *record) fail(t token, err error) {
	if rec.fault == nil {
		rec.fault = rec.errorAt(t, err)
	}
}

func (rec *record) errorAt(t token, err error) *Error {
	return &Error{Game: rec.number, Line: t.line, Err: err, Text: t.text}
}

// tag returns the first tag with this name. A missing one is empty, and lies at the game's start.
func (rec *record) tag(name string) token {
	for _, t := range rec.tags {
		if strings.EqualFold(t.tag.Name, name) {
			return t
		}
	}
	return token{line: rec.first.line}
}
