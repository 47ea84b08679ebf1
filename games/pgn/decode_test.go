package pgn_test

import (
	"reflect"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"example.com/rookery/games/pgn"
)

const clean = `[Event "Café-€"]
[White "Müller"]
[Result "1/2-1/2"]

1. e4 e5 2. Nf3 {très bien} Nf6 ; a remark
3. Bc4 Bc5 4. O-O O-O 1/2-1/2

[Event "Ending"]
[SetUp "1"]
[FEN "r3k3/7P/8/8/8/8/8/4K3 b q - 3 40"]

40... O-O-O 41. h8=Q 1-0
`

func encode(t *testing.T, enc encoding.Encoding, text string) string {
	t.Helper()
	encoded, err := enc.NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return encoded
}

func TestSavedFormsReadAsClean(t *testing.T) {
	want := read(clean)
	if len(want.games) != 2 || want.games[0].Tags.Get("White") != "Müller" || want.games[1].FinalFEN != "2kr3Q/8/8/8/8/8/8/4K3 b - - 0 41" {
		t.Fatalf("the clean text gave %q and errors %v", want.lines(), want.errs)
	}
	swap := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	crlf := swap("\n", "\r\n")
	for name, text := range map[string]string{
		"BOM":              "\ufeff" + clean,
		"BOM in each game": swap("[Event", "\ufeff[Event"),
		"CRLF":             crlf,
		"CR":               swap("\n", "\r"),
		"DOS end of file":  crlf + "\x1a",
		"blank lines":      "\n\n" + swap("\n", "\n \n\n"),
		"no blank lines":   swap("\n\n", "\n"),
		"indented":         swap("\n", " \n\t"),
		"no last newline":  strings.TrimSpace(clean),
		"zeros":            swap("O-O-O", "0-0-0", "O-O", "0-0"),
		"dashes":           swap("O-O-O", "O‑O‑O", "O-O", "0–0", "1-0", "1—0"),
		"curly quotes":     swap(` "`, ` “`, `"]`, `”]`),
		"hard spaces":      swap(". ", ".\u00a0", ` "`, "\u00a0\""),
		"Windows-1252":     encode(t, charmap.Windows1252, crlf),
		"mixed encodings":  swap("ü", "\xfc"),
		"UTF-16LE":         encode(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), crlf),
		"UTF-16BE":         encode(t, unicode.UTF16(unicode.BigEndian, unicode.UseBOM), crlf),
		"bare UTF-16LE":    encode(t, unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), crlf),
		"bare UTF-16BE":    encode(t, unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), crlf),
		"UTF-32LE":         encode(t, utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), clean),
		"UTF-32BE":         encode(t, utf32.UTF32(utf32.BigEndian, utf32.UseBOM), clean),
	} {
		var warnings []error
		if name == "Windows-1252" || name == "mixed encodings" {
			warnings = []error{pgn.ErrEncoding}
		}
		if got := readFrom(iotest.OneByteReader(strings.NewReader(text))); !reflect.DeepEqual(got.games, want.games) || !got.warns(warnings...) {
			t.Errorf("%s: got %q, errors %v, warnings %v", name, got.lines(), got.errs, got.warnings)
		}
	}
}

func TestTypesetFEN(t *testing.T) {
	typeset := strings.NewReplacer(" ", "\u00a0", "-", "–").Replace(startFEN)
	if got := readOne(t, `[FEN "`+typeset+`"] *`).FinalFEN; got != startFEN {
		t.Errorf("got %s", got)
	}
}

func TestLinesCountAlikeWithEveryEnding(t *testing.T) {
	for _, end := range []string{"\n", "\r\n", "\r"} {
		got := read(strings.ReplaceAll("[A \"\"]\n\n1. e4 {\n} e4", "\n", end))
		if len(got.errs) != 1 || !strings.HasPrefix(got.errs[0].Error(), "game 1, line 4:") {
			t.Errorf("%q: got %v", end, got.errs)
		}
	}
}

func TestArchiveIsNamed(t *testing.T) {
	got := read("\x28\xb5\x2f\xfd 1. e4 *")
	if got.games != nil || len(got.errs) != 1 || !strings.Contains(got.errs[0].Error(), "zstd") {
		t.Errorf("got %q and errors %v", got.lines(), got.errs)
	}
}
