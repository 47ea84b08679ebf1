package tournament

import (
	"cmp"
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"example.com/rookery/actors/table"
	"example.com/rookery/games"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	nameLimit                = 60
	membersNameLimit         = 40
	feeLimit                 = 1_000_000
	fewestRounds, mostRounds = 3, 11
	// arenaLimit is the largest field of an Arena.
	arenaLimit = 10_000

	day                         = 24 * time.Hour
	shortestArena, longestArena = 5 * time.Second, day
	defaultBreak, longestBreak  = 10 * time.Second, 10 * time.Minute
	// The notice is the time from an event's announcement to its start.
	defaultNotice, longestNotice = 10 * time.Minute, 7 * day
)

func duration(ms uint32) time.Duration { return time.Duration(ms) * time.Millisecond }
func millis(d time.Duration) uint32    { return uint32(d.Milliseconds()) }

// readTerms checks terms, and returns a copy with the defaults filled in.
func readTerms(asked *pb.TournamentTerms) (*pb.TournamentTerms, error) {
	setup, err := table.MatchSetup(asked.GetSetup(), false)
	if err != nil {
		return nil, err
	}
	name, err := readName(asked.GetName())
	if err != nil {
		return nil, err
	}
	terms := &pb.TournamentTerms{Name: name, Format: asked.GetFormat(), Setup: setup, Fee: asked.GetFee(), RatedGames: asked.GetRatedGames()}
	switch {
	case setup.Time.BaseMs == 0:
		return nil, invalid.Errorf("a tournament needs a live clock")
	case terms.Fee < 0 || terms.Fee > feeLimit:
		return nil, invalid.Errorf("a fee is 0 to %d tokens, not %d", feeLimit, terms.Fee)
	}
	var title string
	switch terms.Format {
	case sitAndGo:
		if title, terms.Size = "Sit & Go", asked.Size; terms.Size != 4 && terms.Size != 8 {
			return nil, invalid.Errorf("the size of a Sit & Go is 4 or 8, not %d", terms.Size)
		}
	case arenaFormat:
		title, terms.LengthMs = "Arena", asked.LengthMs
		if length := duration(terms.LengthMs); length < shortestArena || length > longestArena {
			return nil, invalid.Errorf("an Arena runs for %v to %v, not %v", shortestArena, longestArena, length)
		}
	case swissFormat:
		title, terms.Rounds, terms.BreakMs = "Swiss", asked.Rounds, cmp.Or(asked.BreakMs, millis(defaultBreak))
		switch {
		case !rated(terms):
			return nil, invalid.Errorf("a Swiss is standard chess, not %s", setup.Variant)
		case terms.Rounds < fewestRounds || terms.Rounds > mostRounds:
			return nil, invalid.Errorf("a Swiss has %d to %d rounds, not %d", fewestRounds, mostRounds, terms.Rounds)
		case duration(terms.BreakMs) > longestBreak:
			return nil, invalid.Errorf("the break between rounds is at most %v", longestBreak)
		}
	default:
		return nil, invalid.Errorf("name a format: Sit & Go, Arena or Swiss")
	}
	if !rated(terms) {
		title = "Chess960 " + title
	}
	terms.Name = cmp.Or(terms.Name, title+" "+clockName(setup.Time))
	return terms, nil
}

// tidy makes every run of spaces, of whatever kind, one plain space. It drops what word
// processors leave unseen in text: soft hyphens, zero-width spaces and marks of direction.
func tidy(typed string) string {
	return strings.Join(strings.Fields(unseen.Replace(typed)), " ")
}

var unseen = strings.NewReplacer("\u00ad", "", "\u200b", "", "\u200e", "", "\u200f", "", "\u2060", "", "\ufeff", "")

// readName checks the name of any event.
func readName(typed string) (string, error) {
	name := tidy(typed)
	if strings.ContainsAny(strings.TrimSpace(typed), "\r\n") {
		return "", invalid.Errorf("a name is one line")
	}
	for _, r := range name {
		if !unicode.IsPrint(r) && !unicode.Is(unicode.Join_Control, r) {
			return "", invalid.Errorf("a name cannot have the control character %U", r)
		}
	}
	if n := utf8.RuneCountInString(name); n > nameLimit {
		return "", invalid.Errorf("a name has up to %d characters, and this has %d", nameLimit, n)
	}
	return name, nil
}

// readMembersName checks the name that a member gives their event. Everyone sees
// it, so like a nickname it has no room for a link or a message.
func readMembersName(typed string) (string, error) {
	name := tidy(typed)
	foreign := func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit, unicode.Join_Control) && !strings.ContainsRune(" -_'’", r)
	}
	if utf8.RuneCountInString(name) > membersNameLimit || strings.ContainsFunc(name, foreign) {
		return "", invalid.Errorf("a name has up to %d letters, digits, spaces and any of - _ '", membersNameLimit)
	}
	return name, nil
}

func rated(terms *pb.TournamentTerms) bool { return terms.Setup.Variant == games.Standard.String() }

func clockName(control *pb.TimeControl) string {
	return fmt.Sprintf("%.3g+%.3g", duration(control.BaseMs).Minutes(), duration(control.IncrementMs).Seconds())
}
