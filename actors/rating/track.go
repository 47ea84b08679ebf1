package rating

import (
	"cmp"
	"fmt"
	"math"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/glicko"
	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/actors/rating/internal/stored"
	"example.com/rookery/internal/address"
	"example.com/rookery/internal/policy"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	// longestIdle, in periods, keeps the date at which a rating lapses within reason.
	longestIdle = 10_000
	// greatestFall is how far below its peak a rating can go.
	greatestFall = 400
	lowest       = 100

	usualPage = 20
	pageLimit = 100
)

// scale is the node's settings. Events hold ratings as they came out, so a
// change in these alters no history.
type scale struct {
	glicko.System
	idlePeriod time.Duration
}

// lapses is when idle time makes a rating provisional, and long ago if it is.
func (s *scale) lapses(track *stored.Track) time.Time {
	if s.Provisional(estimate(track)) {
		return time.UnixMilli(0)
	}
	return time.UnixMilli(track.PlayedMs + int64(min(s.Lasts(estimate(track)), longestIdle)*float64(s.idlePeriod.Milliseconds())))
}

// points is a rating as it is shown. Changes are differences of these, so that
// they add up.
func points(value float64) int32 { return int32(math.Round(value)) }

// now is a rating as it stands, or as it would start.
func (c *card) now(name string, at time.Time) glicko.Rating {
	if track := c.Tracks[name]; track != nil {
		return c.scale.Idle(estimate(track), float64(at.Sub(time.UnixMilli(track.PlayedMs)))/float64(c.scale.idlePeriod))
	}
	var sum, games float64
	for _, speed := range speeds {
		other := c.Tracks[address.SpeedName(speed)]
		sum += other.GetValue() * float64(other.GetGames())
		games += float64(other.GetGames())
	}
	start := c.scale.Unknown
	if games > 0 && name != practice && name != tsr {
		start.Value = sum / games
	}
	return start
}

func (c *card) strength(name string, at time.Time) *mail.Strength {
	now := c.now(name, at)
	return &mail.Strength{Value: now.Value, Deviation: now.Deviation, Provisional: c.scale.Provisional(now)}
}

func (c *card) describe(name string, at time.Time) *pb.Rating {
	now, track := c.now(name, at), c.Tracks[name]
	return &pb.Rating{
		Value: points(now.Value), Deviation: uint32(points(now.Deviation)), Provisional: c.scale.Provisional(now),
		Games: track.GetGames(), Peak: track.GetPeak(),
	}
}

// play applies the result of the sending table, and returns the change.
func (c *card) play(t *machine.Turn, name, opponent string, strength *mail.Strength, score float64) int32 {
	if c.Fate.Deleted {
		return 0
	}
	before := c.now(name, t.Now.Wall)
	if c.Tracks[name] == nil {
		start := &stored.Track{Value: before.Value, Deviation: before.Deviation, Volatility: before.Volatility}
		c.move(t, name, start, &pb.RatingChange{Cause: pb.RatingCause_RATING_CAUSE_START})
	}
	after := c.scale.After(before, glicko.Result{Opponent: glicko.Rating{Value: strength.Value, Deviation: strength.Deviation}, Score: score})
	track := proto.CloneOf(c.Tracks[name])
	track.Value = max(after.Value, float64(track.Peak-greatestFall), lowest)
	track.Deviation, track.Volatility = after.Deviation, after.Volatility
	track.PlayedMs, track.Games = t.Now.Wall.UnixMilli(), track.Games+1
	return c.move(t, name, track, &pb.RatingChange{Cause: pb.RatingCause_RATING_CAUSE_GAME, Table: t.From.Name, Opponent: opponent})
}

// move is the one way in which a rating changes, so its history is whole.
func (c *card) move(t *machine.Turn, name string, track *stored.Track, why *pb.RatingChange) int32 {
	why.Value, why.TimeMs = points(track.Value), t.Now.Wall.UnixMilli()
	why.Change = why.Value - points(c.Tracks[name].GetValue())
	if t.Now.Wall.Before(c.scale.lapses(track)) {
		track.Peak = max(track.Peak, why.Value)
	}
	track.Changes++
	t.Put(historyRow(name, track.Changes), why)
	t.Emit(&stored.Tracked{Name: name, Track: track})
	return why.Change
}

func historyRow(name string, number uint64) string { return fmt.Sprintf("h/%s/%016x", name, number) }

func (c *card) history(t *machine.Turn, request *pb.GetRatingHistory) (proto.Message, error) {
	var name string
	switch {
	case request.Practice:
		name = practice
	case request.Turbo:
		name = tsr
	default:
		if err := policy.CheckSpeed(request.Speed); err != nil {
			return nil, err
		}
		name = address.SpeedName(request.Speed)
	}
	number := c.Tracks[name].GetChanges()
	if request.Before != 0 {
		number = min(number, request.Before-1)
	}
	page, limit := &pb.RatingHistory{}, int(min(cmp.Or(request.Limit, usualPage), pageLimit))
	for ; number > 0 && len(page.Changes) < limit; number-- {
		change := &pb.RatingChange{}
		t.Get(historyRow(name, number), change)
		page.Changes = append(page.Changes, change)
	}
	if number > 0 {
		page.Next = number + 1
	}
	return page, nil
}
