package rating

import (
	"maps"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/calendar"
	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/actors/rating/internal/stored"
	"example.com/rookery/internal/address"
	pb "example.com/rookery/protos/rookery/v1"
)

// tsr names the track of the Turbo Live rating.
const tsr = "turbo"

func (c *card) turboRecord(now time.Time) *pb.TurboRecord {
	t := c.Turbo
	return &pb.TurboRecord{
		Tsr: c.describe(tsr, now), Events: t.GetEvents(), Survived: t.GetSurvived(), TopTen: t.GetTopTen(), Won: t.GetWon(),
		Points: t.GetPoints()[address.TurboLadder], PointsThisWeek: t.GetPoints()[address.WeeklyTurboLadder(now)],
	}
}

func (c *card) recordTurbo(t *machine.Turn, result *mail.TurboResult) {
	if c.Fate.Deleted || c.Fate.Closed {
		return
	}
	if result.Field != nil {
		c.play(t, tsr, "", result.Field, result.Score)
	}
	record := &stored.Turbo{Points: map[string]uint32{}}
	proto.Merge(record, c.Turbo)
	record.Events++
	record.Survived += count(result.Survived)
	record.TopTen += count(result.TopTen)
	record.Won += count(result.Won)
	shown := shownLadders(t.Now.Wall)
	c.leaveTurboLadders(t, shown...)
	maps.DeleteFunc(record.Points, func(ladder string, _ uint32) bool { return !slices.Contains(shown, ladder) })
	for _, ladder := range []string{address.TurboLadder, address.WeeklyTurboLadder(time.UnixMilli(result.StartsMs))} {
		if result.Points > 0 && slices.Contains(shown, ladder) {
			record.Points[ladder] += result.Points
			t.Send(address.Ladder(ladder), &mail.Rank{Player: c.player, Score: new(record.Points[ladder])})
		}
	}
	t.Emit(record)
}

// shownLadders are the three on which an account keeps a place, since older weeks cannot be read.
func shownLadders(now time.Time) []string {
	return []string{address.TurboLadder, address.WeeklyTurboLadder(now), address.WeeklyTurboLadder(now.Add(-calendar.Week))}
}

func (c *card) rejoinTurboLadders(t *machine.Turn) {
	for _, ladder := range shownLadders(t.Now.Wall) {
		if points := c.Turbo.GetPoints()[ladder]; points > 0 {
			t.Send(address.Ladder(ladder), &mail.Rank{Player: c.player, Score: &points})
		}
	}
}

func (c *card) leaveTurboLadders(t *machine.Turn, except ...string) {
	for _, ladder := range slices.Sorted(maps.Keys(c.Turbo.GetPoints())) {
		if !slices.Contains(except, ladder) {
			t.Send(address.Ladder(ladder), &mail.Rank{Player: c.player})
		}
	}
}

func count(earned bool) uint32 {
	if earned {
		return 1
	}
	return 0
}
