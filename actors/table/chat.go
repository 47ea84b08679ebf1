package table

import (
	"slices"
	"time"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/table/internal/stored"
	"example.com/rookery/games"
	pb "example.com/rookery/protos/rookery/v1"
)

// A player may say chatBurst things at once, and one more each chatInterval.
const (
	chatBurst    = 3
	chatInterval = 5 * time.Second
)

// speaker is caller for chat, which waits until the seats are dealt.
func (tb *table) speaker(t *machine.Turn, named *uint32) (games.Seat, error) {
	seat, err := tb.caller(t, named)
	if err == nil && tb.StartedMs == 0 {
		err = tb.require(playing)
	}
	return seat, err
}

func (tb *table) say(t *machine.Turn, request *pb.Say) error {
	seat, err := tb.speaker(t, request.Seat)
	if err != nil {
		return err
	}
	known := pb.Phrase_name[int32(request.Phrase)] != "" && pb.Reaction_name[int32(request.Reaction)] != ""
	if !known || (request.Phrase == 0) == (request.Reaction == 0) {
		return invalid.Errorf("say either one of the phrases or one of the reactions")
	}
	first, _ := tb.firstSeat(t.Player())
	owed := max(time.UnixMilli(tb.Seats[first].QuietAtMs).Sub(t.Now.Wall), 0) + chatInterval
	if owed > chatBurst*chatInterval {
		// Not RATE_LIMITED, which would have a client say it later, out of place.
		return pb.Code_CODE_LIMIT_REACHED.Errorf("wait %v before saying more", (owed - chatBurst*chatInterval).Round(time.Second/10))
	}
	tb.record(t, &stored.Spoke{Seat: uint32(first), QuietAtMs: t.Now.Wall.Add(owed).UnixMilli()})
	for _, listener := range tb.players {
		if tb.hears(listener, uint32(seat)) {
			t.Tell(listener.Player, &pb.Said{Seat: uint32(seat), Phrase: request.Phrase, Reaction: request.Reaction})
		}
	}
	return nil
}

func (tb *table) mute(t *machine.Turn, request *pb.Mute) error {
	if _, err := tb.speaker(t, nil); err != nil {
		return err
	}
	muted := slices.Compact(slices.Sorted(slices.Values(request.Seats)))
	if len(muted) > 0 && slices.Max(muted) >= uint32(len(tb.Seats)) {
		return invalid.Errorf("%s has no seat %d", tb.Setup.Variant, slices.Max(muted))
	}
	seat, _ := tb.firstSeat(t.Player())
	tb.record(t, &stored.Muted{Seat: uint32(seat), Muted: muted})
	t.Tell(t.Player(), tb.private(seat))
	return nil
}
