package pgn_test

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/htmlindex"

	"example.com/rookery/games"
	"example.com/rookery/games/gamestest"
	"example.com/rookery/games/pgn"
)

// warns reports whether a reading has no error, and just these kinds of warning.
func (r reading) warns(kinds ...error) bool {
	return r.errs == nil && slices.EqualFunc(r.warnings, kinds, errors.Is)
}

func TestEverydayFiles(t *testing.T) {
	table, err := os.ReadFile(gamestest.Shared(t, "everyday", "expected.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	want := map[string][]string{}
	for _, row := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		cell := strings.Fields(row)
		want[cell[0]] = append(want[cell[0]], cell[2]+" "+cell[3])
	}
	for name := range want {
		text, err := os.ReadFile(gamestest.Shared(t, "everyday", name))
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		all := read(string(text))
		for _, game := range all.games {
			got = append(got, fmt.Sprint(len(game.Actions), " ", strings.Fields(game.FinalFEN)[0]))
		}
		if !slices.Equal(got, want[name]) || all.errs != nil {
			t.Errorf("%s: got %q and errors %v, want %q", name, got, all.errs, want[name])
		}
	}
}

func TestGameWithoutMovesKeepsItsPlayers(t *testing.T) {
	const first, second = "[White \"Ash\"]\n[Black \"Birch\"]\n[Result \"1-0\"]\n", "[White \"Cedar\"]\n[Black \"Dale\"]\n1. e4 *"
	for name, text := range map[string]string{
		"blank line":         first + "\n" + second,
		"no blank line":      first + second,
		"a comment":          first + "{by forfeit}\n" + second,
		"a new tag first":    first + "\n[Site \"Hall\"]\n" + second,
		"an event first":     first + "[Event \"Cup\"]\n" + second,
		"both have rounds":   "[Round \"1\"]\n" + first + "[Round \"2\"]\n" + second,
		"double spaced":      strings.ReplaceAll(first+second, "\n", "\n\n"),
		"on one line":        strings.ReplaceAll(first+second, "\n", " "),
		"ratings in between": strings.ReplaceAll(first+"\n"+second, "[Black", "[WhiteElo \"1\"]\n[Black"),
	} {
		got := read(text)
		var players []string
		for _, game := range got.games {
			players = append(players, game.Tags.Get("White"), game.Tags.Get("Black"), game.Result)
		}
		if fmt.Sprint(players) != "[Ash Birch 1-0 Cedar Dale *]" || got.lines() != " | e2e4" || !got.warns() {
			t.Errorf("%s: got %v, %q, errors %v, warnings %v", name, players, got.lines(), got.errs, got.warnings)
		}
	}
}

func TestOddTokens(t *testing.T) {
	const (
		opening = "e2e4 e7e5 g1f3"
		italian = "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 "
		six     = "e2e4 e7e5 g1f3 g8f6 f1c4 f8c5"
		passing = "1. d4 Nf6 2. d5 c5 3. "
		passed  = "d2d4 g8f6 d4d5 c7c5 d5c6"
		ending  = `[FEN "4k3/8/8/8/8/8/4P3/4K3 b - - 0 1"] `
		pawn    = `[FEN "8/P6k/8/8/8/8/8/K7 w - - 0 1"] 1. `
	)
	for _, c := range []struct {
		text, want string
		warnings   []error
	}{
		{"1 e4 e5 2 Nf3", opening, nil},
		{"1 e4\ne5 2\nNf3", opening, nil},
		{"1) e4 e5 2) Nf3", opening, nil},
		{"1- e4 e5 2-Nf3", opening, nil},
		{"1: e4 e5 2:Nf3", opening, nil},
		{"1e4 e5 2Nf3", opening, nil},
		{"01. e4 e5\n02. Nf3", opening, nil},
		{"0. e4 e5\n1. Nf3", opening, nil},
		{"1 e4 e5\n1 d4 d5", "e2e4 e7e5 | d2d4 d7d5", []error{pgn.ErrNumbers}},
		{ending + "1. Kd7 e4\n1. Kd6", "e8d7 e2e4 d7d6", []error{pgn.ErrNumbers}},
		{ending + "1. -- Kd7 2. e4", "e8d7 e2e4", nil},
		{"7. e4 e5 8. Nf3", opening, []error{pgn.ErrNumbers}},
		{"1. e4 e5 3. Nf3", opening, []error{pgn.ErrNumbers}},
		{"1. e4 e5 1. Nf3", opening, []error{pgn.ErrNumbers}},
		{"Round 1.\n[White \"a\"] 1. e4 e5 2. Nf3", opening, []error{pgn.ErrSyntax}},

		{`[Result "0-0"] ` + italian + "0-0", six, nil},
		{`[Result "0-0"] ` + italian + "4. 0-0 0-0", six + " e1g1", nil},
		{`[Result "0-0"] ` + italian + "4. 0-0 0-0 0-0 {gone}", six + " e1g1 e8g8", nil},
		{`[Result "0-0"] 0-0 [White "a"] 1. e4`, " | e2e4", nil},
		{`[Result "0-0"] 0-0` + "\n1. e4", " | e2e4", nil},
		{`[Result "0-0"] ` + italian + "4. d3 0-0\nRound two\n1. e4", six + " d2d3 | e2e4", []error{pgn.ErrSyntax}},
		{`[Result "*"] ` + italian + "4. 0-0 0-0", six + " e1g1 e8g8", nil},
		{italian + "4. 00 00", six + " e1g1 e8g8", nil},
		{italian + "0-0", six, []error{pgn.ErrResult}},
		{"1. e4 0-0", "e2e4", []error{pgn.ErrResult}},
		{"1. e4 ½ - ½ 1. d4 1 - 0 1. c4 0:0 1. f4 1-0.", "e2e4 | d2d4 | c2c4 | f2f4", nil},
		{`[Result "1-0"] 1. e4 0-1`, "e2e4", []error{pgn.ErrResult}},

		{passing + "dxc6ep", passed, nil},
		{passing + "dxc6e.p!", passed, nil},
		{passing + "dxc6 e. p.", passed, nil},
		{passing + "dxc6 (ep)", passed, nil},
		{passing + "dxc6 a.p.", passed, nil},
		{pawn + "a8(Q) Kg6", "a7a8q h7g6", nil},
		{pawn + "a8=(N)!", "a7a8n", nil},
		{pawn + "a8 (R)", "a7a8r", nil},
		{pawn + "a8(♗)", "a7a8b", nil},

		{"[pgn]1. e4 e5 2. Nf3[/pgn]", opening, nil},
		{"[PGN height=500]\n[White \"a\"]\n[b]1. e4[/b] e5 [%clk 0:01] 2. Nf3 *\n[/PGN]", opening, nil},
		{"```pgn\n1. e4 e5 2. Nf3\n```", opening, nil},
		{"<pgn>e4 e5 Nf3</pgn>", opening, nil},
		{"[pgn]1. e4[/pgn] or [pgn]1. d4[/pgn]", "e2e4 | d2d4", []error{pgn.ErrSyntax}},
	} {
		if got := read(c.text); got.lines() != c.want || !got.warns(c.warnings...) {
			t.Errorf("%q: got %q, errors %v, warnings %v", c.text, got.lines(), got.errs, got.warnings)
		}
	}
	for _, null := range []string{"--", "––", "Z0", "z0", "0000", "@@@@", "<>", "null", "pass", "--!?"} {
		if got := read("1. e4 e5 2." + null + " Nc6 1-0"); got.lines() != "e2e4 e7e5" || !got.warns(pgn.ErrNullMove) {
			t.Errorf("%s: got %q, errors %v, warnings %v", null, got.lines(), got.errs, got.warnings)
		}
	}
}

func TestDamagedTagLosesNoGame(t *testing.T) {
	for _, c := range []struct {
		line, white string
		warnings    []error
	}{
		{`[White Tal]`, "Tal", []error{pgn.ErrTag}},
		{`[White "Tal]`, "Tal", []error{pgn.ErrTag}},
		{`[White Tal"]`, "Tal", []error{pgn.ErrTag}},
		{`[White "Tal"`, "Tal", []error{pgn.ErrTag}},
		{`[White="Tal"]`, "Tal", nil},
		{`White "Tal"]`, "Tal", nil},
		{`[White Elo "2700"]`, "", []error{pgn.ErrTag}},
		{"[White \"Tal\nMikhail\"]", "Tal", []error{pgn.ErrSyntax, pgn.ErrTag}},
		{`[White "Tal"] round 2 replayed`, "Tal", []error{pgn.ErrSyntax}},
		{"[White \"Tal\"]\n[White \"Tal\"]", "Tal", nil},
		{"[Site \"a\"]\n[White \"Tal\"]\n[Site \"a\"]", "Tal", nil},
		{"[White \"Tal\"]\n[White \"Keres\"]", "Tal", []error{pgn.ErrTag}},
	} {
		for _, text := range []string{"[Event \"a\"]\n" + c.line + "\n[Black \"b\"]\n1. e4 *", "[Black \"b\"]\n" + c.line + "\n\n1. e4 *"} {
			got := read(text)
			if got.lines() != "e2e4" || !got.warns(c.warnings...) || got.games[0].Tags.Get("White") != c.white || got.games[0].Tags.Get("Black") != "b" {
				t.Errorf("%q: got %+v, errors %v, warnings %v", text, got.games, got.errs, got.warnings)
			}
		}
	}
}

func TestSloppyStart(t *testing.T) {
	const afterE4, shuffled = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR", "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1"
	fen := func(text string) string { return `[FEN "` + text + `"] ` }
	for _, c := range []struct {
		text, want string
		variant    games.Variant
		doubts     int
	}{
		{fen(afterE4+" b KQkq") + "1... e5", afterE4 + " b KQkq - 0 1", games.Standard, 0},
		{fen(afterE4+" b") + "1... e5", afterE4 + " b KQkq - 0 1", games.Standard, 1},
		{fen(afterE4) + "Nf6", afterE4 + " b KQkq - 0 1", games.Standard, 2},
		{fen(afterE4+" w KQkq - 0 1") + "1... e5", afterE4 + " b KQkq - 0 1", games.Standard, 1},
		{fen(afterE4+" b KQkq d3 - 1 x") + "1... e5", afterE4 + " b KQkq - 0 1", games.Standard, 3},
		{fen("4k3/pp6/8/8/8/8/PP6/2RQK2R w KQ - 0 1") + "1. O-O", "4k3/pp6/8/8/8/8/PP6/2RQK2R w K - 0 1", games.Standard, 1},
		{fen("r4rk1/8/8/8/8/8/P7/R4RK1 w Qq - 0 1") + "1. a3", "r4rk1/8/8/8/8/8/P7/R4RK1 w - - 0 1", games.Standard, 1},
		{fen("4k3/8/8/8/8/8/8/2R1K2R w KQ - 0 1") + "1. O-O-O", "4k3/8/8/8/8/8/8/2R1K2R w KQ - 0 1", games.Chess960, 1},
		{`[Variant "Standard"]` + fen(shuffled) + "1. e4", shuffled, games.Chess960, 1},
		{`[Variant "Chess960"]` + fen("4k3/8/8/8/8/8/8/1RK5 w KQ - 0 1") + "1. Ra1", "4k3/8/8/8/8/8/8/1RK5 w Q - 0 1", games.Chess960, 1},
		{`[Variant "Odds Chess"]` + fen("4k3/8/8/8/8/8/8/R3K3 w Q -") + "1. Ra2", "4k3/8/8/8/8/8/8/R3K3 w Q -", games.Standard, 0},
		{`[Variant "Chess960"] 1. e4`, "", games.Standard, 1},
		{`[SetUp "1"] [FEN "?"] 1. e4`, "", games.Standard, 1},
		{`[SetUp "0"]` + fen(afterE4+" b KQkq -") + "1. e4", "", games.Standard, 1},
	} {
		got := read(c.text)
		if len(got.games) != 1 || !got.warns(slices.Repeat([]error{pgn.ErrStart}, c.doubts)...) {
			t.Errorf("%s: got errors %v, warnings %v", c.text, got.errs, got.warnings)
		} else if game := got.games[0]; game.Setup.FEN != c.want || game.Setup.Variant != c.variant || len(game.Actions) != 1 {
			t.Errorf("%s: got %+v", c.text, game)
		}
	}
}

func readIn(letters, text string) reading {
	r := pgn.NewReader(strings.NewReader(text))
	r.Letters = letters
	return readAll(r)
}

func TestPieceLetters(t *testing.T) {
	const game = "1. e4 d5 2. exd5 Nf6 3. Bb5+ c6 4. dxc6 Qb6 5. cxb7+ Kd8 6. bxa8=Q Rg8 *"
	want := read(game).lines()
	for code, own := range map[string]string{"de": "KDTLS", "es": "RDTAC", "fr": "RDTFC", "it": "RDTAC", "pl": "KHWGS", "zh": "王后车象马"} {
		text := strings.Map(func(r rune) rune {
			if i := strings.IndexRune("KQRBN", r); i >= 0 {
				return []rune(own)[i]
			}
			return r
		}, game)
		if got := readIn(code, text+game); got.lines() != want+" | "+want || !got.warns() {
			t.Errorf("%s: got %q, errors %v, warnings %v", code, got.lines(), got.errs, got.warnings)
		}
		got := read(text)
		if err := errors.Join(got.errs...); !errors.Is(err, pgn.ErrLetters) || !errors.Is(err, pgn.ErrMove) || !strings.Contains(err.Error(), "("+code+")") {
			t.Errorf("%s, not named: got %v", code, err)
		}
	}
	const ending = `[FEN "4k3/8/8/8/8/8/8/R3K3 w - - 0 1"] 1. `
	for text, want := range map[string]string{"Ra2": "a1a2", "Re2": "e1e2", "♖d1": "a1d1", "Rd1 Ke7": "a1d1 e8e7"} {
		if got := readIn("fr-CA", ending+text); got.lines() != want || !got.warns() {
			t.Errorf("%s: got %q, errors %v, warnings %v", text, got.lines(), got.errs, got.warnings)
		}
	}
	if got := readIn("fr", ending+"Rd1"); got.lines() != "e1d1" || !got.warns(pgn.ErrLetters) {
		t.Errorf("a move of king or rook: got %q, warnings %v", got.lines(), got.warnings)
	}
	if err := errors.Join(read("1. e4 e5 2. Re2 Re7").errs...); !errors.Is(err, pgn.ErrLetters) {
		t.Errorf("kings that are called R: got %v", err)
	}
	if got := readIn("xx", game); len(got.errs) != 1 || !strings.Contains(got.errs[0].Error(), "de, es") {
		t.Errorf("an unknown language: got %v", got.errs)
	}
}

func TestNamedEncoding(t *testing.T) {
	for name, white := range map[string]string{"windows-1250": "Wąsik, Łukasz", "CP1251": "Иванов, Пётр", "gbk": "张三", "shift_jis": "能登"} {
		enc, err := htmlindex.Get(name)
		if err != nil {
			t.Fatal(err)
		}
		text := "\n[White \"" + white + "\"]\n1. e4 *\n"
		for _, saved := range []string{encode(t, enc, text), "\ufeff" + text} {
			r := pgn.NewReader(strings.NewReader(saved))
			r.Encoding = name
			if got := readAll(r); !got.warns() || got.games[0].Tags.Get("White") != white {
				t.Errorf("%s: got %+v", name, got)
			}
		}
		got := read(strings.Repeat(encode(t, enc, text), 2))
		if !got.warns(pgn.ErrEncoding) || !strings.HasPrefix(got.warnings[0].Error(), "line 2:") {
			t.Errorf("%s, not named: got errors %v, warnings %v", name, got.errs, got.warnings)
		}
	}
	r := pgn.NewReader(strings.NewReader("1. e4"))
	r.Encoding = "klingon"
	if _, err := r.Next(); err == nil || !strings.Contains(err.Error(), "klingon") {
		t.Errorf("an unknown encoding: got %v", err)
	}
}

func TestIllegalEndKeepsTheGameBefore(t *testing.T) {
	for text, plies := range map[string]int{
		"1. e4 e5 2. Ke2 Ke7 3. Kd3 Kd6 4. Kc4 Kd5 1/2-1/2": 7,
		"1. d4 d6 2. Ke4 Kd5 1/2-1/2":                       2,
		"1. f3 e5 2. g4 Qh4# 3. Ke5 0-1":                    4,
		"1. e4 e5 2. Ke3 Nc6 *":                             0,
		"1. Nf3 d5 2. d3 e5 3. Nd2 *":                       0,
	} {
		fault, ok := errors.AsType[*pgn.Error](errors.Join(read(text).errs...))
		if !ok || (fault.Partial == nil) != (plies == 0) || plies > 0 && len(fault.Partial.Actions) != plies {
			t.Errorf("%s: got %#v, want %d plies", text, fault, plies)
		}
	}
}
