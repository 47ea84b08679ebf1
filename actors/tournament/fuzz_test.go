package tournament

import (
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/calendar"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

// FuzzSchedule holds that a schedule which is taken can be read back and set
// again unchanged, and that each of its series comes round.
func FuzzSchedule(f *testing.F) {
	for _, line := range defaultSchedule() {
		f.Add(sure(proto.Marshal(&adminv1.SetTournamentScheduleRequest{Series: []*adminv1.TournamentSeries{line}})))
	}
	now := time.Date(2026, time.March, 1, 12, 0, 0, 0, time.UTC)
	f.Fuzz(func(t *testing.T, data []byte) {
		var taken, again adminv1.SetTournamentScheduleRequest
		err := proto.Unmarshal(data, &taken)
		if err == nil {
			taken.Series, err = readSchedule(taken.Series)
		}
		if err != nil {
			return
		}
		taken.ProtoReflect().SetUnknown(nil)
		if again.Series, err = readSchedule(taken.Series); err != nil || !proto.Equal(&taken, &again) {
			t.Fatalf("%v came back as %v, %v", &taken, &again, err)
		}
		for _, line := range taken.Series {
			if line.Terms.Format == sitAndGo {
				continue
			}
			if wait := sure(calendar.Minutes(line.EveryMinutes, line.OffsetMinutes)).Next(now).Sub(now); wait <= 0 || wait > calendar.Week {
				t.Fatalf("%v next starts in %v", line, wait)
			}
		}
	})
}
