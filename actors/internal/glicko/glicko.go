// Package glicko is Mark Glickman's Glicko-2 rating system, as pure arithmetic.
package glicko

import "math"

const (
	// scale converts between rating points and the system's own units.
	scale     = 173.7178
	tolerance = 1e-6
)

// System is a choice of the constants.
type System struct {
	// Unknown is the rating of a player who has never played. No deviation grows wider.
	Unknown Rating
	// Tau limits how fast volatility changes.
	Tau float64
	// Established is the widest deviation of a rating that is not provisional.
	Established float64
}

// Rating is an estimate of a player's strength.
type Rating struct{ Value, Deviation, Volatility float64 }

// Result is one game. The score runs from 0 for a loss to 1 for a win, and the
// opponent's volatility plays no part.
type Result struct {
	Opponent Rating
	Score    float64
}

// Provisional reports whether the rating is too uncertain to rank by.
func (s System) Provisional(r Rating) bool { return r.Deviation > s.Established }

// Idle returns the rating after some periods with no game.
func (s System) Idle(r Rating, periods float64) Rating {
	r.Deviation = min(math.Hypot(r.Deviation, r.Volatility*scale*math.Sqrt(max(periods, 0))), s.Unknown.Deviation)
	return r
}

// Lasts is the number of idle periods after which the rating becomes provisional.
func (s System) Lasts(r Rating) float64 {
	return max(square(s.Established)-square(r.Deviation), 0) / square(r.Volatility*scale)
}

// After returns the rating after a period with these results.
func (s System) After(r Rating, results ...Result) Rating {
	if len(results) == 0 {
		return s.Idle(r, 1)
	}
	var information, surprise float64
	for _, result := range results {
		weight := 1 / math.Sqrt(1+3*square(result.Opponent.Deviation/scale/math.Pi))
		expected := 1 / (1 + math.Exp(-weight*(r.Value-result.Opponent.Value)/scale))
		information += square(weight) * expected * (1 - expected)
		surprise += weight * (result.Score - expected)
	}
	prior := square(r.Deviation / scale)
	volatility := s.nextVolatility(r.Volatility, prior+1/information, surprise/information)
	variance := 1 / (1/(prior+square(volatility)) + information)
	return Rating{
		Value:      r.Value + scale*variance*surprise,
		Deviation:  min(scale*math.Sqrt(variance), s.Unknown.Deviation),
		Volatility: volatility,
	}
}

// nextVolatility finds the likeliest log of the squared volatility, by the
// Illinois variant of regula falsi.
func (s System) nextVolatility(volatility, variance, improvement float64) float64 {
	old, excess := math.Log(square(volatility)), square(improvement)-variance
	f := func(x float64) float64 {
		e := math.Exp(x)
		return e*(excess-e)/(2*square(variance+e)) - (x-old)/square(s.Tau)
	}
	a, b := old, old-s.Tau
	if excess > 0 {
		b = math.Log(excess)
	} else {
		for f(b) < 0 {
			b -= s.Tau
		}
	}
	for fa, fb := f(a), f(b); math.Abs(b-a) > tolerance; {
		c := a + (a-b)*fa/(fb-fa)
		fc := f(c)
		if fc*fb <= 0 {
			a, fa = b, fb
		} else {
			fa /= 2
		}
		b, fb = c, fc
	}
	return math.Exp(a / 2)
}

func square(x float64) float64 { return x * x }
