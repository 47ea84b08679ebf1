package pgn

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"
)

type kind int

const (
	endToken kind = iota
	tagToken
	numberToken
	moveToken
	nullToken
	resultToken
	openToken
	closeToken
	remarkToken  // a comment or a glyph, which no position depends on
	wrapperToken // what a forum or a chat puts around a game
)

type token struct {
	kind      kind
	text      string
	tag       Tag
	err       error // why the token is malformed, if it is
	damaged   bool  // a tag that was mended, or that has no name if it could not be
	figurine  bool  // a move whose piece was drawn, and so is in no language
	line      int
	offset    int64
	opensLine bool
}

// maxWordBytes is far more than any move needs. A longer word is cut, and fails as a move.
const maxWordBytes = 64

// gameStart is the surest sign of a new game in text that has lost its structure.
const gameStart = "\n[Event "

var (
	wrapper        = regexp.MustCompile("^(?i)(\\[/?(?:pgn|code|quote|spoiler)[^\\]]*\\]|</?(?:pgn|code|pre)[^>]*>|```[a-z]*)")
	spacedResult   = regexp.MustCompile(`^((?:0[.,]5|1/2|[01½]) *[\p{Pd}:] *(?:0[.,]5|1/2|[01½]))(?:\s|$)`)
	bracketedPiece = regexp.MustCompile(`^( ?\([\p{Lu}\p{Han}qrbn♔-♞]\))`)
	// markup is a forum's [b] or [/b], a diagram's [#], or a command that has lost its braces.
	markup = regexp.MustCompile(`^(\[(?:/?[a-z#]+|%[^\]]*)\])`)
)

// A lexer cuts clean UTF-8 into tokens, looking no further ahead than the longest comment.
type lexer struct {
	in       *bufio.Reader
	err      error // what ended the input
	line     int
	offset   int64
	lastLine int    // where the previous token began
	glued    string // what followed a move number in the same word
	figurine bool   // whether that word had one
}

func newLexer(r io.Reader) *lexer {
	return &lexer{in: bufio.NewReaderSize(r, 2*maxCommentBytes), line: 1}
}

func (l *lexer) next() token {
	if l.glued == "" {
		l.skipBlank()
	}
	t := token{line: l.line, offset: l.offset, opensLine: l.line > l.lastLine}
	l.lastLine = l.line
	if l.glued != "" {
		t.kind, t.text, l.glued = classify(l.glued)
		t.figurine = l.figurine
		return t
	}
	switch r, size := l.peekRune(); {
	case size == 0:
		t.kind = endToken
	case r == '[', t.opensLine && l.atTagWithoutBracket():
		l.tag(&t)
	case (r == '<' || r == '`') && l.take(wrapper) != "":
		t.kind, l.lastLine = wrapperToken, 0
	case r == '{':
		t.kind, t.err = remarkToken, l.comment()
	case r == ';', r == '%' && t.opensLine:
		t.kind = remarkToken
		l.skipTo('\n')
	case r == '(':
		t.kind = openToken
		l.skip(1)
	case r == ')':
		t.kind = closeToken
		l.skip(1)
	case r == '}':
		t.kind, t.err = remarkToken, fmt.Errorf(`%w: a "}" closes no comment`, ErrSyntax)
		l.skip(1)
	default:
		word := l.word()
		l.figurine = strings.ContainsAny(word, figurines)
		t.kind, t.text, l.glued = classify(plain(word))
		t.figurine = l.figurine
	}
	return t
}

// atTagWithoutBracket finds a tag whose first character was missed when the game was copied.
func (l *lexer) atTagWithoutBracket() bool {
	line, _ := l.peekTo('\n', maxTagBytes)
	if !bytes.HasSuffix(line, []byte(`"]`)) {
		return false
	}
	_, _, ok := parseTag(string(line))
	return ok
}

// tag reads what stands in square brackets.
func (l *lexer) tag(t *token) {
	ahead, whole := l.peekTo('\n', maxTagBytes)
	line := string(ahead)
	tag, rest, ok := parseTag(line)
	switch {
	case ok:
		t.kind, t.tag = tagToken, tag
		l.skip(len(line) - len(rest))
	case l.take(wrapper) != "":
		t.kind, l.lastLine = wrapperToken, 0
	case l.take(markup) != "":
		t.kind = remarkToken
	case !whole && len(line) == maxTagBytes:
		t.kind, t.err = tagToken, fmt.Errorf("%w: a tag is longer than %d bytes", ErrLimit, maxTagBytes)
		l.skipTo('\n')
	default:
		if end := strings.IndexByte(line, ']'); end >= 0 {
			line = line[:end+1]
		}
		t.kind, t.tag, t.text, t.damaged = tagToken, mendTag(line), line, true
		l.skip(len(line))
	}
}

