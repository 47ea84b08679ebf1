package nodev1

import (
	"strings"
	"time"
)

// The kinds of actor behind Turbo Live.
const (
	// RoomKind is named by a room's id.
	RoomKind = "room"
	// TurboScheduleKind has one actor, named Sole.
	TurboScheduleKind = "turboschedule"
)

// TurboLadder names the ladder of all time.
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
