package turbo

import (
	"cmp"
	"time"

	"example.com/rookery/actors/internal/calendar"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	shortestWindow, longestWindow = 200 * time.Millisecond, time.Minute
	// A week of shorter windows would overflow a voter's agreement.
	shortestMarathonWindow = time.Second

	highestEntry = 1_000_000
	// highestFewest bounds the players whom one event regroups or refunds.
	highestFewest = 100
	invalid       = pb.Code_CODE_INVALID
)

func span(ms uint32) time.Duration  { return time.Duration(ms) * time.Millisecond }
func millis(d time.Duration) uint32 { return uint32(max(d, 0).Milliseconds()) }

// complete checks an event's terms, and fills in the defaults.
func (c Config) complete(asked *adminv1.TurboTerms) (*adminv1.TurboTerms, error) {
	duration, longest, window, shortest := 5*time.Minute, 30*time.Minute, c.VoteTimes[0], shortestWindow
	topUp := cmp.Or(span(asked.GetTopUpMs()), c.TopUpTime)
	if asked.GetMarathon() {
		duration, longest, window, shortest, topUp = calendar.Week, calendar.Week, c.VoteTimes[marathon], shortestMarathonWindow, 0
	}
	duration, window = cmp.Or(span(asked.GetDurationMs()), duration), cmp.Or(span(asked.GetWindowMs()), window)
	fewest := cmp.Or(asked.GetFewestPlayers(), c.FewestPlayers)
	switch {
	case duration > longest:
		return nil, invalid.Errorf("such an event lasts up to %v, not %v", longest, duration)
	case window < shortest || window > longestWindow:
		return nil, invalid.Errorf("the time to vote is from %v to %v, not %v", shortest, longestWindow, window)
	case asked.GetEntry() > highestEntry:
		return nil, invalid.Errorf("an entry is up to %d tokens, not %d", highestEntry, asked.GetEntry())
	case fewest < 2 || fewest > highestFewest:
		return nil, invalid.Errorf("the fewest players for two teams are from 2 to %d, not %d", highestFewest, fewest)
	}
	return &adminv1.TurboTerms{
		DurationMs: millis(duration), WindowMs: millis(window), TopUpMs: millis(topUp),
		Entry: asked.GetEntry(), Marathon: asked.GetMarathon(), FewestPlayers: fewest,
	}, nil
}

// lateEntry is how long after the start a player may still join.
func lateEntry(terms *adminv1.TurboTerms, percent uint32) time.Duration {
	if terms.Marathon {
		return span(terms.DurationMs)
	}
	return span(terms.DurationMs) * time.Duration(percent) / 100
}

func kindOf(terms *adminv1.TurboTerms) pb.RoomKind {
	if terms.GetMarathon() {
		return pb.RoomKind_ROOM_KIND_MARATHON
	}
	return pb.RoomKind_ROOM_KIND_EVENT
}

// listing describes an event as the schedule lists it.
func listing(room string, terms *adminv1.TurboTerms, starts time.Time, late time.Duration) *pb.TurboEvent {
	return &pb.TurboEvent{
		Room: room, Kind: kindOf(terms), StartsMs: starts.UnixMilli(), EntriesCloseMs: starts.Add(late).UnixMilli(),
		DurationMs: terms.DurationMs, WindowMs: terms.WindowMs, Entry: terms.Entry,
	}
}
