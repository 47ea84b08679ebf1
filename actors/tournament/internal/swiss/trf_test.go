package swiss

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// readTRF reads the players' lines, XXR and XXC of a well-formed file.
func readTRF(t *testing.T, text string) Event {
	t.Helper()
	number := func(s string) int {
		n, err := strconv.Atoi(strings.TrimSpace(s))
		if err != nil {
			t.Fatal(err)
		}
		return n
	}
	var e Event
	var cards []card
	for _, line := range strings.FieldsFunc(text, func(r rune) bool { return r == '\r' || r == '\n' }) {
		switch line[:3] {
		case "XXR":
			e.Planned = number(line[3:])
		case "XXC":
			e.BlackFirst = strings.Contains(line, "black1")
		case "001":
			var c card
			for cell := range slices.Chunk([]rune(line)[89:], 10) {
				c = append(c, Cell{
					Opponent: number(string(cell[2:6])) - 1,
					Color:    map[rune]Color{'w': White, 'b': Black}[cell[7]],
					Outcome: map[rune]Outcome{
						'1': Win, '=': Draw, '0': Loss, '+': ForfeitWin, '-': ForfeitLoss, 'U': Bye, 'H': HalfBye,
					}[cell[9]],
				})
			}
			cards = append(cards, c)
		}
	}
	return fromCards(e, cards)
}

// fromCards fills in an event's rounds. A last column that holds only absences
// lists the withdrawals.
func fromCards(e Event, cards []card) Event {
	e.Players = len(cards)
	for r := 0; slices.ContainsFunc(cards, func(c card) bool { return r < len(c) && c[r].Outcome != Absent }); r++ {
		var round Round
		for p, c := range cards {
			switch cell := c[r]; {
			case cell.Outcome == Bye:
				round.Byes = append(round.Byes, p)
			case cell.Outcome == HalfBye:
				round.HalfByes = append(round.HalfByes, p)
			case cell.Color == White:
				result := slices.Index(outcomes[:], [2]Outcome{cell.Outcome, cards[cell.Opponent][r].Outcome})
				round.Games = append(round.Games, Game{p, cell.Opponent, Result(result)})
			}
		}
		e.Rounds = append(e.Rounds, round)
	}
	for p, c := range cards {
		if len(c) > len(e.Rounds) {
			e.Withdrawn = append(e.Withdrawn, p)
		}
	}
	return e
}

func TestTRFColumns(t *testing.T) {
	e := Event{Players: 3, Planned: 3, Withdrawn: []int{1, 1}, Rounds: []Round{
		{Games: []Game{{0, 1, Drawn}}, Byes: []int{2}},
		{Games: []Game{{2, 0, BlackNoShow}}, Byes: []int{1}},
	}}
	got, err := e.TRF(Report{
		Name: "Friday\r\nXXR 9", TimeControl: "3+2", Start: time.Date(2026, 3, 6, 19, 0, 0, 0, time.UTC),
		Entrants: []Entrant{{"rook%d\n001\u2028a\u202eb\xff", 2100}, {strings.Repeat("é", 40), 950}, {"pawn", 0}},
	})
	want := strings.ReplaceAll(`012 Friday  XXR 9
042 2026/03/06
062 3
092 Individual: Swiss-System
122 3+2
001    1      rook%d 001 a b�                   2100                             0.5    3     2 w =     3 b -
001    2      ééééééééééééééééééééééééééééééééé  950                             1.5    2     1 b =  0000 - U  0000 - Z
001    3      pawn                                                               2.0    1  0000 - U     1 w +
XXR 3
XXC white1
`, "\n", "\r\n")
	if err != nil || string(got) != want {
		t.Errorf("got %v and\n%s\nwant\n%s", err, got, want)
	}
	if _, err := e.TRF(Report{}); err == nil {
		t.Error("wrote a report without names")
	}
}

func TestTRFLeavesOutTheRoundInPlay(t *testing.T) {
	report := Report{Entrants: make([]Entrant, 6)}
	before := Event{Players: 6, Planned: 3, Withdrawn: []int{5}, Rounds: []Round{{Games: []Game{{0, 3, WhiteWon}, {4, 1, Drawn}, {2, 5, BlackNoShow}}}}}
	during := before
	during.Withdrawn = []int{5, 1}
	during.Rounds = append(slices.Clone(before.Rounds), Round{Games: []Game{{2, 0, Pending}, {1, 3, BlackWon}}, Byes: []int{4}})
	want, _ := before.TRF(report)
	if got, err := during.TRF(report); err != nil || string(got) != string(want) {
		t.Errorf("got %v and\n%s\nwant\n%s", err, got, want)
	}
}

func TestTRFKeepsTheWholeEvent(t *testing.T) {
	for seed := range uint64(100) {
		simulate(t, seed, 14, func(e Event, _ Round, _ error) {
			text, err := e.TRF(Report{Name: "Open", Entrants: make([]Entrant, e.Players)})
			if err != nil {
				t.Fatal(err)
			}
			read := readTRF(t, string(text))
			if !reflect.DeepEqual(cardsOf(t, read), cardsOf(t, e)) || read.BlackFirst != e.BlackFirst ||
				read.Planned != e.Planned || !slices.Equal(read.Withdrawn, slices.Sorted(slices.Values(e.Withdrawn))) {
				t.Fatalf("seed %d: wrote %+v, read %+v", seed, e, read)
			}
		})
	}
}
