package review

import (
	"fmt"
	"strings"
	"testing"

	"example.com/rookery/internal/actor"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

func read(t *testing.T, file string) (*pb.PgnGames, error) {
	reply, err := newDesk(t, Config{}, nil).Ask("", actor.ID{Kind: nodev1.PgnKind, Name: "0"}, &pb.ReadPgn{File: []byte(file)})
	list, _ := reply.(*pb.PgnGames)
	return list, err
}

func TestFileIsListedWithItsFaults(t *testing.T) {
	var file, want []string
	for _, c := range [][2]string{
		{"\ufeff[White \"R\xe9ti\"]\n[Black \"?\"]\n[Date \"1924.??.??\"]\n1. Nf3 d5 1/2-1/2", `"Réti" "" "1924" standard [g1f3 d7d5] 1/2-1/2`},
		{"[White \"a\u202eb" + strings.Repeat("c", 200) + "\"]\n[Date \"????.??.??\"]\n1. e4 *", `"a b` + strings.Repeat("c", 97) + `" "" "" standard [e2e4] `},
		{"[Variant \"Chess960\"]\n[FEN \"1r4kr/8/8/8/8/8/8/1R4KR w KQkq - 0 1\"]\n1. O-O 1-0", `"" "" "" chess960 [g1h1] 1-0`},
		{"[Round \"4\"]\n1. e4 e5\n2. Ke3 *", "PGN_FAULT_MOVE 13Ke3"},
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
