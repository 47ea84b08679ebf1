// Package calendar computes recurring times, in UTC, for operators' schedules.
package calendar

import (
	"fmt"
	"time"
)

// Week is the longest period.
const Week = 7 * 24 * time.Hour

// monday is the midnight from which all slots count.
var monday = time.Date(2024, time.January, 1, 0, 0, 0, 0, time.UTC)

// Slot is a time that recurs. With a period that divides a week, it comes
// Offset after each Monday's 00:00, and then Every so often.
type Slot struct{ Every, Offset time.Duration }

// Minutes is a slot as an operator gives it, or an error that says what is wrong.
func Minutes(every, offset uint32) (Slot, error) {
	switch longest := uint32(Week / time.Minute); {
	case every == 0 || every > longest:
		return Slot{}, fmt.Errorf("the period is from 1 to %d minutes, not %d", longest, every)
	case offset >= every:
		return Slot{}, fmt.Errorf("the offset of %d minutes must be less than the period of %d", offset, every)
	}
	return Slot{time.Duration(every) * time.Minute, time.Duration(offset) * time.Minute}, nil
}

// Weekly is a time of day on one day of the week.
func Weekly(day time.Weekday, at time.Duration) Slot {
	return Slot{Week, time.Duration((day+6)%7)*24*time.Hour + at}
}

// Last is the latest time of the slot that is not after t.
func (s Slot) Last(t time.Time) time.Time {
	since := t.Sub(monday.Add(s.Offset)) % s.Every
	return t.Add(-(since + s.Every) % s.Every).UTC()
}

// Next is the first time of the slot after t.
func (s Slot) Next(t time.Time) time.Time { return s.Last(t).Add(s.Every) }
