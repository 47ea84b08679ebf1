package pgn_test

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"example.com/rookery/games/pgn"
)

const startFEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"

// A reading is all that a reader made of one input.
type reading struct {
	games    []*pgn.Game
	errs     []error
	warnings []error
}

func readFrom(in io.Reader) reading { return readAll(pgn.NewReader(in)) }

func readAll(r *pgn.Reader) (got reading) {
	r.Warn = func(e *pgn.Error) { got.warnings = append(got.warnings, e) }
	for game, err := range r.All() {
		if err != nil {
			got.errs = append(got.errs, err)
		} else {
			got.games = append(got.games, game)
		}
	}
	return got
}

func read(text string) reading { return readFrom(strings.NewReader(text)) }

func readOne(t *testing.T, text string) *pgn.Game {
	t.Helper()
	got := read(text)
	if len(got.games) != 1 || got.errs != nil {
		t.Fatalf("got %d games and errors %v, want one game from:\n%s", len(got.games), got.errs, text)
	}
	return got.games[0]
}

// lines gives each game's actions, with "|" between games.
func (r reading) lines() string {
	var lines []string
	for _, game := range r.games {
		lines = append(lines, strings.Trim(fmt.Sprint(game.Actions), "[]"))
	}
	return strings.Join(lines, " | ")
}

func TestMovetext(t *testing.T) {
	const opening = "e2e4 e7e5 g1f3"
	for _, c := range []struct{ name, text, want string }{
		{"no headers or result", "1. e4 e5 2. Nf3", opening},
		{"no numbers", "e4 e5 Nf3", opening},
		{"glued numbers", "1.e4 1...e5 2.Nf3*", opening},
		{"loose numbers", "1. e4 1. ... e5 2 Nf3", opening},
		{"ellipsis", "1. e4 1…e5 2. Nf3", opening},
		{"commas", "1. e4, e5, 2. Nf3.", opening},
		{"glyphs", "1. e4!? $1 e5?!$2 +/- 2. Nf3 N ± = ∞", opening},
		{"figurines", "1. ♙e4 e5 2. ♘f3", opening},
		{"full width", "１．ｅ４　ｅ５ 2. Nf3", opening},
		{"zero width", "1. e\u200b4 \u200ee5 2. Nf3", opening},
		{"coordinates", "e2e4 e7e5 g1f3", opening},
		{"long algebraic", "1. e2-e4 e7–e5 2. Ng1-f3", opening},
		{"brace comments", "{a} 1. e4{ ( ; 1-0\n\n[x] { }e5 2. Nf3 * {after}", opening},
		{"comment that quotes a game", "1. e4 {see\n[Event \"Old\"]\n1. d4 *} e5 2. Nf3", opening},
		{"line comments", "; a {\n1. e4 ; d5 }\ne5 2. Nf3 ;", opening},
		{"escape lines", "% 1. d4\n1. e4\n% d5 {\ne5 2. Nf3", opening},
		{"variations", "1. e4 (1. d4 d5 (1... -- {)}) 1-0\n1. c4) e5 () 2. Nf3", opening},
		{"en passant", "1. e4 a6 2. e5 d5 3. exd6 e.p. a5", "e2e4 a7a6 e4e5 d7d5 e5d6 a6a5"},
		{"glued en passant", "1. e4 a6 2. e5 d5 3. e×d6e.p. a5", "e2e4 a7a6 e4e5 d7d5 e5d6 a6a5"},
		{"results part games", "1. e4 1-0 1. d4 ½–½ 1. c4 0:1", "e2e4 | d2d4 | c2c4"},
		{"tags part games", "[A \"1\"] 1. e4 [A \"2\"] 1. d4", "e2e4 | d2d4"},
		{"first moves part games", "1. e4 e5\n\n1. d4 d5", "e2e4 e7e5 | d2d4 d7d5"},
		{"games of tags alone", "[Event \"a\"]\n[Site \"a\"]\n\n[Event \"b\"]\n1. d4", " | d2d4"},
		{"past a repetition", strings.Repeat("Nf3 Nf6 Ng1 Ng8 ", 3), strings.TrimSpace(strings.Repeat("g1f3 g8f6 f3g1 f6g8 ", 3))},
		{"past dead material", "[FEN \"4k3/8/8/8/8/8/8/4K3 w - - 120 90\"] 90. Kd1", "e1d1"},
		{"nothing", " \n; only a comment\n", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			got := read(c.text)
			if got.lines() != c.want || got.errs != nil || got.warnings != nil {
				t.Errorf("got %q, errors %v, warnings %v; want %q", got.lines(), got.errs, got.warnings, c.want)
			}
		})
	}
}

