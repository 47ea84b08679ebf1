package arena

import (
	"slices"
	"testing"
	"time"
)

func newArena(ratings ...int) *Arena {
	a := &Arena{Rules: Rules{Win: 2, Draw: 1, Short: 15 * time.Minute}, Length: time.Hour}
	for _, r := range ratings {
		a.Players = append(a.Players, Player{Rating: r})
	}
	return a
}

func record(t testing.TB, a *Arena, white, black int, result Result) {
	t.Helper()
	if counts, err := a.Record(Game{white, black}, result, time.Minute); !counts || err != nil {
		t.Fatalf("the game does not count: %v", err)
	}
}

func TestScoring(t *testing.T) {
	type tally struct{ points, played, performance int }
	for result, want := range map[Result][2]tally{
		WhiteWon:    {{2, 1, 2100}, {0, 1, 1100}},
		Drawn:       {{1, 1, 1700}, {1, 1, 1500}},
		BlackWon:    {{0, 1, 1300}, {2, 1, 1900}},
		WhiteNoShow: {{}, {points: 2}},
		BlackNoShow: {{points: 2}, {}},
		BothNoShow:  {},
	} {
		a := newArena(1500, 1700)
		record(t, a, 0, 1, result)
		for i, p := range a.Players {
			if got := (tally{p.Points, p.Played(), p.Performance()}); got != want[i] {
				t.Errorf("result %d, player %d: got %+v, want %+v", result, i, got, want[i])
			}
		}
	}
}

func TestTiesGoToPerformanceThenToTheEarlierEntry(t *testing.T) {
	a := newArena(2000, 1200, 1500, 1900, 1000, 2500)
	record(t, a, 0, 2, WhiteWon)
	record(t, a, 1, 3, WhiteWon)
	if got, want := a.Standings(), []int{1, 0, 2, 3, 4, 5}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestOnlyAGameThatEndsBeforeTheDeadlineScores(t *testing.T) {
	for offset, want := range map[time.Duration]bool{-1: true, 0: false, 1: false} {
		a := newArena(1500, 1500)
		before := slices.Clone(a.Players)
		counts, err := a.Record(Game{0, 1}, BlackWon, a.Length+offset)
		if changed := !slices.Equal(a.Players, before); err != nil || counts != want || changed != want {
			t.Errorf("%v after the end: counts %v, changed the tally %v, error %v", offset, counts, changed, err)
		}
	}
}

func TestAPrizeNeedsGamesReallyPlayed(t *testing.T) {
	a := newArena(1500, 1500, 1500, 1500)
	record(t, a, 0, 1, Drawn)
	record(t, a, 0, 1, BlackWon)
	record(t, a, 0, 2, BlackWon)
	record(t, a, 1, 3, WhiteNoShow)
	record(t, a, 2, 3, WhiteNoShow)
	for length, want := range map[time.Duration][]int{15 * time.Minute: {1, 0}, 16 * time.Minute: {0}} {
		if a.Length = length; !slices.Equal(a.Eligible(), want) {
			t.Errorf("in %v: got %v, want %v", length, a.Eligible(), want)
		}
	}
}

func TestRefusesBadInput(t *testing.T) {
	a := newArena(1500, 1500)
	for _, g := range []Game{{0, 0}, {0, 2}, {-1, 1}} {
		if _, err := a.Record(g, Drawn, 0); err == nil {
			t.Errorf("recorded %v", g)
		}
		if _, err := a.Pair([]int{g.White, g.Black}); err == nil {
			t.Errorf("paired %v", g)
		}
	}
	if _, err := a.Record(Game{0, 1}, 0, 0); err == nil {
		t.Error("recorded a game without a result")
	}
}
