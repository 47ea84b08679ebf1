package engine_test

import (
	"flag"
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"example.com/rookery/games"
	"example.com/rookery/games/engine"
	"example.com/rookery/games/gamestest"
	"example.com/rookery/games/internal/uciproc"
)

var firstSeed = flag.Int("first-seed", 0, "the seed of the first game in BenchmarkRatedLevels")

// eloTolerance is how far from its label a level may play.
const eloTolerance = 150

func TestRated(t *testing.T) {
	for elo, want := range map[int]int{1: 1350, 1350: 1350, 1500: 1350, 1550: 1700, 2850: 1700, 0: engine.MaxElo} {
		level := engine.Rated(elo)
		if parsed, err := engine.ParseLevel(level.String()); level.Elo() != want || parsed != level {
			t.Errorf("%d is played by %v, which reads back as %v, %v; want %d", elo, level, parsed, err, want)
		}
	}
}

// stockfishNodes is Stockfish's budget for a move. It is not a time, so that load changes nothing.
const stockfishNodes = 25_000

// BenchmarkRatedLevels plays each rated level against Stockfish at its rating, with
// the colours in turn. Run it with -benchtime 1x.
func BenchmarkRatedLevels(b *testing.B) {
	stockfish, err := uciproc.Start(b.Context(), gamestest.Program(b, "stockfish"), time.Hour)
	if err != nil {
		b.Fatal(err)
	}
	defer stockfish.Kill()
	if !strings.HasPrefix(stockfish.Name, "Stockfish 15") {
		b.Fatalf("the ratings are on the scale of Stockfish 15, and this is %q", stockfish.Name)
	}
	for _, level := range []engine.Level{engine.Elo1350, engine.Elo1700} {
		b.Run(level.String(), func(b *testing.B) {
			var wins, draws float64
			for number := range *matchGames {
				switch winners := playStockfish(b, stockfish, level, *firstSeed+number); {
				case len(winners) == 0:
					draws++
				case winners[0] == games.Seat((*firstSeed+number)%2):
					wins++
				}
			}
			score := (wins + draws/2) / float64(*matchGames)
			ahead := 400 * math.Log10(score/(1-score))
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(wins, "wins")
			b.ReportMetric(draws, "draws")
			b.ReportMetric(float64(level.Elo())+ahead, "Elo")
			if math.Abs(ahead) > eloTolerance {
				b.Errorf("%.0f wins and %.0f draws in %d games put it %+.0f from its label", wins, draws, *matchGames, ahead)
			}
		})
	}
}

// playStockfish plays a game to its end, with the level as White if the seed is even.
// Stockfish keeps its hash from move to move, as in any ordinary match.
func playStockfish(b *testing.B, stockfish *uciproc.Engine, level engine.Level, seed int) (winners []games.Seat) {
	check := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	check(stockfish.Configure(b.Context(), uciproc.Option("UCI_LimitStrength", true), uciproc.Option("UCI_Elo", level.Elo()), "ucinewgame"))
	g, position := start(b, games.Standard), "position startpos moves"
	for !g.Over() && g.Len() < actionLimit {
		var action games.Action
		if g.Turn() == games.Seat(seed%2) {
			action = search(b, g, level, uint64(seed)).Action
		} else {
			best, err := stockfish.Ask(b.Context(), time.Hour, "bestmove", nil, position, fmt.Sprint("go nodes ", stockfishNodes))
			check(err)
			action, err = g.ParseUCI(best[0])
			check(err)
		}
		position += " " + g.UCI(action)
		play(b, g, action)
	}
	result, _ := g.Result()
	return result.Winners
}
