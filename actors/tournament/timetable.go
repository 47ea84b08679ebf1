package tournament

import (
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/calendar"
	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/tournament/internal/stored"
	"example.com/rookery/games"
	"example.com/rookery/internal/address"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// seriesLimit is the most lines that a schedule may have.
const seriesLimit = 64

var timetableID = address.Timetable()

// TimetableKind describes the operator's schedule to the host. Each series has
// one event open for entry: the next opens as the last one starts.
func TimetableKind() machine.Kind {
	return machine.Kind{Name: address.TimetableKind, Singleton: address.Sole, Event: &stored.TimetableEvent{},
		Open: func(name string, snapshot []byte) (machine.Machine, error) {
			tt := &timetable{Timetable: &stored.Timetable{}, sole: name == address.Sole}
			return tt, proto.Unmarshal(snapshot, tt.Timetable)
		}}
}

type timetable struct {
	*stored.Timetable
	// sole is false for a name that a client has made up and tried to watch.
	sole bool
}

func defaultSchedule() []*adminv1.TournamentSeries {
	line := func(terms *pb.TournamentTerms, variant games.Variant, minutes, every, offset uint32) *adminv1.TournamentSeries {
		terms.Setup = &pb.Setup{Variant: variant.String(), Time: &pb.TimeControl{BaseMs: minutes * 60_000}}
		return &adminv1.TournamentSeries{Terms: terms, EveryMinutes: every, OffsetMinutes: offset}
	}
	return []*adminv1.TournamentSeries{
		line(&pb.TournamentTerms{Format: sitAndGo, Size: 4}, games.Standard, 3, 0, 0),
		line(&pb.TournamentTerms{Format: sitAndGo, Size: 4, Fee: 50}, games.Standard, 5, 0, 0),
		line(&pb.TournamentTerms{Format: sitAndGo, Size: 8, Fee: 100}, games.Standard, 3, 0, 0),
		line(&pb.TournamentTerms{Format: arenaFormat, LengthMs: millis(15 * time.Minute)}, games.Standard, 1, 30, 0),
		line(&pb.TournamentTerms{Format: arenaFormat, LengthMs: millis(45 * time.Minute), Fee: 50}, games.Standard, 3, 60, 15),
		line(&pb.TournamentTerms{Format: arenaFormat, LengthMs: millis(time.Hour)}, games.Chess960, 5, 360, 45),
		line(&pb.TournamentTerms{Format: swissFormat, Rounds: 5}, games.Standard, 3, 60, 40),
		line(&pb.TournamentTerms{Format: swissFormat, Rounds: 7, Fee: 100}, games.Standard, 5, 180, 10),
		line(&pb.TournamentTerms{Format: swissFormat, Rounds: 5, Fee: 200}, games.Standard, 10, 24*60, 18*60),
	}
}

func (tt *timetable) Snapshot() proto.Message { return tt.Timetable }

func (tt *timetable) Apply(happened proto.Message, _ machine.Moment) proto.Message {
	tt.Timetable = happened.(*stored.Timetable)
	return nil
}

func (tt *timetable) Decide(t *machine.Turn, command proto.Message) (proto.Message, error) {
	switch command := command.(type) {
	case *adminv1.GetTournamentScheduleRequest:
		return &adminv1.GetTournamentScheduleResponse{Series: tt.lines()}, nil
	case *adminv1.SetTournamentScheduleRequest:
		lines, err := readSchedule(command.Series)
		if err != nil {
			return nil, err
		}
		tt.follow(t, lines)
		return &adminv1.SetTournamentScheduleResponse{Series: lines}, nil
	case *stored.QueueCancelled:
		if slices.ContainsFunc(tt.Series, func(s *stored.Series) bool { return s.Queue == t.From.Name }) {
			tt.follow(t, tt.lines())
		}
		return nil, nil
	case *nodev1.Bounce:
		// A queue that the operator had cancelled, and that has since been erased.
		return nil, nil
	}
	return nil, machine.ErrUnknown
}

func (tt *timetable) lines() (lines []*adminv1.TournamentSeries) {
	for _, s := range tt.Series {
		lines = append(lines, s.Line)
	}
	return lines
}

func readSchedule(asked []*adminv1.TournamentSeries) (lines []*adminv1.TournamentSeries, _ error) {
	if len(asked) > seriesLimit {
		return nil, invalid.Errorf("a schedule has up to %d series, not %d", seriesLimit, len(asked))
	}
	for i, a := range asked {
		terms, err := readTerms(a.Terms)
		line := &adminv1.TournamentSeries{Terms: terms}
		if err == nil && terms.Format != sitAndGo {
			line.EveryMinutes, line.OffsetMinutes = a.EveryMinutes, a.OffsetMinutes
			_, err = calendar.Minutes(a.EveryMinutes, a.OffsetMinutes)
		}
		if err != nil {
			return nil, invalid.Errorf("series %d: %v", i+1, err)
		}
		lines = append(lines, line)
	}
	return lines, nil
}

// follow brings the open events into line with a schedule. A queue that writes
// to say that it was cancelled is replaced.
func (tt *timetable) follow(t *machine.Turn, lines []*adminv1.TournamentSeries) {
	old, next := slices.Clone(tt.Series), &stored.Timetable{Set: true}
	for _, line := range lines {
		s := &stored.Series{Line: line}
		if at := slices.IndexFunc(old, func(s *stored.Series) bool { return proto.Equal(s.Line, line) }); at >= 0 {
			s, old = proto.CloneOf(old[at]), slices.Delete(old, at, at+1)
		}
		switch queue := line.Terms.Format == sitAndGo; {
		case queue && (s.Queue == "" || s.Queue == t.From.Name):
			s.Queue = t.NewName()
			t.Send(eventID(s.Queue), &stored.Found{Charter: &stored.Charter{Terms: line.Terms, Queue: true}})
		case !queue && s.StartsMs <= t.Now.Wall.UnixMilli():
			s.StartsMs = sure(calendar.Minutes(line.EveryMinutes, line.OffsetMinutes)).Next(t.Now.Wall).UnixMilli()
			t.Send(eventID(t.NewName()), &stored.Found{Charter: &stored.Charter{Terms: line.Terms, StartsMs: s.StartsMs}})
		}
		next.Series = append(next.Series, s)
	}
	for _, s := range old {
		if s.Queue != "" {
			t.Send(eventID(s.Queue), &stored.CloseQueue{})
		}
	}
	t.Emit(next)
}

func (tt *timetable) Alarm() (alarm machine.Alarm) {
	if !tt.Set && tt.sole {
		return machine.Alarm{Wall: time.UnixMilli(atOnce)}
	}
	for _, s := range tt.Series {
		if starts := time.UnixMilli(s.StartsMs); s.StartsMs != 0 && (alarm.Wall.IsZero() || starts.Before(alarm.Wall)) {
			alarm.Wall = starts
		}
	}
	return alarm
}

func (tt *timetable) Ring(t *machine.Turn) {
	if tt.Set {
		tt.follow(t, tt.lines())
	} else {
		tt.follow(t, sure(readSchedule(defaultSchedule())))
	}
}
