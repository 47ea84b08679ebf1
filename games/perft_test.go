package games_test

import (
	"flag"
	"os"
	"strconv"
	"strings"
	"testing"

	"example.com/rookery/games"
	"example.com/rookery/games/gamestest"
)

var perftLimit = flag.Uint64("perft", defaultPerftLimit, "the largest reference count that the perft tests check")

func TestPerft(t *testing.T) {
	counts := map[games.Variant]uint64{
		games.Standard: 8902, games.Four: 7800, games.FourPairs: 7800, games.Wild: 29456,
		games.WildFour: 38694, games.WildFourPairs: 38694, games.DuelClassic: 10868, games.DuelChaos: 26601,
		games.ConquestClassic: 8902, games.ConquestChaos: 28706, games.BrawlClassic: 17242, games.BrawlChaos: 37610,
		games.SiegeClassic: 10415, games.SiegeChaos: 29196,
	}
	for _, v := range games.Variants() {
		// Chess960 has many starts, and reference counts of its own.
		if got := start(v).Perft(3); got != counts[v] && v != games.Chess960 {
			t.Errorf("%v has %d lines of depth 3, want %d", v, got, counts[v])
		}
	}
	for fen, want := range map[string]uint64{
		"k7/8/8/8/8/8/8/7K w - - 100 90": 9, // drawn twice over, which perft ignores
		"k6R/8/1K6/8/8/8/8/8 b - - 0 1":  0,
	} {
		if got := fromFEN(fen).Perft(2); got != want {
			t.Errorf("%s has %d lines of depth 2, want %d", fen, got, want)
		}
	}
}

// A perftTally checks reference counts up to the limit, and that there were some.
type perftTally struct {
	*testing.T
	checked int
}

func newPerftTally(t *testing.T) *perftTally {
	t.Parallel()
	tally := &perftTally{T: t}
	t.Cleanup(func() {
		if t.Logf("checked %d counts", tally.checked); tally.checked == 0 && !t.Skipped() {
			t.Error("no count was checked")
		}
	})
	return tally
}

func (t *perftTally) lines(elem ...string) []string {
	return strings.Split(strings.TrimSpace(string(must(os.ReadFile(gamestest.Shared(t, elem...))))), "\n")
}

func (t *perftTally) check(setup games.Setup, depth, count string) {
	want := must(strconv.ParseUint(count, 10, 64))
	if want > *perftLimit {
		return
	}
	t.checked++
	if g, err := games.New(setup); err != nil {
		t.Errorf("%+v: %v", setup, err)
	} else if got := g.Perft(must(strconv.Atoi(depth))); got != want {
		t.Errorf("%+v: %d lines of depth %s, want %d", setup, got, depth, want)
	}
}

func TestReferencePerft(t *testing.T) {
	t.Run("starts", func(t *testing.T) {
		tally := newPerftTally(t)
		for _, line := range tally.lines("games", "perft.tsv")[1:] {
			fields := append(strings.Split(line, "\t"), "")
			tally.check(games.Setup{Variant: must(games.ParseVariant(fields[0])), FEN: fields[3]}, fields[1], fields[2])
		}
	})
	for _, v := range []games.Variant{games.Standard, games.Chess960} {
		t.Run(v.String(), func(t *testing.T) {
			tally := newPerftTally(t)
			for _, line := range tally.lines("perft", v.String()+".epd") {
				fields := strings.Split(line, ";D")
				for _, field := range fields[1:] {
					depth, count, _ := strings.Cut(strings.TrimSpace(field), " ")
					tally.check(games.Setup{Variant: v, FEN: fields[0]}, depth, count)
				}
			}
		})
	}
}
