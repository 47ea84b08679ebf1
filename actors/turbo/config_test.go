package turbo

import (
	"testing"
	"time"

	"example.com/rookery/actors/internal/hosttest"
	"example.com/rookery/internal/address"
	pb "example.com/rookery/protos/rookery/v1"
)

func TestARoomKeepsTheSettingsThatItBeganWith(t *testing.T) {
	s, config := newScript(t), DefaultConfig()
	config.VoteTimes[0], config.TopUpTime, config.LateEntryPercent = 2*time.Second, time.Minute, 1
	config.Margin, config.FirstCheck, config.CheckEvery, config.MatchPoints, config.WinPoints = 20, 12, 3, 2, 9
	s.Replace(kinds(config)...)
	s.Must("host", id, &pb.CreateRoom{StartsInMs: 1000})
	s.join(pairs(2)...)
	s.begin()
	s.mates(1)
	s.Replace(kinds(DefaultConfig())...)
	s.refused(pb.Code_CODE_ENTRY_CLOSED, s.try("late"))
	s.mates(4)
	s.equal("out at the usual first check", s.voter("w2").Out, false)
	s.mates(1)
	s.equal("out at the room's own", s.voter("w2").Out, true)
	room := s.room()
	s.equal("the terms", []uint32{room.WindowMs, room.TopUpMs, room.Rules.Margin}, []uint32{2000, 60_000, 20})
	s.equal("White's line and next check", []uint32{room.Teams[0].Line, room.Teams[0].NextCheck}, []uint32{3000, 15})
	s.equal("points", []uint32{s.voter("w1").Points, s.voter("b1").Points}, []uint32{12 * 2, 12*2 + 6*9})
}

func TestNewTimesToVoteOpenNoEventTwice(t *testing.T) {
	s := &script{World: hosttest.New(t, Kind(Config{}, nil), ScheduleKind(Config{})), t: t}
	s.WakeSingletons()
	config := DefaultConfig()
	config.VoteTimes = [...]time.Duration{time.Second, time.Second, time.Second, time.Second, time.Second}
	s.Replace(Kind(config, nil), ScheduleKind(config))
	s.Advance(5 * time.Minute)
	type slot struct {
		startsMs          int64
		durationMs, entry uint32
	}
	seen, changed := map[slot]bool{}, 0
	for _, e := range s.listed() {
		at := slot{e.StartsMs, e.DurationMs, e.Entry}
		s.equal("listed twice", seen[at], false)
		seen[at] = true
		s.equal("the room's own time", s.View("guest", idOf(address.RoomKind, e.Room)).(*pb.Room).WindowMs, e.WindowMs)
		if e.WindowMs == 1000 {
			changed++
		}
	}
	s.equal("events with the new time", changed, 3)
}
