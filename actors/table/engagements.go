package table

import (
	"maps"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/engagement"
	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/table/internal/stored"
	"example.com/rookery/games"
	pb "example.com/rookery/protos/rookery/v1"
)

// engagements is what the table wants of each player. A live game has none, so
// its moves cost no letters.
func (tb *table) engagements() map[string]*pb.Engagement {
	var of func(games.Seat) *pb.Engagement
	switch {
	case tb.Phase == waiting:
		of = tb.waitingFor
	case tb.Phase == playing && tb.correspondence():
		of = tb.turnFor
	case tb.over() && len(tb.Offers) > 0:
		of = tb.rematchFor
	default:
		return nil
	}
	all := map[string]*pb.Engagement{}
	for seat, s := range tb.players {
		all[s.Player] = of(seat)
	}
	return all
}

// reportEngagements tells each player whose engagement a decision has changed.
func (tb *table) reportEngagements(t *machine.Turn, before map[string]*pb.Engagement) {
	after := tb.engagements()
	if before == nil && after == nil {
		return
	}
	players := slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(after))
	slices.Sort(players)
	for _, player := range slices.Compact(players) {
		if !proto.Equal(before[player], after[player]) {
			engagement.Set(t, player, after[player])
		}
	}
}

func (tb *table) waitingFor(seat games.Seat) *pb.Engagement {
	w := &pb.WaitingTable{Setup: tb.Setup, Quick: tb.quick(), Hosting: tb.Seats[seat].Player == tb.Terms.Host}
	for _, s := range tb.Seats {
		if isOpen(s) {
			w.OpenSeats++
		}
	}
	closes := tb.invitationCloses()
	if tb.quick() {
		closes = time.UnixMilli(tb.ActiveMs).Add(time.Duration(tb.Terms.QuickWaitNs))
	}
	return &pb.Engagement{ExpiresMs: engagement.Expiry(closes), Kind: &pb.Engagement_Waiting{Waiting: w}}
}

func (tb *table) turnFor(seat games.Seat) *pb.Engagement {
	deadline := time.Unix(0, int64(tb.deadline()))
	return &pb.Engagement{ExpiresMs: engagement.Expiry(deadline), Kind: &pb.Engagement_Turn{Turn: &pb.CorrespondenceTurn{
		Yours: tb.onTurn().Player == tb.Seats[seat].Player, DeadlineMs: deadline.UnixMilli(),
		DrawOffered: awaits(tb.standing(drawOffer, seat), seat),
	}}}
}

func (tb *table) rematchFor(seat games.Seat) *pb.Engagement {
	offer := tb.standing(rematchOffer, seat)
	r := &pb.RematchOffer{Offer: offer.GetId(), Setup: tb.Setup, Rated: tb.Terms.Rated, Awaited: awaits(offer, seat)}
	for other, s := range tb.players {
		if other != seat {
			r.Players = append(r.Players, s.Player)
		}
	}
	return &pb.Engagement{ExpiresMs: engagement.Expiry(tb.rematchCloses()), Kind: &pb.Engagement_Rematch{Rematch: r}}
}

// withdrawRematch takes back a rematch that a player has asked for or agreed to.
func (tb *table) withdrawRematch(t *machine.Turn, player string) {
	if seat, seated := tb.firstSeat(player); seated {
		if offer := tb.standing(rematchOffer, seat); offer != nil && !awaits(offer, seat) {
			tb.record(t, &stored.Offered{})
		}
	}
}

// expel ends all that a closed or deleted account has at the table.
func (tb *table) expel(t *machine.Turn, player string) {
	switch seat, seated := tb.firstSeat(player); {
	case !seated:
	case tb.Phase == waiting:
		tb.standUp(t, seat)
	case tb.Phase == playing:
		tb.forfeit(t, player)
	case len(tb.Offers) > 0:
		tb.record(t, &stored.Offered{})
	}
}
