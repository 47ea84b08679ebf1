package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/rookery/gateway/web"
)

func TestSiteSettings(t *testing.T) {
	file := filepath.Join(t.TempDir(), "barred.txt")
	// As Notepad saves "Unicode".
	if err := os.WriteFile(file, []byte("\xff\xfep\x00a\x00w\x00n\x00\r\x00\n\x00"), 0o600); err != nil {
		t.Fatal(err)
	}
	s, err := parse("--site-name", ` "Castle  Club" `, "--terms-url", "'https://example.com/terms'", "--support", "Help Desk <help@example.com>",
		"--reserved-nicknames", "Magnus, Judit", "--barred-words", file)
	if err != nil {
		t.Fatal(err)
	}
	if want := (web.Site{Name: "Castle Club", Terms: "https://example.com/terms", Support: "mailto:help@example.com"}); s.gateway.Site != want {
		t.Errorf("got %+v, want %+v", s.gateway.Site, want)
	}
	if got := s.actors.Tables.Site; got != "Castle Club" {
		t.Errorf("PGN's site is %q", got)
	}
	for name, refused := range map[string]bool{"admin": true, "CastleClub": true, "judit": true, "Pawn7": true, "Rookery": false} {
		if err := s.actors.Players.CheckNickname(name); (err != nil) != refused {
			t.Errorf("%s: got %v", name, err)
		}
	}
	for _, args := range [][]string{
		{"--site-name", " "}, {"--site-name", strings.Repeat("x", 31)}, {"--terms-url", "example.com/terms"},
		{"--safety-url", "javascript:alert(1)"}, {"--support", "the desk"}, {"--barred-words", file + ".missing"},
	} {
		if _, err := parse(args...); err == nil || !strings.Contains(err.Error(), args[0]) {
			t.Errorf("%q: got %v", args, err)
		}
	}
}
