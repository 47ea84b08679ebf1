//go:build !js

package nickname

import (
	"reflect"
	"strings"
	"testing"
)

func mustRead(t *testing.T, text string) Words {
	t.Helper()
	words, skipped, err := ReadWords(text)
	if err != nil || len(skipped) > 0 {
		t.Fatalf("%q: %v, %v", text, skipped, err)
	}
	return words
}

func TestFilter(t *testing.T) {
	words := mustRead(t, "pawn\n!spawn\nrat\n*zug*\nbad bishop\nKröte\nкозёл\n笨蛋\ncorn\ntoast\n1234\nslow\n")
	filter := NewFilter("Castle Club 64", []string{"Magnus"}, words)
	for want, names := range map[string]string{
		"reserved": "admin ADMIN Adm1n adrnin admin_7 a-d-m-i-n Ädmin Admin_Bob TheModerator moderat0r Administrator " +
			"CastleClub64 castle_club_64 castleclub64admin CastleClub64Support magnus Magnus2",
		"barred": "pawn PAWNS xxpawnxx p_a_w_n p4wn xxp4wnxx pâwn SpawnPawn rat BigRat rat99 r4t r_a_t zugzwang badbishop Bad-Bishop " +
			"KRÖTE КОЗЁЛ 大笨蛋 Bob1234 sIow s1ow",
		"": "badminton Rookery CastleClub64Fan MagnusFan Respawn TopAwning pirate Rating Krote Welcome Bob70457 Bob 1999",
	} {
		for name := range strings.FieldsSeq(names) {
			parsed, err := Parse(name)
			if err != nil {
				t.Fatal(name, err)
			}
			if err := filter.Check(parsed.Text); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %v, want %q", name, err, want)
			}
		}
	}
	if NewFilter("Rookery", nil, mustRead(t, "cop")).Check("сор") == nil {
		t.Error("a word in Cyrillic lookalikes passed")
	}
}

func TestWordsAreReadAsPeopleWriteThem(t *testing.T) {
	want := mustRead(t, "pawn\nbad bishop\nkröte\n")
	for _, text := range []string{
		"pawn\r\nbad bishop\r\n\r\nkröte", "pawn\rbad bishop\rkröte\r", " PAWN\u00a0\n\tBad-Bishop\t\nKro\u0308te\npawn\n",
		"# Rude, or worse\npawn # new\nbad bishop\n\ufeffkröte\n", "\"pawn\",,\n“bad bishop”;\n,,\nkröte\n",
		"pawn, bad bishop; kröte\n", `["pawn", "bad bishop", "kröte"]`, "- pawn\n* bad bishop\n3. kröte\n",
		"```text\npawn\nbad bishop\nkröte\n```\n", "sep=;\npawn\nbad bishop\nkröte\n",
	} {
		if got := mustRead(t, text); !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
	}
}

func TestBadListsAreExplained(t *testing.T) {
	for text, want := range map[string]string{
		"pawn\nkr\xf6te\n":           "line 2 is not UTF-8",
		"p\x00a\x00w\x00n\x00":       "line 1 is not UTF-8",
		"word,severity\npawn,mild\n": "line 1 has several values",
	} {
		if _, _, err := ReadWords(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
	if _, skipped, err := ReadWords("# to come\n"); err != nil || len(skipped) != 1 {
		t.Errorf("an empty list: got %q, %v", skipped, err)
	}
	words, skipped, err := ReadWords("p@wn\nrook\nthe worst move in the whole game\n")
	if err != nil || len(skipped) != 2 || !strings.Contains(skipped[0], "line 1") || !strings.Contains(skipped[1], "line 3") || !words.foundIn("rook") {
		t.Errorf("got %v, %q, %v", words, skipped, err)
	}
}
