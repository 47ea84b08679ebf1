package turbo

import (
	"cmp"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/calendar"
	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/actors/turbo/internal/stored"
	"example.com/rookery/internal/address"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	seriesLimit = 32
	// overlapLimit bounds a series' events in play at once.
	overlapLimit = 4
	// listLimit bounds the events in one reply.
	listLimit = 256
)

var scheduleID = address.TurboSchedule()

// usualPlan has each length back to back, paid and free, and the Marathon.
func (c Config) usualPlan() *stored.Plan {
	plan := &stored.Plan{}
	add := func(terms *adminv1.TurboTerms, offset uint32) {
		terms, _ = c.complete(terms)
		every := uint32(span(terms.DurationMs) / time.Minute)
		plan.Series = append(plan.Series, &adminv1.TurboSeries{Terms: terms, EveryMinutes: every, OffsetMinutes: offset})
	}
	for i, e := range [marathon]struct{ minutes, entry uint32 }{{5, 30}, {10, 50}, {15, 70}, {30, 120}} {
		add(&adminv1.TurboTerms{DurationMs: e.minutes * 60_000, WindowMs: millis(c.VoteTimes[i]), Entry: e.entry}, 0)
		add(&adminv1.TurboTerms{DurationMs: e.minutes * 60_000, WindowMs: millis(c.VoteTimes[i])}, e.minutes/2)
	}
	add(&adminv1.TurboTerms{Marathon: true, Entry: 150}, 0)
	return plan
}

// ScheduleKind is the kind of the one actor that opens official events and
// lists them. It keeps the next event of each series open for entries.
func ScheduleKind(config Config) machine.Kind {
	config = config.filled()
	open := func(_ string, snapshot []byte) (machine.Machine, error) {
		s := &schedule{Schedule: &stored.Schedule{}, config: &config, usual: config.usualPlan()}
		return s, proto.Unmarshal(snapshot, s.Schedule)
	}
	return machine.Kind{Name: scheduleID.Kind, Singleton: scheduleID.Name, Event: &stored.ScheduleEvent{}, Open: open}
}

type schedule struct {
	*stored.Schedule
	config *Config
	usual  *stored.Plan
}

func (s *schedule) series() []*adminv1.TurboSeries { return cmp.Or(s.Plan, s.usual).Series }
func (s *schedule) Snapshot() proto.Message        { return s.Schedule }

func slotOf(series *adminv1.TurboSeries) calendar.Slot {
	slot, _ := calendar.Minutes(series.EveryMinutes, series.OffsetMinutes) // checked with the plan
	return slot
}

func ended(f *stored.Fixture, now time.Time) bool {
	return f.Event.StartsMs+int64(f.Event.DurationMs) <= now.UnixMilli()
}

func (s *schedule) find(room string) int {
	return slices.IndexFunc(s.Fixtures, func(f *stored.Fixture) bool { return f.Event.Room == room })
}

func (s *schedule) Apply(event proto.Message, at machine.Moment) proto.Message {
	switch e := event.(type) {
	case *stored.Plan:
		s.Plan = e
	case *stored.Fixture:
		if i := s.find(e.Event.Room); i >= 0 {
			s.Fixtures[i] = e
		} else {
			s.Fixtures = append(s.Fixtures, e)
		}
	case *stored.Swept:
		s.Fixtures = slices.DeleteFunc(s.Fixtures, func(f *stored.Fixture) bool { return ended(f, at.Wall) })
		s.SweptMs = at.Wall.UnixMilli()
	}
	return nil
}

func (s *schedule) Decide(t *machine.Turn, command proto.Message) (proto.Message, error) {
	switch c := command.(type) {
	case *pb.ListTurboEvents:
		return s.list(t.Now.Wall), nil
	case *adminv1.GetTurboScheduleRequest:
		return &adminv1.GetTurboScheduleResponse{Series: s.series()}, nil
	case *adminv1.SetTurboScheduleRequest:
		return &adminv1.SetTurboScheduleResponse{Series: c.Series}, s.replace(t, c.Series)
	case *mail.ListRoom:
		t.Emit(&stored.Fixture{Event: c.Event})
		s.Ring(t)
	case *mail.UnlistRoom:
		if i := s.find(t.From.Name); i >= 0 {
			t.Emit(&stored.Fixture{Event: s.Fixtures[i].Event, Terms: s.Fixtures[i].Terms, Cancelled: true})
		}
	default:
		return nil, machine.ErrUnknown
	}
	return nil, nil
}

func (s *schedule) list(now time.Time) *pb.TurboEvents {
	var events []*pb.TurboEvent
	for _, f := range s.Fixtures {
		if !f.Cancelled && !ended(f, now) {
			events = append(events, f.Event)
		}
	}
	slices.SortStableFunc(events, func(a, b *pb.TurboEvent) int { return cmp.Compare(a.StartsMs, b.StartsMs) })
	return &pb.TurboEvents{Events: events[:min(len(events), listLimit)], Rules: s.config.rules()}
}

// replace fills in the defaults of the series that it is given.
func (s *schedule) replace(t *machine.Turn, all []*adminv1.TurboSeries) error {
	if len(all) > seriesLimit {
		return invalid.Errorf("a schedule has up to %d series, not %d", seriesLimit, len(all))
	}
	for i, series := range all {
		slot, err := calendar.Minutes(series.EveryMinutes, series.OffsetMinutes)
		if err == nil {
			series.Terms, err = s.config.complete(series.Terms)
		}
		if err != nil {
			return invalid.Errorf("series %d: %v", i+1, err)
		}
		if span(series.Terms.DurationMs) > overlapLimit*slot.Every {
			return invalid.Errorf("series %d: more than %d of its events would be in play at once", i+1, overlapLimit)
		}
	}
	t.Emit(&stored.Plan{Series: all})
	s.Ring(t)
	return nil
}

// Alarm is the next start of any series, and long past on a fresh install.
func (s *schedule) Alarm() (alarm machine.Alarm) {
	for _, series := range s.series() {
		if next := slotOf(series).Next(time.UnixMilli(s.SweptMs)); alarm.Wall.IsZero() || next.Before(alarm.Wall) {
			alarm.Wall = next
		}
	}
	return alarm
}

func (s *schedule) Ring(t *machine.Turn) {
	for _, series := range s.series() {
		slot := slotOf(series)
		if last := slot.Last(t.Now.Wall); t.Now.Wall.Sub(last) < lateEntry(series.Terms, s.config.LateEntryPercent) {
			s.open(t, series.Terms, last)
		}
		s.open(t, series.Terms, slot.Next(t.Now.Wall))
	}
	t.Emit(&stored.Swept{})
}

func (s *schedule) open(t *machine.Turn, terms *adminv1.TurboTerms, starts time.Time) {
	if slices.ContainsFunc(s.Fixtures, func(f *stored.Fixture) bool {
		return f.Event.StartsMs == starts.UnixMilli() && s.same(f.Terms, terms)
	}) {
		return
	}
	room := t.NewName()
	t.Emit(&stored.Fixture{Event: listing(room, terms, starts, lateEntry(terms, s.config.LateEntryPercent)), Terms: terms})
	t.Send(address.Room(room), &mail.OpenRoom{Terms: terms, StartsMs: starts.UnixMilli()})
}

// same reports whether two events are of one series. The usual plan follows the
// node's settings, and a change in those must not open an event twice.
func (s *schedule) same(a, b *adminv1.TurboTerms) bool {
	if s.Plan == nil {
		return a != nil && a.DurationMs == b.DurationMs && a.Entry == b.Entry
	}
	return proto.Equal(a, b)
}
