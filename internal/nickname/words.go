//go:build !js

package nickname

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/rookery/internal/setting"
)

const (
	// shortWord is the longest that is barred only as a whole word, being a part of too many others.
	shortWord = 3
	maxWords  = 100_000
)

// A rule says where in a name a word counts.
type rule uint8

const (
	wholeWord rule = 1 << iota
	anywhere
	// allowed excuses the barred words that lie within this one.
	allowed
)

// Words is an operator's list of barred words. The zero value bars none.
type Words struct{ rules map[string]rule }

func (w *Words) add(word string, r rule) {
	if w.rules == nil {
		w.rules = map[string]rule{}
	}
	w.rules[readings(word)[0].String()] |= r
}

var (
	lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	// Markdown's fences and a spreadsheet's "sep=" are taken for comments too.
	comment = regexp.MustCompile("((^|[\\s\"])#|^```|^sep=).*")
	bullet  = regexp.MustCompile(`^(\d+[.)]|[-*•])\s+`)
)

// ReadWords reads a list with a word or phrase on each line, or with commas between them on a
// single line. It leaves out those that no nickname could have, and says why in skipped.
func ReadWords(text string) (w Words, skipped []string, _ error) {
	lines, crowded := 0, 0
	for i, line := range strings.Split(lineEnds.Replace(text), "\n") {
		if strings.ContainsAny(line, "\x00\uFFFD") { // The latter also matches a byte that is not UTF-8.
			return w, nil, fmt.Errorf("line %d is not UTF-8; save the file in that encoding", i+1)
		}
		entries := entriesOf(line)
		if len(entries) > 0 {
			lines++
		}
		if len(entries) > 1 && crowded == 0 {
			crowded = i + 1
		}
		for _, entry := range entries {
			if why := w.addEntry(entry); why != "" {
				skipped = append(skipped, fmt.Sprintf("line %d, %.30q, is left out: %s", i+1, entry, why))
			}
		}
	}
	switch {
	case crowded > 0 && lines > 1:
		// They may be a table's columns, of which only one has words to bar.
		return w, nil, fmt.Errorf("line %d has several values; put one word or phrase on each line", crowded)
	case lines == 0:
		skipped = []string{"the file has no words, so none is barred"}
	case len(w.rules) > maxWords:
		return w, nil, fmt.Errorf("it has %d words, and the limit is %d", len(w.rules), maxWords)
	}
	return w, skipped, nil
}

func entriesOf(line string) (entries []string) {
	line = bullet.ReplaceAllString(strings.TrimSpace(comment.ReplaceAllString(line, "")), "")
	for field := range strings.FieldsFuncSeq(strings.Trim(line, "[]"), func(r rune) bool { return strings.ContainsRune(",;\t，、", r) }) {
		if field = setting.Trim(field); field != "" {
			entries = append(entries, field)
		}
	}
	return entries
}

// addEntry returns why an entry is of no use, if it is not.
func (w *Words) addEntry(entry string) string {
	word := strings.Trim(strings.TrimPrefix(entry, "!"), "*")
	for _, r := range word {
		if !inWord(r) && !unicode.In(r, unicode.White_Space, unicode.Dash, unicode.Cf) && !strings.ContainsRune("_.'’", r) {
			return fmt.Sprintf("no nickname has %q", r)
		}
	}
	letters := readings(word)[0].String()
	switch length := utf8.RuneCountInString(letters); {
	case length == 0:
		return "it has no letters"
	case length > longestNickname:
		return "it is longer than any nickname"
	case entry[0] == '!':
		w.add(word, allowed)
	case length > shortWord || word != entry || isEastAsian([]rune(letters)):
		w.add(word, anywhere)
	default:
		w.add(word, wholeWord)
	}
	return ""
}

func (w Words) foundIn(name string) bool {
	type span struct{ from, to int }
	var found, excused []span
	for _, r := range readings(name) {
		for from := range r {
			for to := from + 1; to <= len(r); to++ {
				rules := w.rules[r[from:to].String()]
				if rules&allowed != 0 {
					excused = append(excused, span{from, to})
				}
				if r.counts(from, to, rules) {
					found = append(found, span{from, to})
				}
			}
		}
	}
	return slices.ContainsFunc(found, func(word span) bool {
		return !slices.ContainsFunc(excused, func(e span) bool { return e.from <= word.from && word.to <= e.to })
	})
}

// counts reports whether a word with these rules is really there, where its letters were found.
func (r reading) counts(from, to int, rules rule) bool {
	word := r[from:to]
	switch {
	case !slices.ContainsFunc(word, func(c character) bool { return !c.digit }) && strings.ContainsFunc(word.String(), unicode.IsLetter):
		return false // A number is only a number.
	case rules&anywhere != 0:
		// The end of one word and the start of the next make none, as in "TopAwning" for "pawn".
		return r.edge(from) || !slices.ContainsFunc(word[1:], func(c character) bool { return c.startsWord })
	}
	return rules&wholeWord != 0 && r.edge(from) && r.edge(to)
}
