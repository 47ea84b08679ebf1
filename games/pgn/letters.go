package pgn

import (
	"fmt"
	"slices"
	"strings"
)

// A language has its own letters for king, queen, rook, bishop and knight.
type language struct {
	code, name string
	letters    []rune
}

var (
	english   = language{"en", "English", []rune("KQRBN")}
	languages = []language{
		english,
		{"de", "German", []rune("KDTLS")},
		{"es", "Spanish", []rune("RDTAC")},
		{"fr", "French", []rune("RDTFC")},
		{"it", "Italian", []rune("RDTAC")},
		{"pl", "Polish", []rune("KHWGS")},
		{"zh", "Chinese", []rune("王后车象马")},
	}
)

// Languages lists the values of [Reader.Letters], such as "de".
func Languages() []string {
	codes := make([]string, len(languages))
	for i, l := range languages {
		codes[i] = l.code
	}
	return codes
}

// languageOf also takes a language's name, and a locale such as de-AT.
func languageOf(text string) (language, error) {
	code, _, _ := strings.Cut(strings.ReplaceAll(strings.TrimSpace(text), "_", "-"), "-")
	for _, l := range languages {
		if text == "" || strings.EqualFold(code, l.code) || strings.EqualFold(code, l.name) {
			return l, nil
		}
	}
	return language{}, fmt.Errorf("no piece letters are known for %.20q, only for %s", text, strings.Join(Languages(), ", "))
}

// translate returns a move in English letters.
func (l language) translate(m move) string {
	if m.figurine || l.code == english.code {
		return m.text
	}
	return strings.Map(func(r rune) rune {
		if i := slices.Index(l.letters, r); i >= 0 {
			return english.letters[i]
		}
		return r
	}, m.text)
}

// shownBy reports whether some move has a letter of this language that the other lacks.
func (l language) shownBy(moves []move, other language) bool {
	return slices.ContainsFunc(moves, func(m move) bool {
		return !m.figurine && strings.ContainsFunc(m.text, func(r rune) bool {
			return slices.Contains(l.letters, r) && !slices.Contains(other.letters, r)
		})
	})
}

// candidates returns which of this language and English the moves can be in. It is both if their
// only letter is R, which is the English rook and the French, Italian and Spanish king.
func (l language) candidates(moves []move) []language {
	switch {
	case l.shownBy(moves, english):
		return []language{l}
	case english.shownBy(moves, l), !slices.ContainsFunc(moves, func(m move) bool { return l.translate(m) != m.text }):
		return []language{english}
	}
	return []language{l, english}
}
