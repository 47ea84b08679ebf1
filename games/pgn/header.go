package pgn

import (
	"fmt"
	"slices"
	"strings"
)

// singular are the tags of which a game has only one.
var singular = []string{"event", "site", "date", "round", "white", "black", "result", "fen", "variant"}

func nameOf(t token) string { return strings.ToLower(t.tag.Name) }

// twin returns the index of the last tag before tags[i] that has its name, or -1.
func twin(tags []token, i int) int {
	for j, t := range slices.Backward(tags[:i]) {
		if t.tag.Name != "" && strings.EqualFold(t.tag.Name, tags[i].tag.Name) {
			return j
		}
	}
	return -1
}

// nextHeader returns where another game's tags begin, if the last tag shows that there are two
// games here, of which the first has no moves. Otherwise it returns 0.
func nextHeader(tags []token) int {
	last := len(tags) - 1
	if last < 1 {
		return 0
	}
	earlier, name := twin(tags, last), nameOf(tags[last])
	if earlier < 0 || !slices.Contains(singular, name) {
		return 0
	}
	// The widest blank space between the two parts the games.
	gap := func(i int) int { return tags[i].line - tags[i-1].line }
	widest := last
	for i := last - 1; i > earlier; i-- {
		if gap(i) > gap(widest) || gap(i) == gap(widest) && nameOf(tags[i]) == "event" {
			widest = i
		}
	}
	if gap(widest) > 1 {
		return widest
	}
	// With no blank line, one tag written twice is a slip, and two are another game.
	start, repeats := last, 1
	for i := last - 1; i > earlier; i-- {
		repeated := twin(tags, i) >= 0
		if repeated || nameOf(tags[i]) == "event" {
			start = i
		}
		if repeated && slices.Contains(singular, nameOf(tags[i])) {
			repeats++
		}
	}
	if repeats < 2 {
		return 0
	}
	return start
}

// header returns the game's tags, with a warning for each that is damaged or contradicts another.
func (rec *record) header() (tags Tags) {
	for i, t := range rec.tags {
		switch earlier := twin(rec.tags, i); {
		case t.tag.Name == "":
			rec.warn(t, fmt.Errorf(`%w: skipped %.60q, which is not written [Name "value"]`, ErrTag, t.text))
			continue
		case t.damaged:
			rec.warn(t, fmt.Errorf("%w: read %.60q as [%.40s %.60q]", ErrTag, t.text, t.tag.Name, t.tag.Value))
		case earlier >= 0 && rec.tags[earlier].tag.Value != t.tag.Value && slices.Contains(singular, nameOf(t)):
			rec.warn(t, fmt.Errorf("%w: the game has another %s tag, and the first counts", ErrTag, t.tag.Name))
		}
		tags = append(tags, t.tag)
	}
	return tags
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

// plainTag returns the value of a tag that holds notation and not prose.
func (rec *record) plainTag(name string) string {
	return strings.TrimSpace(plain(rec.tag(name).tag.Value))
}
