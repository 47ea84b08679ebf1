//go:build !js

package nickname

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/secure/precis"
	"golang.org/x/text/unicode/norm"

	pb "example.com/rookery/protos/rookery/v1"
)

const (
	shortestNickname, longestNickname = 3, 20
	// shortestEastAsian is for the scripts in which a whole name often has two characters.
	shortestEastAsian = 2
	// marksInARow is as many vowel signs and accents as any script puts on a letter.
	marksInARow = 3
)

// writings are the sets of scripts that one language mixes, and that count as one.
var writings = [][]*unicode.RangeTable{
	{unicode.Han, unicode.Hiragana, unicode.Katakana, longVowel},
	{unicode.Han, unicode.Hangul},
}

// longVowel is the kana's "ー", which Unicode gives to no script.
var longVowel = &unicode.RangeTable{R16: []unicode.Range16{{Lo: 'ー', Hi: 'ー', Stride: 1}}}

// apostropheLetters are letters of no one script, as in Oʻtkir and Марʼяна.
const apostropheLetters = "ʻʼ"

func touchesLetter(before, after string) bool {
	last, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	return unicode.In(last, unicode.Ll, unicode.Lu, unicode.Lo) || unicode.In(next, unicode.Ll, unicode.Lu, unicode.Lo)
}

var identifiers = precis.NewIdentifier()

// isIdentifier applies the rules of PRECIS (RFC 8264). They admit a few characters that are no
// letters, but only where a language needs them: joiners in Persian, or the dot of Catalan's l·l.
func isIdentifier(text string) bool {
	_, err := identifiers.String(text)
	return err == nil
}

// Parse checks a nickname as a person types it. Its errors do not
// quote the name.
func Parse(typed string) (Nickname, error) {
	const invalid = pb.Code_CODE_INVALID
	text := norm.NFKC.String(strings.TrimSpace(typed))
	shortest := shortestNickname
	if isEastAsian([]rune(text)) {
		shortest = shortestEastAsian
	}
	if n := utf8.RuneCountInString(text); n < shortest || n > longestNickname {
		return Nickname{}, invalid.Errorf("a nickname has %d to %d characters, and this has %d", shortest, longestNickname, n)
	}
	var scripted []rune
	marksLeft := 0
	for i, r := range text {
		switch {
		case r == '_' || r == '-' || '0' <= r && r <= '9':
			marksLeft = 0
			continue
		case unicode.In(r, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector):
			return Nickname{}, invalid.Errorf("a nickname cannot have the invisible character %U", r)
		case strings.ContainsRune(apostropheLetters, r):
			if marksLeft = 0; !touchesLetter(text[:i], text[i+utf8.RuneLen(r):]) {
				return Nickname{}, invalid.Errorf("in a nickname, %U must stand beside a letter", r)
			}
			continue
		case unicode.IsLetter(r):
			marksLeft = marksInARow
		case unicode.IsDigit(r):
			marksLeft = 0
		case unicode.In(r, unicode.Mn, unicode.Mc) && marksLeft > 0:
			if marksLeft--; unicode.Is(unicode.Inherited, r) {
				continue
			}
		case r >= utf8.RuneSelf && !unicode.IsMark(r) && isIdentifier(text):
			continue
		default:
			return Nickname{}, invalid.Errorf(`a nickname has only letters, digits, "_" and "-", not %U`, r)
		}
		scripted = append(scripted, r)
	}
	if !oneScript(scripted) {
		return Nickname{}, invalid.Errorf("a nickname's letters must all be of one script")
	}
	return Nickname{Text: text, Key: key(text)}, nil
}

func allIn(letters []rune, scripts ...*unicode.RangeTable) bool {
	return !slices.ContainsFunc(letters, func(r rune) bool { return !unicode.In(r, scripts...) })
}

func isEastAsian(letters []rune) bool {
	return len(letters) > 0 && slices.ContainsFunc(writings, func(scripts []*unicode.RangeTable) bool { return allIn(letters, scripts...) })
}

func oneScript(letters []rune) bool {
	if isEastAsian(letters) {
		return true
	}
	for _, script := range unicode.Scripts {
		if script != unicode.Common && allIn(letters, script) {
			return true
		}
	}
	return false
}
