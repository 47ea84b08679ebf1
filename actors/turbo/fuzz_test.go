package turbo

import (
	"slices"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/hosttest"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// FuzzSchedule holds that a series which is taken can be set again unchanged,
// and goes on opening a bounded number of events.
func FuzzSchedule(f *testing.F) {
	f.Add(uint32(5), uint32(2), uint32(0), uint32(0), uint32(0), uint32(30), uint32(0), false)
	f.Add(uint32(10080), uint32(0), uint32(0), uint32(60_000), uint32(1), uint32(0), uint32(2), true)
	f.Add(uint32(1), uint32(0), uint32(1), uint32(200), uint32(0), uint32(0), uint32(100), false)
	f.Fuzz(func(t *testing.T, every, offset, duration, window, topUp, entry, fewest uint32, marathon bool) {
		s := &script{World: hosttest.New(t, Kind(Config{}, nil), ScheduleKind(Config{})), t: t}
		// Events of the usual plan that are open already run their course.
		s.WakeSingletons()
		usual := map[string]bool{}
		for _, e := range s.listed() {
			usual[e.Room] = true
		}
		terms := &adminv1.TurboTerms{DurationMs: duration, WindowMs: window, TopUpMs: topUp, Entry: entry, FewestPlayers: fewest, Marathon: marathon}
		series := []*adminv1.TurboSeries{{Terms: terms, EveryMinutes: every, OffsetMinutes: offset}}
		taken, err := s.Ask("", scheduleID, &adminv1.SetTurboScheduleRequest{Series: series})
		if err != nil {
			s.refused(pb.Code_CODE_INVALID, err)
			return
		}
		series = taken.(*adminv1.SetTurboScheduleResponse).Series
		if again := s.Must("", scheduleID, &adminv1.SetTurboScheduleRequest{Series: series}); !proto.Equal(taken, again) {
			t.Fatalf("%v came back as %v", taken, again)
		}
		for range overlapLimit + 2 {
			all := s.listed()
			if len(all) == 0 || len(slices.DeleteFunc(all, func(e *pb.TurboEvent) bool { return usual[e.Room] })) > overlapLimit+1 {
				t.Fatalf("%v lists %v", series, s.listed())
			}
			s.Advance(time.Duration(every) * time.Minute)
		}
	})
}
