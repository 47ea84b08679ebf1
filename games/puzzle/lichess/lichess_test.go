package lichess_test

import (
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"example.com/rookery/games/gamestest"
	"example.com/rookery/games/puzzle"
	"example.com/rookery/games/puzzle/lichess"
)

const (
	header = "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags\n"
	mate   = "00012,6k1/p4ppp/8/8/8/8/2Q5/3RR1K1 b - - 0 1,a7a6 d1d8,600,80,90,100,backRankMate mateIn1,,\n"
	fork   = "1e234,4k3/7p/q7/3N4/8/8/7P/4K3 b - - 0 1,h7h6 d5c7 e8d7 c7a6,1250,80,90,100,endgame fork short,,\n"
)

func read(r io.Reader) (puzzles []puzzle.Puzzle, faults []error) {
	for p, err := range lichess.Read(r) {
		if err != nil {
			faults = append(faults, err)
		} else {
			puzzles = append(puzzles, p)
		}
	}
	return puzzles, faults
}

// resaved returns a file in the forms that spreadsheets give it.
func resaved(t *testing.T, plain string) map[string]string {
	replace := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(plain) }
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(replace(",", "\t", "\n", "\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	return map[string]string{
		"all at once": "\uFEFF\"Puzzles, by rating\";;;\r\n;;;\r\n" + replace(",", ";", "\n", "\r\n;;;;;;;;;\r\n\r\n"),
		"UTF-16":      wide,
		"quoted":      strings.TrimSuffix(`"`+replace(",", `","`, "\n", "\"\n\""), `"`),
	}
}

func TestSpreadsheets(t *testing.T) {
	const plain = header + mate + fork
	want, faults := read(strings.NewReader(plain))
	if len(faults) > 0 || len(want) != 2 || fmt.Sprint(want[1].Rating, want[1].Moves, want[1].Themes) != "1250 [h7h6 d5c7 e8d7 c7a6] [fork endgame]" {
		t.Fatalf("got %v, %v", want, faults)
	}
	forms := resaved(t, plain)
	for name, pairs := range map[string][]string{
		"BOM":                {"PuzzleId", "\uFEFFPuzzleId"},
		"semicolons":         {",", ";"},
		"CRLF":               {"\n", "\r\n"},
		"CR":                 {"\n", "\r"},
		"a title":            {"PuzzleId", "My 6\" puzzles\nsep=,\nPuzzleId"},
		"empty rows":         {"\n", "\n,,,,\n\n \n"},
		"no header":          {header, ""},
		"two headers":        {fork, header + fork},
		"ids become numbers": {"00012", "12", "1e234", "1.00E+234"},
		"thousands":          {"1250", `"1,250"`, "600", "600.0"},
		"exponents":          {"1250", "1.25E+03"},
		"Python's lists":     {"endgame fork short", "['endgame' 'fork' 'short']", "a7a6 d1d8", `"['a7a6', 'd1d8']"`},
		"JSON's lists":       {"endgame fork short", `"[""endgame"",""fork""]"`},
		"commas in a cell":   {"endgame fork short", `"endgame, fork"`},
		"bars in a cell":     {"endgame fork short", "endgame|fork"},
		"themes in words":    {"backRankMate mateIn1", "Back rank mate; Mate in 1"},
		"themes that spill":  {",GameUrl,OpeningTags", "", "endgame fork short,,", "endgame, fork", "mateIn1,,", "mateIn1"},
		"an empty column":    {"PuzzleId", ",PuzzleId", "00012", ",00012", "1e234", ",1e234"},
	} {
		forms[name] = strings.NewReplacer(pairs...).Replace(plain)
	}
	for name, text := range forms {
		if got, faults := read(iotest.OneByteReader(strings.NewReader(text))); len(faults) > 0 || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, %v", name, got, faults)
		}
	}
}

func TestSample(t *testing.T) {
	plain, err := os.ReadFile(gamestest.Shared(t, "puzzles", "lichess-sample.csv"))
	if err != nil {
		t.Fatal(err)
	}
	want, faults := read(strings.NewReader(string(plain)))
	if rows := strings.Count(strings.TrimSpace(string(plain)), "\n"); len(faults) > 0 || len(want) != rows {
		t.Fatalf("got %d puzzles of %d, and %v", len(want), rows, faults)
	}
	if got, faults := read(strings.NewReader(resaved(t, string(plain))["all at once"])); len(faults) > 0 || !reflect.DeepEqual(got, want) {
		t.Errorf("saved again, it has %d puzzles, and %v", len(got), faults)
	}
}

func TestBadRowIsNamedAndSkipped(t *testing.T) {
	for want, edit := range map[string][2]string{
		`line 3 ("00012"): move 2, "d1e2"`:     {"d1d8", "d1e2"},
		`line 3 ("00012"): it says mateIn1`:    {"d1d8", "d1d7"},
		`line 3 ("00012"): it needs an even`:   {" d1d8", ""},
		`line 3 ("00012"): its rating is "6.5`: {"600", "6.5"},
		`line 3 ("00012"): its rating is 9000`: {"600", "9000"},
		`line 3 ("00012"): it has no FEN`:      {"6k1/p4ppp/8/8/8/8/2Q5/3RR1K1 b - - 0 1", ""},
		`line 3 ("00012"): it has 1 of the 4`:  {mate, "00012\n"},
		`line 3 ("00012"): it has 11 fields`:   {"backRankMate mateIn1,,", "short, mateIn1,url,opening"},
		`line 3: extraneous or missing "`:      {"a7a6", `"a7a6`},
	} {
		puzzles, faults := read(strings.NewReader(header + "\r\n" + strings.Replace(mate, edit[0], edit[1], 1) + fork))
		if len(puzzles) != 1 || len(faults) != 1 || !strings.HasPrefix(faults[0].Error(), want) {
			t.Errorf("got %d puzzles and %v, want 1 and %s", len(puzzles), faults, want)
		}
	}
}

func TestBadFileEndsTheReading(t *testing.T) {
	for want, file := range map[string]io.Reader{
		"is a header":           strings.NewReader("name,score\nann,3\n"),
		"line 2 is longer than": strings.NewReader(header + strings.Repeat("x", 1<<17)),
		"the disk failed":       io.MultiReader(strings.NewReader(header), iotest.ErrReader(errors.New("the disk failed"))),
	} {
		_, faults := read(file)
		if _, row := errors.AsType[*lichess.RowError](errors.Join(faults...)); row || len(faults) != 1 || !strings.Contains(faults[0].Error(), want) {
			t.Errorf("got %v, want %q", faults, want)
		}
	}
}

// FuzzRead holds that whatever is accepted can be imported as it is, and solved.
func FuzzRead(f *testing.F) {
	f.Add(header + mate + fork)
	f.Add("\uFEFFtitle\r\n" + strings.ReplaceAll(header+fork, ",", ";"))
	f.Fuzz(func(t *testing.T, text string) {
		puzzles, _ := read(strings.NewReader(text))
		for _, p := range puzzles {
			if again, err := puzzle.New(p.FEN, p.Moves, p.Rating, p.Themes); err != nil || !reflect.DeepEqual(again, p) {
				t.Fatalf("%v came back as %v, %v", p, again, err)
			}
			var solution []string
			for i := 1; i < len(p.Moves); i += 2 {
				solution = append(solution, p.Moves[i])
			}
			if attempt, err := p.Try(solution); err != nil || attempt.Verdict != puzzle.Solved {
				t.Fatalf("%v is not solved by its solution: %v, %v", p, attempt, err)
			}
		}
	})
}
