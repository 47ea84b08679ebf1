package glicko_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"example.com/rookery/actors/internal/glicko"
)

var usual = glicko.System{Unknown: rating(1500, 350), Tau: 0.5, Established: 110}

func rating(value, deviation float64) glicko.Rating {
	return glicko.Rating{Value: value, Deviation: deviation, Volatility: 0.06}
}

func TestGlickmansExample(t *testing.T) {
	got := usual.After(rating(1500, 200),
		glicko.Result{Opponent: rating(1400, 30), Score: 1},
		glicko.Result{Opponent: rating(1550, 100)},
		glicko.Result{Opponent: rating(1700, 300)})
	if math.Abs(got.Value-1464.06) > 0.02 || math.Abs(got.Deviation-151.52) > 0.02 || math.Abs(got.Volatility-0.05999) > 1e-5 {
		t.Fatalf("got %+v, want 1464.06 ± 151.52 with volatility 0.05999", got)
	}
}

func TestIdleTime(t *testing.T) {
	r := rating(1800, 60)
	if usual.Provisional(usual.Idle(r, usual.Lasts(r)-0.01)) || !usual.Provisional(usual.Idle(r, usual.Lasts(r)+0.01)) {
		t.Errorf("it does not turn provisional after %v periods", usual.Lasts(r))
	}
	if got := usual.Idle(r, 1e6); got != rating(1800, 350) {
		t.Errorf("after an age it is %+v", got)
	}
	if got := usual.Idle(r, -1); got != r {
		t.Errorf("a clock that went back made it %+v", got)
	}
}

func TestAWinNeverCostsAndALossNeverPays(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	draw := func() glicko.Rating { return rating(100+3900*random.Float64(), 30+320*random.Float64()) }
	for range 5000 {
		r, opponent := draw(), draw()
		won, lost := usual.After(r, glicko.Result{Opponent: opponent, Score: 1}), usual.After(r, glicko.Result{Opponent: opponent})
		if sound := won.Value >= r.Value && lost.Value <= r.Value && won.Deviation > 0 && lost.Volatility < 0.1; !sound {
			t.Fatalf("%+v against %+v: a win gives %+v, and a loss %+v", r, opponent, won, lost)
		}
	}
}
