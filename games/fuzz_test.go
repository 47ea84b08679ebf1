package games_test

import (
	"strings"
	"testing"

	"example.com/rookery/games"
)

// FuzzActions feeds any text to one game through Play, and to another through
// Apply, which must survive even what Play refuses.
func FuzzActions(f *testing.F) {
	f.Add(uint8(games.Standard), "e2e4 e7e5 d1e8 a7a1 sac:a2 claim")
	f.Add(uint8(games.Four), "h2h4 resign:1 h14h1 m8l8 e1f3")
	f.Add(uint8(games.DuelChaos), "trade:d1>R@d2,B@e2,P@d3 c4d5 sac:d8 e5d4")
	f.Add(uint8(games.SiegeChaos), "d8c1 sac:a7 e8e1 p16a1 trade:a8>K@a8")
	f.Fuzz(func(t *testing.T, variant uint8, text string) {
		v := games.Variant(variant % 15)
		judged, trusted := start(v), start(v)
		for word := range strings.FieldsSeq(text) {
			a, err := games.ParseAction(word)
			if err != nil {
				continue
			}
			if again, err := games.ParseAction(a.String()); again != a {
				t.Fatalf("%q is written %v, which reads as %v, %v", word, a, again, err)
			}
			for g, act := range map[*games.Game]func(games.Action) error{judged: judged.Play, trusted: trusted.Apply} {
				if before := g.Clone(); act(a) != nil && !same(g, before) {
					t.Fatalf("%v was refused, but changed\n%vinto\n%v", a, before, g)
				}
			}
			if judged.Over() != (len(judged.Legal()) == 0) {
				t.Fatalf("over: %v, with the moves %v", judged.Over(), judged.Legal())
			}
		}
	})
}

func FuzzFEN(f *testing.F) {
	f.Add(everything, false)
	f.Add("rr2k3/8/8/8/8/8/8/4K1RR w Ga - 0 0", true)
	for fen := range badFENs {
		f.Add(fen, true)
	}
	f.Fuzz(func(t *testing.T, fen string, shuffled bool) {
		setup := games.Setup{FEN: fen}
		if shuffled {
			setup.Variant = games.Chess960
		}
		g, err := games.New(setup)
		if err != nil {
			return
		}
		setup.FEN = g.FEN()
		if again, err := games.New(setup); err != nil || !same(g, again) || g.Perft(2) != again.Perft(2) {
			t.Fatalf("%q is written %q, which reads differently: %v", fen, setup.FEN, err)
		}
	})
}

func FuzzSAN(f *testing.F) {
	for _, text := range []string{"axb8=Q+", "0-0-0", "exd6 e.p.", "♗c3", "Ke1-g1", "Rad1"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		g := fromFEN(everything)
		if a, err := g.ParseSAN(text); err == nil && g.Check(a) != nil {
			t.Fatalf("%q reads as %v, which is illegal", text, a)
		}
	})
}

func FuzzUCI(f *testing.F) {
	for _, text := range []string{"a7b8q", "e1g1", "e1h1", "e5d6", "sac:a1", "0000"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		g := fromFEN(everything)
		a, err := g.ParseUCI(text)
		if err != nil {
			return
		}
		if again, err := g.ParseUCI(g.UCI(a)); again != a || g.Check(a) != nil {
			t.Fatalf("%q reads as %v, which is illegal or reads as %v, %v", text, a, again, err)
		}
	})
}
