package knockout

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

func play(t *testing.T, size int, steps []Step) Bracket {
	t.Helper()
	b, err := Play(size, steps)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func ended(match int, leg Leg, r Result) Step { return Ended(GameID{match, leg}, r) }

func game(match int, leg Leg, white, black int) Game { return Game{GameID{match, leg}, white, black} }

func TestBracketOfFour(t *testing.T) {
	second := game(1, Opener, 1, 2)
	for name, c := range map[string]struct {
		steps            []Step
		due              []Game
		places, eligible []int
	}{
		"at the start": {due: []Game{game(0, Opener, 0, 3), second}, places: []int{0, 0, 0, 0}},
		"a draw is replayed with colours reversed": {
			steps: []Step{ended(0, Opener, Drawn)},
			due:   []Game{game(0, Replay, 3, 0), second}, places: []int{0, 0, 0, 0},
		},
		"two draws lead to the decider": {
			steps: []Step{ended(0, Opener, Drawn), ended(0, Replay, Drawn)},
			due:   []Game{game(0, Decider, 0, 3), second}, places: []int{0, 0, 0, 0},
		},
		"Black wins a drawn decider": {
			steps: []Step{ended(0, Opener, Drawn), ended(0, Replay, Drawn), ended(0, Decider, Drawn), ended(1, Opener, WhiteWon)},
			due:   []Game{game(2, Opener, 1, 3)}, places: []int{3, 0, 3, 0},
		},
		"no-shows lose the match": {
			steps:  []Step{ended(0, Opener, WhiteNoShow), ended(1, Opener, BlackNoShow), ended(2, Opener, BlackWon)},
			places: []int{3, 2, 3, 1}, eligible: []int{3, 1},
		},
		"an empty half makes the final a walkover": {
			steps:  []Step{ended(0, Opener, BothNoShow), ended(1, Opener, BlackWon)},
			places: []int{3, 3, 1, 3}, eligible: []int{2},
		},
		"a finalist withdraws while waiting": {
			steps:  []Step{ended(0, Opener, WhiteWon), Withdrew(0), ended(1, Opener, WhiteWon)},
			places: []int{2, 1, 3, 3}, eligible: []int{1, 0},
		},
		"everyone withdraws": {
			steps:  []Step{Withdrew(3), Withdrew(0), Withdrew(1), Withdrew(2)},
			places: []int{2, 3, 1, 3}, eligible: []int{2, 0},
		},
		"neither finalist shows up": {
			steps:  []Step{ended(0, Opener, WhiteWon), ended(1, Opener, WhiteWon), ended(2, Opener, BothNoShow)},
			places: []int{2, 2, 3, 3},
		},
	} {
		b := play(t, 4, c.steps)
		if !slices.Equal(b.Due(), c.due) || !slices.Equal(b.Places(), c.places) || !slices.Equal(b.Eligible(), c.eligible) {
			t.Errorf("%s: due %v, places %v, eligible %v", name, b.Due(), b.Places(), b.Eligible())
		}
	}
}

func TestFavouritesOfEightFinishInOrder(t *testing.T) {
	var steps []Step
	for match := range 7 {
		steps = append(steps, ended(match, Opener, WhiteWon))
	}
	if got, want := play(t, 8, steps).Places(), []int{1, 2, 3, 3, 5, 5, 5, 5}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestOnlyTheDeciderShortensBlacksTime(t *testing.T) {
	for leg, want := range map[Leg]time.Duration{Opener: 5 * time.Minute, Replay: 5 * time.Minute, Decider: 4 * time.Minute} {
		if got := leg.BlackTime(5*time.Minute, 80); got != want {
			t.Errorf("leg %d: got %v, want %v", leg, got, want)
		}
	}
}

func TestRandomBracketsEnd(t *testing.T) {
	for seed := range uint64(2000) {
		rng := rand.New(rand.NewPCG(seed, 0))
		size := 4 << rng.IntN(2)
		var steps []Step
		b := play(t, size, nil)
		for !b.Over() {
			due, places := b.Due(), b.Places()
			if len(due) == 0 || len(steps) > 100 {
				t.Fatalf("seed %d: stalled after %v", seed, steps)
			}
			busy := make([]bool, size)
			for _, g := range due {
				for _, p := range []int{g.White, g.Black} {
					if busy[p] || b.Withdrawn[p] || places[p] != 0 {
						t.Fatalf("seed %d: player %d cannot play in %v", seed, p, due)
					}
					busy[p] = true
				}
			}
			step := Withdrew(rng.IntN(size))
			if n := rng.IntN(12); n > 0 {
				step = Ended(due[rng.IntN(len(due))].ID, Result(n))
				if step.Result > BothNoShow {
					step.Result = Drawn
				}
			}
			steps = append(steps, step)
			b = play(t, size, steps)
			for p, place := range b.Places() {
				if places[p] != 0 && places[p] != place {
					t.Fatalf("seed %d: player %d went from place %d to %d", seed, p, places[p], place)
				}
			}
		}
		if len(b.Due()) > 0 || slices.Contains(b.Places(), 0) {
			t.Fatalf("seed %d: over, with %v due and places %v", seed, b.Due(), b.Places())
		}
	}
}

func TestRefusesBadSteps(t *testing.T) {
	for name, steps := range map[string][]Step{
		"a result twice":           {ended(0, Opener, Drawn), ended(0, Opener, Drawn)},
		"the final too soon":       {ended(2, Opener, WhiteWon)},
		"a match that is not":      {ended(9, Opener, WhiteWon)},
		"a result after a forfeit": {Withdrew(0), ended(0, Opener, WhiteWon)},
	} {
		if _, err := Play(4, steps); !errors.Is(err, ErrNotDue) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	for _, step := range []Step{Withdrew(4), Withdrew(-1), ended(0, Opener, 99), ended(1, Opener, 0)} {
		if _, err := Play(4, []Step{step}); err == nil {
			t.Errorf("took %+v", step)
		}
	}
	if _, err := Play(6, nil); err == nil {
		t.Error("took six players")
	}
}