func (l *lexer) comment() error {
	text, closed := l.peekTo('}', maxCommentBytes)
	// A comment that lost its brace must not swallow the next game, nor borrow a brace from it.
	end := bytes.Index(text, []byte(gameStart))
	switch {
	case closed && (end < 0 || bytes.IndexByte(text[end:], '{') < 0):
		l.skip(len(text) + 1)
		return nil
	case end >= 0:
		l.skip(end)
	case len(text) < maxCommentBytes:
		l.skip(len(text))
	default:
		l.skipLongComment()
		return fmt.Errorf("%w: a comment is longer than %d bytes", ErrLimit, maxCommentBytes)
	}
	return fmt.Errorf(`%w: the comment that opens here has no "}"`, ErrSyntax)
}

func (l *lexer) skipLongComment() {
	for {
		ahead := l.peek(len(gameStart))
		if len(ahead) == 0 || bytes.HasPrefix(ahead, []byte(gameStart)) {
			return
		}
		closes := ahead[0] == '}'
		l.skip(1)
		if closes {
			return
		}
	}
}

func (l *lexer) word() string {
	if r, _ := l.peekRune(); r == '0' || r == '1' || r == '½' {
		if result := l.take(spacedResult); result != "" {
			return strings.Join(strings.Fields(result), "")
		}
	}
	word := make([]byte, 0, maxWordBytes)
	for {
		r, size := l.peekRune()
		separates := isBlank(r) && !isInvisible(r) || strings.ContainsRune("[{}();,*$<`", r)
		if size == 0 || separates && len(word) > 0 {
			if bytes.HasSuffix(word, []byte("1")) || bytes.HasSuffix(word, []byte("8")) || bytes.HasSuffix(word, []byte("=")) {
				return string(word) + strings.Trim(l.take(bracketedPiece), " ()")
			}
			return string(word)
		}
		if len(word) < maxWordBytes {
			word = utf8.AppendRune(word, r)
		}
		if l.skip(size); r == '*' {
			return "*"
		}
	}
}

// take consumes and returns the first group of a pattern, if that matches what comes next on the line.
func (l *lexer) take(pattern *regexp.Regexp) string {
	ahead, _ := l.peekTo('\n', maxWordBytes)
	match := pattern.FindSubmatch(ahead)
	if match == nil {
		return ""
	}
	text := string(match[1])
	l.skip(len(text))
	return text
}

func (l *lexer) skipBlank() {
	for r, size := l.peekRune(); size > 0 && (isBlank(r) || r == ','); r, size = l.peekRune() {
		l.skip(size)
	}
}

// skipTo moves to the next delim, or to the end of the input.
func (l *lexer) skipTo(delim byte) {
	for {
		text, found := l.peekTo(delim, maxCommentBytes)
		l.skip(len(text))
		if found || len(text) == 0 {
			return
		}
	}
}

// peek returns all that is buffered, which is n bytes or more until the input ends.
func (l *lexer) peek(n int) []byte {
	if l.err == nil && l.in.Buffered() < n {
		_, l.err = l.in.Peek(n)
	}
	ahead, _ := l.in.Peek(l.in.Buffered())
	return ahead
}

// peekRune returns a size of 0 at the end of the input.
func (l *lexer) peekRune() (r rune, size int) {
	ahead := l.peek(1)
	if !utf8.FullRune(ahead) {
		ahead = l.peek(utf8.UTFMax)
	}
	return utf8.DecodeRune(ahead)
}

// peekTo returns what lies before the next delim, up to limit bytes.
func (l *lexer) peekTo(delim byte, limit int) (text []byte, found bool) {
	for seen := 0; ; seen = len(text) {
		text = l.peek(seen + 1)
		text = text[:min(len(text), limit)]
		if i := bytes.IndexByte(text[seen:], delim); i >= 0 {
			return text[:seen+i], true
		}
		if len(text) == seen || len(text) == limit {
			return text, false
		}
	}
}

// skip consumes n bytes that have been peeked.
func (l *lexer) skip(n int) {
	l.line += bytes.Count(l.peek(n)[:n], []byte{'\n'})
	l.offset += int64(n)
	_, _ = l.in.Discard(n) // cannot fail: the bytes are buffered
}
