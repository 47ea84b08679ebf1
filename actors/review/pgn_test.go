package review

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"testing"

	"example.com/rookery/games/gamestest"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/address"
	pb "example.com/rookery/protos/rookery/v1"
)

func read(t *testing.T, file string) (*pb.PgnGames, error) {
	return readAs(t, &pb.ReadPgn{File: []byte(file)})
}

func readAs(t *testing.T, request *pb.ReadPgn) (*pb.PgnGames, error) {
	reply, err := newDesk(t, Config{}, nil).Ask("", actor.ID{Kind: address.PgnKind, Name: "0"}, request)
	list, _ := reply.(*pb.PgnGames)
	return list, err
}

func TestFileIsListedWithItsFaults(t *testing.T) {
	var file, want []string
	for _, c := range [][2]string{
		{"\ufeff[White \"R\xe9ti\"]\n[Black \"?\"]\n[Date \"1924.??.??\"]\n1. Nf3 d5 1/2-1/2", `"Réti" "" "1924" standard [g1f3 d7d5] 1/2-1/2`},
		{"[White \"a\u202eb" + strings.Repeat("c", 200) + "\"]\n[Date \"????.??.??\"]\n1. e4 *", `"a b` + strings.Repeat("c", 97) + `" "" "" standard [e2e4] `},
		{"[Variant \"Chess960\"]\n[FEN \"1r4kr/8/8/8/8/8/8/1R4KR w KQkq - 0 1\"]\n1. O-O 1-0", `"" "" "" chess960 [g1h1] 1-0`},
		{"[Round \"4\"]\n1. e4 e5\n2. Ke3 Nc6 *", "PGN_FAULT_MOVE 13Ke3"},
		{"[Variant \"Three-check\"]\n1. e4 *", "PGN_FAULT_VARIANT 14"},
		{"[Variant \"Atomic\"]\n1. e4 *", "PGN_FAULT_VARIANT 16"},
		{"[FEN \"8/8\"]\n1. e4 *", "PGN_FAULT_POSITION 18"},
		{"[Round \"8\"]\n1-0", "PGN_FAULT_NO_MOVES 0"},
		{"[Round \"9\"]\n" + strings.Repeat("Nf3 Nf6 Ng1 Ng8 ", 251) + "*", "PGN_FAULT_TOO_LONG 0"},
	} {
		file, want = append(file, c[0]), append(want, c[1])
	}
	list, err := read(t, strings.ReplaceAll(strings.Join(file, "\n"), "\n", "\r\n"))
	if err != nil || len(list.Games) != len(want) || list.More {
		t.Fatalf("got %v and %v", list, err)
	}
	for i, g := range list.Games {
		got := fmt.Sprint(g.Fault, g.Line) + g.Move
		if g.Game != nil {
			got = fmt.Sprintf("%q %q %q %s %v %s", g.White, g.Black, g.Date, g.Game.Variant, g.Game.Actions, g.Game.Result)
		} else if g.Cause == "" {
			t.Errorf("game %d has no cause", i+1)
		}
		if got != want[i] {
			t.Errorf("game %d: got %s, want %s", i+1, got, want[i])
		}
	}
}

func TestImportedGameKeepsItsDateAndGetsItsResult(t *testing.T) {
	ids := map[string]bool{}
	for tags, want := range map[string]string{
		`[White "Ann"]`:                             "",
		`[White "Bob"]`:                             "",
		`[White "Bob"][Date "2006.11.27"]`:          "2006-11-27",
		`[Date "2006/1/7"]`:                         "2006-01-07",
		`[Date "1851.06.??"]`:                       "1851-06",
		`[Date "1851.??.??"]`:                       "1851",
		`[Date "????.??.??"][UTCDate "2020.02.29"]`: "2020-02-29",
		`[Date "3.4.2006"]`:                         "",
	} {
		list, err := read(t, tags+"\n1. f3 e5 2. g4 Qh4#")
		if err != nil {
			t.Fatal(err)
		}
		d := newDesk(t, Config{}, nil)
		d.HoldJobs = true
		got := d.get(d.start(list.Games[0].Game)).Summary
		if result := got.Game.Result; got.Date != want || fmt.Sprint(result.GetWinners(), result.GetReason()) != "[1]checkmate" || ids[got.Id] {
			t.Errorf("%s: got %v, want the date %q, a mate and a new id", tags, got, want)
		}
		ids[got.Id] = true
	}
}

