package pgn

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// isBlank reports whether r only separates: any space, and controls such as DOS's end-of-file mark.
func isBlank(r rune) bool {
	return unicode.IsSpace(r) || unicode.IsControl(r) || isInvisible(r)
}

// isInvisible matches zero-width spaces, direction marks and soft hyphens.
func isInvisible(r rune) bool { return r >= utf8.RuneSelf && unicode.Is(unicode.Cf, r) }

const figurines = "♔♕♖♗♘♙♚♛♜♝♞♟"

var typeset = map[rune]string{
	'−': "-", '…': "...", '½': "1/2", '⁄': "/", '×': "x", '†': "+", '‡': "#",
	'♔': "K", '♕': "Q", '♖': "R", '♗': "B", '♘': "N", '♙': "",
	'♚': "K", '♛': "Q", '♜': "R", '♝': "B", '♞': "N", '♟': "",
}

// plain turns typeset notation back into ASCII.
func plain(s string) string {
	if !strings.ContainsFunc(s, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return s
	}
	var b strings.Builder
	for _, r := range s {
		ascii, known := typeset[r]
		switch {
		case known:
			b.WriteString(ascii)
		case isInvisible(r), unicode.Is(unicode.Variation_Selector, r):
		case unicode.IsSpace(r):
			b.WriteByte(' ')
		case unicode.Is(unicode.Dash, r):
			b.WriteByte('-')
		case r >= '！' && r <= '～': // the full-width copy of ASCII
			b.WriteRune(r - '！' + '!')
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}

// results maps the ways to write a result to the standard four. "0-0" is missing, since it may
// be castling.
var results = map[string]string{
	"1-0": "1-0", "1:0": "1-0", "1F-0F": "1-0", "+:-": "1-0",
	"0-1": "0-1", "0:1": "0-1", "0F-1F": "0-1", "-:+": "0-1",
	"1/2-1/2": "1/2-1/2", "1/2:1/2": "1/2-1/2", "1/2": "1/2-1/2", "0.5-0.5": "1/2-1/2", "0,5-0,5": "1/2-1/2",
	"0.5:0.5": "1/2-1/2", "0,5:0,5": "1/2-1/2",
	"*": "*", "0:0": "*", "0F-0F": "*", "-:-": "*", "1/2-0": "*", "0-1/2": "*",
}

var (
	// moveShape matches the start of a move in any language. It tells movetext from prose.
	moveShape = regexp.MustCompile(`^([\p{Lu}\p{Han}]?[a-h]?[1-8]?[-x:]?[a-h][1-8]|[O0]-[O0])`)
	// enPassant is the mark after such a capture, in English and French or in Spanish.
	enPassant = regexp.MustCompile(`\+?[ea]\.?p$`)
)

// classify says what a word of movetext is. A move number may have its move glued on, which
// comes back as rest.
func classify(word string) (k kind, text, rest string) {
	bare := strings.TrimRight(word, ".!?")
	if result, ok := results[bare]; ok {
		return resultToken, result, ""
	}
	switch strings.TrimLeft(strings.TrimRight(bare, "+"), ".") {
	case "--", "Z0", "z0", "@@@@", "0000", "<>", "null", "Null", "pass", "Pass":
		return nullToken, bare, ""
	case "N", "TN", "D", "RR": // novelty, diagram, editor's remark
		return remarkToken, word, ""
	}
	if number, rest, ok := cutNumber(word); ok {
		return numberToken, number, rest
	}
	word = strings.TrimLeft(word, ".")
	move := trimGlyphs(word)
	if strings.HasSuffix(move, "p") {
		move = enPassant.ReplaceAllString(move, "")
	}
	if move == "" || word == "e." || word == "p." || word[0] == '$' && strings.Trim(word[1:], digits) == "" {
		return remarkToken, word, ""
	}
	return moveToken, move, ""
}

const digits = "0123456789"

// cutNumber takes a move number off a word: 12, 12., 12..., 12-, 12: or the 12 of 12Nf3.
func cutNumber(word string) (number, rest string, ok bool) {
	after := strings.TrimLeft(word, digits)
	if after == word || word == "00" || word == "000" { // those two are castling
		return "", "", false
	}
	if rest = strings.TrimLeft(after, "."); rest == after {
		rest = strings.TrimLeft(after, "-:")
		if rest != "" && (rest[0] == '0' || word[0] == '0' && rest[0] == 'O' || !moveShape.MatchString(rest)) {
			return "", "", false
		}
	}
	return word[:len(word)-len(rest)], rest, true
}

// trimGlyphs drops check marks and judgements such as "!?" and "+/-" from the end of a move.
func trimGlyphs(word string) string {
	return strings.TrimRightFunc(word, func(r rune) bool { return unicode.IsPunct(r) || unicode.IsSymbol(r) })
}
