// Package policy has the platform's rules that no single actor can apply,
// because they judge or combine what several actors know. An actor never waits
// for another, so a gateway gathers the answers, and these pure functions decide.
package policy

import (
	"cmp"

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