// summary gives each game's White, plies and result or its fault, and all warnings with their lines.
func summary(list *pb.PgnGames) string {
	var words []any
	warnings := func(all []*pb.PgnWarning) {
		for _, w := range all {
			words = append(words, strings.TrimPrefix(w.Kind.String(), "PGN_WARNING_KIND_"), w.Line)
		}
	}
	warnings(list.GetWarnings())
	for _, g := range list.GetGames() {
		if g.Game == nil {
			words = append(words, g.Fault)
			continue
		}
		words = append(words, g.White, len(g.Game.Actions), cmp.Or(g.Game.Result, "*"))
		warnings(g.Warnings)
	}
	return strings.Trim(fmt.Sprint(words), "[]")
}

func TestEverydayFilesAreListed(t *testing.T) {
	for _, c := range []struct{ file, encoding, letters, want string }{
		{"dgt-kings-to-centre", "", "", "Ash 7 1/2-1/2 ILLEGAL_END 6"},
		{"double-forfeit", "", "", "Ash 6 * PGN_FAULT_NO_MOVES"},
		{"ep-without-dots", "", "", "Ash 6 *"},
		{"forum-wrapper", "", "", "Ash 2 *"},
		{"game-without-moves", "", "", "PGN_FAULT_NO_MOVES Cedar 4 0-1"},
		{"german-and-french-letters", "", "de", "Ash 8 * PGN_FAULT_LETTERS"},
		{"german-and-french-letters", "", "fr", "PGN_FAULT_LETTERS Ash 6 *"},
		{"move-numbers-without-dots", "", "", " 6 1-0"},
		{"names-gbk", "gbk", "", "张三 3 1-0"},
		{"names-windows-1250", "windows-1250", "", "Wąsik, Łukasz 3 1-0"},
		{"names-windows-1250", "", "", "ENCODING 2 W¹sik, £ukasz 3 1-0"},
		{"names-windows-1251", "windows-1251", "", "Иванов, Пётр 3 1-0"},
		{"null-move", "", "", "Ash 2 * NULL_MOVE 6"},
		{"odds-chess-variant", "", "", "Ash 2 *"},
		{"promotion-in-brackets", "", "", "Ash 2 *"},
		{"short-fen", "", "", "Ash 1 *"},
		{"stale-castling-rights", "", "", "Ash 1 1-0 START 5 Ash 2 * START 13 Ash 2 * START 21"},
	} {
		file, err := os.ReadFile(gamestest.Shared(t, "everyday", c.file+".pgn"))
		if err != nil {
			t.Fatal(err)
		}
		list, err := readAs(t, &pb.ReadPgn{File: file, Encoding: c.encoding, Letters: c.letters})
		if got := summary(list); err != nil || got != c.want {
			t.Errorf("%s: got %q and %v, want %q", c.file, got, err, c.want)
		}
		for _, g := range list.GetGames() {
			if g.Game == nil {
				continue
			}
			d := newDesk(t, Config{}, nil)
			d.HoldJobs = true
			if moves := d.get(d.start(g.Game)).Moves; len(moves) != len(g.Game.Actions) {
				t.Errorf("%s: the review has %d moves of %d", c.file, len(moves), len(g.Game.Actions))
			}
		}
	}
}

func TestWarningsStayWithTheirGame(t *testing.T) {
	list, err := read(t, "Title\n[White Ann]\n[Black Bob]\n1. e4 -- 1-0\nTitle\n[White \"Cy\"]\n1. d4 1-0")
	if got, want := summary(list), "SKIPPED_TEXT 1 Ann 1 * TAG 2 NULL_MOVE 4 Cy 1 1-0"; err != nil || got != want {
		t.Errorf("got %q and %v, want %q", got, err, want)
	}
}

func TestLongFileIsCutShort(t *testing.T) {
	for count, more := range map[int]bool{gamesListed: false, gamesListed + 1: true} {
		if list, err := read(t, strings.Repeat("1. e4 *\n", count)); err != nil || len(list.Games) != gamesListed || list.More != more {
			t.Errorf("%d games: listed %d, more %t, error %v", count, len(list.GetGames()), list.GetMore(), err)
		}
	}
}

func TestWhatIsNoPgnIsRefused(t *testing.T) {
	for file, says := range map[string]string{"": "no game", "Dear diary": "no game", "PK\x03\x04": "zip file"} {
		if _, err := read(t, file); pb.CodeOf(err) != invalid || !strings.Contains(err.Error(), says) {
			t.Errorf("%q: got %v, want %q", file, err, says)
		}
	}
}
