package turbo

import (
	"fmt"
	"testing"
	"time"

	"example.com/rookery/actors/internal/hosttest"
	"example.com/rookery/internal/address"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

func (s *script) listed() []*pb.TurboEvent {
	return s.Must("", scheduleID, &pb.ListTurboEvents{}).(*pb.TurboEvents).Events
}

func TestFreshInstallAlwaysHasEventsToJoin(t *testing.T) {
	s := &script{World: hosttest.New(t, Kind(Config{}, nil), ScheduleKind(Config{})), t: t}
	s.WakeSingletons()
	s.equal("rooms with nobody asking", len(s.Actors(address.RoomKind)), 14)
	for step := range 20 {
		open := map[string]bool{}
		for _, e := range s.listed() {
			room := idOf(address.RoomKind, e.Room)
			if _, err := s.Ask("", room, &nodev1.GetPrice{Standing: &nodev1.Standing{Account: true}}); err == nil {
				open[fmt.Sprintf("%v/%v/%d", span(e.DurationMs), span(e.WindowMs), e.Entry)] = true
			}
			s.equal("an empty room is awake", s.Stored(room).Awake, false)
		}
		s.equal("open for entry", open, "map[10m0s/8s/0:true 10m0s/8s/50:true 15m0s/10s/0:true 15m0s/10s/70:true "+
			"168h0m0s/1m0s/150:true 30m0s/15s/0:true 30m0s/15s/120:true 5m0s/5s/0:true 5m0s/5s/30:true]")
		if rooms := len(s.Actors(address.RoomKind)); rooms > 18 {
			t.Fatalf("%d rooms are stored, of nine series", rooms)
		}
		if s.Advance(7 * time.Minute); step == 10 {
			s.Outage(10 * day)
		}
	}
}

func TestOperatorChangesTheSchedule(t *testing.T) {
	for _, forgetful := range []bool{false, true} {
		s := &script{World: hosttest.New(t, Kind(Config{}, nil), ScheduleKind(Config{})), t: t}
		s.Forgetful = forgetful
		set := func(series ...*adminv1.TurboSeries) error {
			_, err := s.Ask("", scheduleID, &adminv1.SetTurboScheduleRequest{Series: series})
			return err
		}
		for _, bad := range []*adminv1.TurboSeries{
			{}, {EveryMinutes: 1}, {EveryMinutes: 5, OffsetMinutes: 5}, {EveryMinutes: 5, Terms: &adminv1.TurboTerms{WindowMs: 1}},
		} {
			s.refused(pb.Code_CODE_INVALID, set(bad))
		}
		s.refused(pb.Code_CODE_INVALID, set(make([]*adminv1.TurboSeries, seriesLimit+1)...))
		s.ok(set())
		s.equal("what was listed goes ahead", len(s.listed()), 14)
		s.Advance(14 * day)
		s.equal("rooms left", len(s.Actors(address.RoomKind)), 0)

		hourly := &adminv1.TurboSeries{EveryMinutes: 60, OffsetMinutes: 20}
		s.ok(set(hourly))
		events := s.listed()
		s.equal("listed", fmt.Sprint(len(events), time.UnixMilli(events[0].StartsMs).Sub(s.Now().Wall)), "1 20m0s")
		s.Must("", idOf(address.RoomKind, events[0].Room), &adminv1.CancelTurboEventRequest{})
		s.ok(set(hourly))
		s.equal("a cancelled event stays off", len(s.listed()), 0)
		s.Advance(20 * time.Minute)
		s.equal("the next", len(s.listed()), 1)
		s.open(nil)
		s.equal("with an extra event", s.listed()[0].Room, id.Name)
	}
}
