package main

import (
	"strings"
	"testing"
)

func TestPgnFlags(t *testing.T) {
	const file = "[White \"\xa3ukasz\"]\n1. Sf3 *"
	for flags, wants := range map[string][]string{
		"":                                      {"give --encoding", "German (de) or Polish (pl); name the language with --letters"},
		"--letters de":                          {"1\trnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R b KQkq - 1 1\n"},
		"--letters pl --encoding cp1250 --json": {`"White":"Łukasz"`, `"actions":["g1f3"]`},
	} {
		var out strings.Builder
		cmd := pgnCommand()
		cmd.SetArgs(strings.Fields(flags + " -"))
		cmd.SetIn(strings.NewReader(file))
		cmd.SetOut(&out)
		cmd.SetErr(&out)
		err := cmd.ExecuteContext(t.Context())
		for _, want := range wants {
			if (err != nil) != (flags == "") || !strings.Contains(out.String(), want) {
				t.Errorf("%q: got %v and %s, want %s", flags, err, &out, want)
			}
		}
	}
}
