package pgn

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Tag is one header of a game, such as [White "Tal, Mikhail"].
type Tag struct{ Name, Value string }

// Tags are a game's headers, in order.
type Tags []Tag

// Get returns the value of the first tag with this name, in any letter case, or "".
func (tags Tags) Get(name string) string {
	for _, tag := range tags {
		if strings.EqualFold(tag.Name, name) {
			return tag.Value
		}
	}
	return ""
}

// anyQuote holds what word processors and phones put in the place of a quotation mark.
const anyQuote = `"“”„‟«»'‘’＂`

// parseTag reads the tag that opens line, and returns what follows it.
func parseTag(line string) (tag Tag, rest string, ok bool) {
	line = trimBlank(strings.TrimPrefix(line, "["))
	rest = strings.TrimLeftFunc(line, isNameRune)
	name := strings.TrimRight(line[:len(line)-len(rest)], "=:")
	rest = trimBlank(rest)
	quote, size := utf8.DecodeRuneInString(rest)
	if name == "" || !strings.ContainsRune(anyQuote, quote) {
		return Tag{}, "", false
	}
	body := rest[size:]
	// Plain quotes go first, so that typographic ones inside a well-formed value stay text.
	if quote == '"' {
		if value, rest, ok := parseValue(body, `"`); ok {
			return Tag{name, value}, rest, true
		}
	}
	value, rest, ok := parseValue(body, anyQuote)
	return Tag{name, value}, rest, ok
}

// parseValue reads up to a closing quote and its bracket. Many programs escape nothing, so a quote
// with no bracket after it is text, and so is a backslash just before the `"]` that ends a line.
func parseValue(s, quotes string) (value, rest string, ok bool) {
	var b strings.Builder
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		s = s[size:]
		switch {
		case r == '\\' && strings.HasPrefix(s, `\`),
			r == '\\' && strings.HasPrefix(s, `"`) && strings.TrimRightFunc(s, isBlank) != `"]`:
			r, s = rune(s[0]), s[1:]
		case strings.ContainsRune(quotes, r):
			if rest, closed := strings.CutPrefix(trimBlank(s), "]"); closed {
				return b.String(), rest, true
			}
		}
		b.WriteRune(r)
	}
	return "", "", false
}

// looseTag is a tag that has lost a quote or its closing bracket, and whose value is still plain.
var looseTag = regexp.MustCompile(`^\[\s*([A-Za-z]\w*)(?:[\s=:]+"?|")([^"]*?)"?\s*[\])}]?\s*$`)

// mendTag returns what a damaged tag meant, or the zero Tag.
func mendTag(text string) Tag {
	if parts := looseTag.FindStringSubmatch(text); parts != nil {
		return Tag{parts[1], parts[2]}
	}
	return Tag{}
}

func isNameRune(r rune) bool {
	return r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("_+#=:-.", r))
}

func trimBlank(s string) string { return strings.TrimLeftFunc(s, isBlank) }
