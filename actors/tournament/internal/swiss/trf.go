package swiss

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// A Report is what a TRF file says of an event besides its results.
type Report struct {
	Name        string
	TimeControl string
	Start, End  time.Time // left out if zero
	Entrants    []Entrant // one for each player, in the starting order
}

// An Entrant is a player as a report names them.
type Entrant struct {
	Name   string
	Rating int // 0 if unrated
}

var (
	trfColors   = map[Color]byte{White: 'w', Black: 'b', NoColor: '-'}
	trfOutcomes = [...]byte{
		Absent: 'Z', Win: '1', Draw: '=', Loss: '0',
		ForfeitWin: '+', ForfeitLoss: '-', Bye: 'U', HalfBye: 'H',
	}
)

// TRF returns the event as a FIDE Tournament Report File (TRF16, in UTF-8),
// with the XXR and XXC lines that pairing programs need to continue it. They
// refuse a game without a result, so a round that is still in play is left out.
func (e Event) TRF(r Report) ([]byte, error) {
	e = e.finishedRounds()
	table, err := e.Standings()
	if err != nil {
		return nil, err
	}
	if len(r.Entrants) != e.Players {
		return nil, fmt.Errorf("the report names %d players of %d", len(r.Entrants), e.Players)
	}
	var out []byte
	line := func(format string, args ...any) { out = fmt.Appendf(out, format+"\r\n", args...) }
	line("012 %s", oneLine(r.Name))
	if !r.Start.IsZero() {
		line("042 %s", r.Start.UTC().Format("2006/01/02"))
	}
	if !r.End.IsZero() {
		line("052 %s", r.End.UTC().Format("2006/01/02"))
	}
	line("062 %d", e.Players)
	line("092 Individual: Swiss-System")
	if r.TimeControl != "" {
		line("122 %s", oneLine(r.TimeControl))
	}

	rows := make([]string, e.Players)
	for i, s := range table {
		rows[s.Player] = trfRow(r.Entrants[s.Player], s, i+1)
	}
	// A withdrawal is an absence entered ahead for the next round.
	if len(e.Rounds) < e.Planned {
		for _, p := range slices.Compact(slices.Sorted(slices.Values(e.Withdrawn))) {
			rows[p] += trfCell(Cell{Opponent: Nobody})
		}
	}
	for _, row := range rows {
		line("%s", row)
	}
	line("XXR %d", e.Planned)
	if e.BlackFirst {
		line("XXC black1")
	} else {
		line("XXC white1")
	}
	return out, nil
}

// finishedRounds returns the event as it stood before its first unfinished round.
// Whoever was not paired in that round counts as withdrawn.
func (e Event) finishedRounds() Event {
	at := slices.IndexFunc(e.Rounds, func(r Round) bool {
		return slices.ContainsFunc(r.Games, func(g Game) bool { return g.Result == Pending })
	})
	cards, err := e.cards()
	if at < 0 || err != nil {
		return e
	}
	e.Rounds, e.Withdrawn = e.Rounds[:at], nil
	for p, c := range cards {
		if c[at].Outcome == Absent {
			e.Withdrawn = append(e.Withdrawn, p)
		}
	}
	return e
}

// trfRow fills the fixed columns of a player's line. Sex, title, federation,
// FIDE number and date of birth stay blank.
func trfRow(who Entrant, s Standing, place int) string {
	rating := ""
	if who.Rating > 0 {
		rating = strconv.Itoa(min(who.Rating, 9999))
	}
	var row strings.Builder
	fmt.Fprintf(&row, "001 %4d %4s %-33.33s %4s %26s %4.1f %4d",
		s.Player+1, "", oneLine(who.Name), rating, "", s.Points.Float(), place)
	for _, cell := range s.Rounds {
		row.WriteString(trfCell(cell))
	}
	return row.String()
}

func trfCell(c Cell) string {
	opponent := "0000"
	if c.Opponent != Nobody {
		opponent = strconv.Itoa(c.Opponent + 1)
	}
	return fmt.Sprintf("  %4s %c %c", opponent, trfColors[c.Color], trfOutcomes[c.Outcome])
}

// oneLine blanks whatever in a user's text could start a line or steer a display.
func oneLine(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, text))
}
