// Package policy has the platform's rules that no single actor can apply,
// because they judge or combine what several actors know. An actor never waits
// for another, so a gateway gathers the answers, and these pure functions decide.
package policy

import (
	"cmp"
	"time"

	"example.com/rookery/internal/address"
	pb "example.com/rookery/protos/rookery/v1"
)

// What a request means when it does not say.
const (
	DefaultVariant = "standard"
	DefaultSpeed   = pb.Speed_SPEED_BLITZ
)

// EveryGameVersion is the cluster version from which an account keeps all its games.
const EveryGameVersion = 2

// SpeedOf classes a time control.
func SpeedOf(control *pb.TimeControl) pb.Speed {
	switch length := (time.Duration(control.GetBaseMs()) + 40*time.Duration(control.GetIncrementMs())) * time.Millisecond; {
	case control.GetDays() != 0:
		return pb.Speed_SPEED_CORRESPONDENCE
	case length == 0:
		return pb.Speed_SPEED_UNSPECIFIED
	case length < 3*time.Minute:
		return pb.Speed_SPEED_BULLET
	case length < 10*time.Minute:
		return pb.Speed_SPEED_BLITZ
	case length < 30*time.Minute:
		return pb.Speed_SPEED_RAPID
	}
	return pb.Speed_SPEED_CLASSICAL
}

// CheckSpeed refuses a speed that has no rating.
func CheckSpeed(speed pb.Speed) error {
	if address.SpeedName(speed) == "" {
		return pb.Code_CODE_INVALID.Errorf("name a speed: bullet, blitz, rapid, classical or correspondence")
	}
	return nil
}

// RatingAt picks the rating at a speed. The default stands in for games with no clock.
func RatingAt(ratings *pb.Ratings, speed pb.Speed) *pb.Rating {
	for _, rating := range ratings.GetSpeeds() {
		if rating.Speed == cmp.Or(speed, DefaultSpeed) {
			return rating
		}
	}
	return nil
}
