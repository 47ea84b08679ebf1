package address

import (
	"strings"
	"time"

	pb "example.com/rookery/protos/rookery/v1"
)

// SpeedName is a speed as it is written in names and keys, or empty if there is
// no such speed.
func SpeedName(speed pb.Speed) string {
	if speed == pb.Speed_SPEED_UNSPECIFIED {
		return ""
	}
	return strings.ToLower(strings.TrimPrefix(pb.Speed_name[int32(speed)], "SPEED_"))
}

// SpeedLadder names the leaderboard of a speed's CSR.
func SpeedLadder(speed pb.Speed) string { return "csr-" + SpeedName(speed) }

// TurboLadder names the Turbo ladder of all time.
const TurboLadder = "turbo"

// WeeklyTurboLadder names the ladder of the week that a time is in.
func WeeklyTurboLadder(at time.Time) string {
	// Truncate counts from the zero time, which is a Monday.
	return TurboLadder + "-" + at.UTC().Truncate(7*24*time.Hour).Format(time.DateOnly)
}

// WeekOfTurboLadder is when the week of such a ladder began, if the name is of one.
func WeekOfTurboLadder(name string) (time.Time, bool) {
	date, found := strings.CutPrefix(name, TurboLadder+"-")
	week, err := time.Parse(time.DateOnly, date)
	return week, found && err == nil
}
