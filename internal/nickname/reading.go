//go:build !js

package nickname

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"go.mau.fi/util/confusable"
	"golang.org/x/text/unicode/norm"
)

// A reading is a name as someone might understand it: in lower case, and without what divides its words.
type reading []character

type character struct {
	text  string
	digit bool
	// startsWord is set after a separator, and for a capital after a small letter.
	startsWord bool
}

func (r reading) String() string {
	var text strings.Builder
	for _, c := range r {
		text.WriteString(c.text)
	}
	return text.String()
}

// edge reports whether a word may begin or end before character i. Digits make an edge too.
func (r reading) edge(i int) bool {
	return i == 0 || i == len(r) || r[i].startsWord || r[i].digit != r[i-1].digit
}

// readings returns a name as it is written, and with the usual disguises taken off.
func readings(name string) []reading {
	return []reading{read(name, func(r rune) string { return string(r) }), read(name, undisguised(digitsWithI)), read(name, undisguised(digitsWithL))}
}

func read(name string, letterFor func(rune) string) (found reading) {
	previous := '_'
	for _, r := range norm.NFKC.String(joiners.Replace(name)) {
		if inWord(r) {
			starts := !inWord(previous) || unicode.IsLower(previous) && unicode.IsUpper(r)
			found = append(found, character{text: norm.NFC.String(fold(letterFor(r))), digit: unicode.IsDigit(r), startsWord: starts})
		}
		previous = r
	}
	return found
}

func inWord(r rune) bool { return unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) }

// A 1 stands for either letter, and a capital I for a small l.
var (
	digitsWithI = strings.NewReplacer("0", "o", "1", "i", "3", "e", "4", "a", "5", "s", "7", "t")
	digitsWithL = strings.NewReplacer("0", "o", "1", "l", "3", "e", "4", "a", "5", "s", "7", "t", "I", "l")
)

// undisguised reads digits as letters, drops accents, and takes other scripts' letters for the Latin ones that they look like.
func undisguised(digits *strings.Replacer) func(rune) string {
	return func(r rune) string {
		// Unicode's list would take m for rn, and so find words that nobody sees.
		if r < utf8.RuneSelf {
			return digits.Replace(string(r))
		}
		return strings.Map(dropAccent, confusable.Skeleton(string(r)))
	}
}

// dropAccent keeps the vowel signs of Indic scripts, which belong to those scripts.
func dropAccent(r rune) rune {
	if unicode.Is(unicode.Inherited, r) {
		return -1
	}
	return r
}