func TestTagValues(t *testing.T) {
	for text, want := range map[string]string{
		`[ Event  "a b" ]`:      `a b`,
		`[event"a"]`:            `a`,
		`[Event ""]`:            ``,
		`[Event "a \"b\" \\"]`:  `a "b" \`,
		`[Event "a\"]b"]`:       `a"]b`,
		`[Event "The "A" Cup"]`: `The "A" Cup`,
		`[Event "Cup "A""]`:     `Cup "A"`,
		`[Event "C:\games\"]`:   `C:\games\`,
		`[Event "{a} [b]; c"]`:  `{a} [b]; c`,
		`[Event “a”]`:           `a`,
		`[Event "a”]`:           `a`,
		`[Event "“a”] b"]`:      `“a”] b`,
		`[A "x"][Event "a"]`:    `a`,
	} {
		if got := readOne(t, text+"\n1. e4 *").Tags.Get("Event"); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestResult(t *testing.T) {
	for text, want := range map[string]string{
		`1. e4`:                    "*",
		`1. e4 0–1`:                "0-1",
		`[Result "½-½"] 1. e4`:     "1/2-1/2",
		`[Result "1-0"] 1. e4 *`:   "1-0",
		`[Result "1-0"] 1. e4 0-1`: "0-1",
		`[Result "?"] 1. e4`:       "*",
	} {
		if got := readOne(t, text).Result; got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestHalfMoveClockStopsAt150(t *testing.T) {
	for moves, want := range map[string]string{"Ra2": " 149 90", "Ra2 Kd8": " 150 91", "Ra2 Kd8 Ra3": " 150 91"} {
		if got := readOne(t, `[FEN "4k3/8/8/8/8/8/8/R3K3 w - - 148 90"] `+moves).FinalFEN; !strings.HasSuffix(got, want) {
			t.Errorf("after %s got %s", moves, got)
		}
	}
}

func TestChess960(t *testing.T) {
	const game = "[FEN \"rk5r/3p4/8/8/8/8/8/RK5R w %s - 0 1\"]\n1. O-O-O O-O"
	for _, text := range []string{
		`[Variant "Chess960"]` + fmt.Sprintf(game, "KQkq"),
		`[Variant "Fischer Random"]` + fmt.Sprintf(game, "HAha"),
		`[Variant "chess–960"]` + fmt.Sprintf(game, "AHah"),
		fmt.Sprintf(game, "HAha"),
	} {
		got := read(text)
		if want := "b1a1 b8h8"; got.lines() != want {
			t.Errorf("%s: got %q and errors %v, want %q", text, got.lines(), got.errs, want)
		}
	}
}

func TestBadGameIsNamedAndSkipped(t *testing.T) {
	for _, c := range []struct {
		name, text string
		kind       error
		line       int // within text
		says       string
	}{
		{"illegal", "1. e4 e5\n2. Ke3 Nc6 *", pgn.ErrMove, 2, "Ke3"},
		{"not a move", "1. e4 {a\nb} hello *", pgn.ErrMove, 2, "hello"},
		{"endless word", "1. " + strings.Repeat("e", 200_000), pgn.ErrMove, 1, "eee"},
		{"after mate", "1. f3 e5 2. g4 Qh4#\n3. a3 *", pgn.ErrMove, 2, "a3"},
		{"ambiguous", "[FEN \"4k3/8/8/8/4N3/8/4N3/4K3 w - - 0 1\"]\n\n1. Nec3 *", pgn.ErrMove, 3, "ambiguous"},
		{"first fault wins", "1. e5\n) *", pgn.ErrMove, 1, "e5"},
		{"variant", "[A \"\"]\n[Variant \"Crazyhouse\"]\n1. e4 *", pgn.ErrVariant, 2, "Crazyhouse"},
		{"variant's own move", "[Variant \"Antichess\"]\n1. e4 f5 2. Qh5 a6", pgn.ErrVariant, 1, "fails on line 3"},
		{"position", "[A \"\"]\n[FEN \"8/8 w\"]\n*", pgn.ErrPosition, 2, "FEN"},
		{"no position", "[Variant \"Chess960\"]\n1. Nb3 *", pgn.ErrPosition, 1, "FEN"},
		{"lost position", "[SetUp \"1\"]\n1. Rd8 *", pgn.ErrPosition, 1, "FEN"},
		{"fragment", "23... Rd8 24. h3 *", pgn.ErrMove, 1, `begin at "23..."`},
		{"position's tag", "[A \"\"]\n[FEN \"8/8\" w\"\n[B \"\"]\n1. e4 *", pgn.ErrSyntax, 2, "[FEN"},
		{"bracket among moves", "1. e4 [1. d4 e5 2. Nf3 *", pgn.ErrSyntax, 1, "[1. d4"},
		{"word before bare moves", "[A \"\"]\nnf3 e4 *", pgn.ErrMove, 2, `"nf3"`},
		{"open comment", "1. e4\n{oops e5 *", pgn.ErrSyntax, 2, `no "}"`},
		{"open variation", "1. e4\n(1. d4 (1. c4)\n*", pgn.ErrSyntax, 2, `no ")"`},
		{"stray brace", "1. e4 } *", pgn.ErrSyntax, 1, "closes no comment"},
		{"stray parenthesis", "1. e4 ) *", pgn.ErrSyntax, 1, "closes no variation"},
		{"long tag", `[A "` + strings.Repeat("x", 5000) + "\"]\n*", pgn.ErrLimit, 1, "4096 bytes"},
		{"many tags", `[B ""]` + strings.Repeat(`[A ""]`, 256) + "*", pgn.ErrLimit, 1, "256 tags"},
		{"long comment", "1. e4 {" + strings.Repeat("x", 70_000) + " 1-0 1. d4} *", pgn.ErrLimit, 1, "65536 bytes"},
		{"deep variations", "1. e4" + strings.Repeat("(", 129) + strings.Repeat(")", 129), pgn.ErrLimit, 1, "128 deep"},
		{"many plies", strings.Repeat("Nf3 Nf6 Ng1 Ng8 ", 5001), pgn.ErrLimit, 1, "20000 plies"},
		{"huge game", "1. e4" + strings.Repeat("{"+strings.Repeat("x", 60_000)+"}", 70) + "*", pgn.ErrLimit, 1, "4194304 bytes"},
	} {
		t.Run(c.name, func(t *testing.T) {
			got := read("1. d4 *\n" + c.text + "\n[Event \"next\"]\n1. c4 {fine} *\n")
			if got.lines() != "d2d4 | c2c4" || len(got.errs) != 1 {
				t.Fatalf("got %q and errors %v, want the neighbours and one error", got.lines(), got.errs)
			}
			err, place := got.errs[0], fmt.Sprintf("game 2, line %d: ", c.line+1)
			if !errors.Is(err, c.kind) || !strings.HasPrefix(err.Error(), place) || !strings.Contains(err.Error(), c.says) {
				t.Errorf("got %q, want %s%v … %s", err, place, c.kind, c.says)
			}
		})
	}
}

func TestWarnings(t *testing.T) {
	for _, c := range []struct {
		text, want string
		kind       error
	}{
		{"Club night, round 1\n------\n[Event \"a\"] 1. e4 *", "e2e4", pgn.ErrSyntax},
		{"My game: 1. e4 *", "e2e4", pgn.ErrSyntax},
		{"1. e4 1-0\n1-0", "e2e4", pgn.ErrSyntax},
		{"1. e4 -- 2. d4 Z0 *", "e2e4", pgn.ErrNullMove},
		{`[Variant "King of the Hill"] 1. e4 *`, "e2e4", pgn.ErrVariant},
	} {
		got := read(c.text)
		if got.lines() != c.want || got.errs != nil || len(got.warnings) != 1 || !errors.Is(got.warnings[0], c.kind) {
			t.Errorf("%q: got %q, errors %v, warnings %v", c.text, got.lines(), got.errs, got.warnings)
		}
	}
}

func TestFailedReadIsNotAShortGame(t *testing.T) {
	broken := errors.New("disk on fire")
	text := "1. e4 *" + strings.Repeat(" ", 1000) + "1. d4 d5 "
	got := readFrom(io.MultiReader(strings.NewReader(text), iotest.ErrReader(broken)))
	if got.lines() != "e2e4" || !slices.Equal(got.errs, []error{broken}) {
		t.Errorf("got %q and errors %v", got.lines(), got.errs)
	}
}

// endless repeats a text for ever, and counts what was taken.
type endless struct {
	text  string
	taken int
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, e.text[e.taken%len(e.text):])
	e.taken += n
	return n, nil
}

func TestReaderStreams(t *testing.T) {
	in := &endless{text: "[Event \"again\"]\n1. e4 {so} e5 *\n"}
	r := pgn.NewReader(in)
	for range 100 {
		if _, err := r.Next(); err != nil {
			t.Fatal(err)
		}
	}
	if in.taken > 256<<10 {
		t.Errorf("took %d bytes for 100 short games", in.taken)
	}
}

// FuzzReader checks that no input stops the reader, and that whatever it accepts survives writing.
func FuzzReader(f *testing.F) {
	f.Add(clean)
	f.Add("\xff\xfe1\x00.\x00e\x004\x00")
	f.Add("[A \"\\\"]\r% x\r1.e4 (1.d4 {\n[Event \"b\"] 1…c5 -- ½-½ ;")
	f.Add("[Variant \"960\"][FEN \"rk5r/8/8/8/8/8/8/RK5R b HAha - 0 9\"] 9... 0-0")
	f.Add("[pgn][White Tal\n[Result \"0-0\"]\n\n[White \"b\"][FEN \"4k3/P7/8/8/8/8/8/R3K3\"] 1) a8(Q) Sf3 0-0[/pgn]")
	f.Fuzz(func(t *testing.T, text string) {
		got := read(text)
		if slow := readFrom(iotest.OneByteReader(strings.NewReader(text))); !reflect.DeepEqual(got, slow) {
			t.Fatalf("byte by byte: got %+v, want %+v", slow, got)
		}
		for _, game := range got.games {
			var out strings.Builder
			if err := pgn.Write(&out, game); errors.Is(err, pgn.ErrLimit) {
				continue // escapes and the seven tags can take a game past a limit
			} else if err != nil {
				t.Fatal(err)
			}
			again := readOne(t, out.String())
			if again.FinalFEN != game.FinalFEN || len(again.Actions) != len(game.Actions) || again.Result != game.Result {
				t.Fatalf("wrote %+v, read %+v", game, again)
			}
		}
	})
}
