package games_test

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"testing"

	"example.com/rookery/games"
)

func start(v games.Variant) *games.Game {
	setup := games.Setup{Variant: v}
	if v == games.Chess960 {
		setup.FEN = must(games.Chess960FEN(333))
	}
	return must(games.New(setup))
}

func fromFEN(fen string) *games.Game { return must(games.New(games.Setup{FEN: fen})) }

func TestVariants(t *testing.T) {
	for v, want := range map[games.Variant]string{
		games.Standard:      "standard chess  {0 8 8 0} 2 Black [1] 0",
		games.Chess960:      "chess960 chess  {0 8 8 0} 2 Black [1] 0",
		games.Four:          "four four-stressed  {0 14 14 3} 4 Hearts [1] 0",
		games.Wild:          "wild wild-stressed  {0 10 10 0} 2 Black [1] 0",
		games.WildFourPairs: "wild-four-pairs wild-stressed  {0 16 16 3} 4 Hearts [1 3] 0",
		games.DuelChaos:     "duel-chaos chesstalt chaos {2 4 8 0} 2 Black [1] 16",
		games.ConquestChaos: "conquest-chaos chesstalt chaos {0 8 8 0} 2 Black [1] 32",
		games.BrawlClassic:  "brawl-classic chesstalt classic {0 8 8 0} 4 Black 1 [1 3] 16",
		games.SiegeChaos:    "siege-chaos chesstalt chaos {0 8 8 0} 3 Team 1 [1 2] 16",
	} {
		got := fmt.Sprintf("%v %v %v %v %v %v %v %v", v, v.Family(), v.League(), v.Shape(), v.Seats(), v.SeatName(1), v.Side(1), len(v.Home(1)))
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestBadSetups(t *testing.T) {
	for _, setup := range []games.Setup{
		{Variant: games.Variant(len(games.Variants()))},
		{Variant: games.Chess960},
		{Variant: games.ConquestClassic, FEN: start(games.Standard).FEN()},
	} {
		if _, err := games.New(setup); err == nil {
			t.Errorf("%+v was accepted", setup)
		}
	}
}

func TestCouldMate(t *testing.T) {
	for board, want := range map[string]bool{
		"4k3/4p3/8/8/8/8/8/2B1K3":   true,
		"r3k3/8/8/8/8/8/8/1N2K3":    true,
		"4k3/8/8/8/8/8/8/1N2K1N1":   true,
		"2b1k3/8/8/8/8/8/8/2B1K3":   true,
		"4k3/8/8/8/8/8/8/2B1KB2":    true,
		"4k3/8/8/8/8/8/P7/4K3":      true,
		"r3k3/8/8/8/8/8/8/2B1K3":    false,
		"r3kb2/8/8/8/8/8/8/2B1K3":   false,
		"3qk3/8/8/8/8/8/8/1N2K3":    false,
		"3qk3/8/8/8/8/8/8/4K3":      false,
		"4k3/pppppppp/8/8/8/8/8/K7": false,
	} {
		if got := fromFEN(board + " b - -").CouldMate(games.White); got != want {
			t.Errorf("White could mate in %s: %v, want %v", board, got, want)
		}
	}
}

const thriceOver = "g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8"

func TestImportedGamesPlayOn(t *testing.T) {
	for fen, actions := range map[string]string{
		"":                                thriceOver + " e2e4",
		"k7/8/8/8/8/8/8/6RK w - - 100 90": "g1g2",
		"k7/8/8/8/8/8/8/7K w - - 0 90":    "h1h2",
	} {
		g := must(games.New(games.Setup{FEN: fen, NoAutomaticDraws: true}))
		if play(t, g, actions); g.Over() {
			t.Errorf("%q is over after %s", fen, actions)
		}
	}
}

func TestApplyDoesNotJudge(t *testing.T) {
	g := start(games.Standard)
	play(t, g, thriceOver)
	drawn := describe(g)
	if err := g.Apply(must(games.ParseAction("e4e5"))); !errors.Is(err, games.ErrIllegal) || describe(g) != drawn {
		t.Errorf("a move with no piece gave %v, and left\n%s", err, describe(g))
	}
	if err := g.Apply(must(games.ParseAction("d1d5"))); err != nil || g.Over() || g.Turn() != games.Black {
		t.Errorf("a leap of the queen after a draw gave %v, and left\n%s", err, describe(g))
	}
	play(t, g, "resign:1")
	if err := g.Apply(must(games.ParseAction("e7e5"))); !errors.Is(err, games.ErrGameOver) {
		t.Errorf("a move after a resignation gave %v", err)
	}
}

func TestActionText(t *testing.T) {
	for _, text := range []string{"e2e4", "h13h11", "a9a10q", "e7e8n", "b2b1b", "sac:d4", "trade:d1>R@d2,B@e2,P@d3", "resign:2", "claim"} {
		if a, err := games.ParseAction(text); err != nil || a.String() != text {
			t.Errorf("%s read as %v, %v", text, a, err)
		}
	}
	for _, text := range []string{
		"", "e2", "e2e", "e2q", "E2E4", "e2-e4", "e2e4 ", "e02e4", "e2e17", "q2e4", "e7e8k", "e7e8Q", "e2p16", "e2e4e5",
		"sac:", "sac:d4,d5", "resign", "resign:", "resign:4", "resign:01", "claim:0", "pass", "trade:", "trade:d1", "trade:d1>",
		"trade:>Q@d1", "trade:d1,>Q@d1", "trade:d1>q@d1", "trade:d1>Qd1", "trade:d1>Q@d1>", string(make([]byte, 600)),
	} {
		if a, err := games.ParseAction(text); !errors.Is(err, games.ErrMalformed) {
			t.Errorf("%q read as %v, %v", text, a, err)
		}
	}
	if a, b := must(games.ParseAction("trade:c1,d1>Q@d2,B@e2")), must(games.ParseAction("trade:d1,c1>B@e2,Q@d2")); a != b {
		t.Errorf("%v and %v differ", a, b)
	}
	if err := start(games.Standard).Play(games.Action{}); !errors.Is(err, games.ErrMalformed) {
		t.Errorf("the zero Action gave %v", err)
	}
}

// sampleGame is the first 80 actions, or fewer, of a game that is always the same.
func sampleGame(v games.Variant) []games.Action {
	g := start(v)
	for !g.Over() && g.Len() < 80 {
		legal := g.Legal()
		_ = g.Apply(legal[(g.Len()*31+7)%len(legal)])
	}
	return g.Actions()
}

// BenchmarkPlayAndLegal is what a table does for each move.
func BenchmarkPlayAndLegal(b *testing.B) {
	for _, v := range []games.Variant{games.Standard, games.WildFour, games.ConquestChaos} {
		b.Run(v.String(), func(b *testing.B) {
			b.ReportAllocs()
			actions, g := sampleGame(v), start(v)
			for b.Loop() {
				if g.Len() == len(actions) {
					g = start(v)
				}
				if err := g.Play(actions[g.Len()]); err != nil {
					b.Fatal(err)
				}
				g.Legal()
			}
		})
	}
}

// BenchmarkLiveGames reports the memory that a game of chess holds after 80 plies.
func BenchmarkLiveGames(b *testing.B) {
	heap := func() float64 {
		var m runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&m)
		return float64(m.HeapAlloc)
	}
	actions, live := sampleGame(games.Standard), make([]*games.Game, 10_000)
	before := heap()
	for b.Loop() {
		for i := range live {
			live[i] = start(games.Standard)
			if slices.ContainsFunc(actions, func(a games.Action) bool { return live[i].Apply(a) != nil }) {
				b.Fatal("the game did not replay")
			}
		}
	}
	b.ReportMetric((heap()-before)/float64(len(live)), "B/game")
	runtime.KeepAlive(live)
}

func BenchmarkPerft(b *testing.B) {
	b.ReportAllocs()
	for g := start(games.Standard); b.Loop(); {
		g.Perft(4)
	}
}
