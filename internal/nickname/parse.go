//go:build !js

package nickname

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	pb "example.com/rookery/protos/rookery/v1"
)

const (
	shortestNickname, longestNickname = 3, 20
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

// Parse checks a nickname as a person types it. Its errors do not
// quote the name.
func Parse(typed string) (Nickname, error) {
	const invalid = pb.Code_CODE_INVALID
	text := norm.NFKC.String(strings.TrimSpace(typed))
	if n := utf8.RuneCountInString(text); n < shortestNickname || n > longestNickname {
		return Nickname{}, invalid.Errorf("a nickname has %d to %d characters, and this has %d", shortestNickname, longestNickname, n)
	}
	var scripted []rune
	marksLeft := 0
	for _, r := range text {
		switch {
		case r == '_' || r == '-' || '0' <= r && r <= '9':
			marksLeft = 0
			continue
		case unicode.In(r, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector):
			return Nickname{}, invalid.Errorf("a nickname cannot have the invisible character %U", r)
		case unicode.IsLetter(r):
			marksLeft = marksInARow
		case unicode.IsDigit(r):
			marksLeft = 0
		case unicode.In(r, unicode.Mn, unicode.Mc) && marksLeft > 0:
			if marksLeft--; unicode.Is(unicode.Inherited, r) {
				continue
			}
		default:
			return Nickname{}, invalid.Errorf(`a nickname has only letters, digits, "_" and "-", not %U`, r)
		}
		scripted = append(scripted, r)
	}
	if !oneScript(scripted) {
		return Nickname{}, invalid.Errorf("a nickname's letters must all be of one script")
	}
	sum := sha256.Sum256([]byte(norm.NFKC.String(cases.Fold().String(norm.NFD.String(text)))))
	return Nickname{Text: text, Key: hex.EncodeToString(sum[:16])}, nil
}

func oneScript(letters []rune) bool {
	allIn := func(scripts ...*unicode.RangeTable) bool {
		for _, r := range letters {
			if !unicode.In(r, scripts...) {
				return false
			}
		}
		return true
	}
	for _, scripts := range writings {
		if allIn(scripts...) {
			return true
		}
	}
	for _, script := range unicode.Scripts {
		if script != unicode.Common && allIn(script) {
			return true
		}
	}
	return false
}
