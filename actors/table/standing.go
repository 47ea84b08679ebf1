package table

import (
	"slices"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/conduct"
	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/table/internal/stored"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// mannerOf is nil for a player of whom nothing is known: a guest who blocks nobody.
func mannerOf(standing *nodev1.Standing) *stored.Manner {
	if standing == nil {
		return nil
	}
	return &stored.Manner{Account: standing.Account, ChatOff: !standing.QuickChat, Blocked: standing.Blocked}
}

// standingOf is as much of a standing as a seat has kept.
func standingOf(s *stored.Seat) *nodev1.Standing {
	return &nodev1.Standing{Player: s.Player, Account: s.Manner.GetAccount(), QuickChat: !s.Manner.GetChatOff(), Blocked: s.Manner.GetBlocked()}
}

// atTable keeps those of some players who have a seat.
func (tb *table) atTable(players []string) []string {
	return slices.DeleteFunc(slices.Clone(players), func(player string) bool {
		_, seated := tb.firstSeat(player)
		return !seated
	})
}

// mayHost refuses a table for others to join to one who may not make it.
func mayHost(who *nodev1.Vouched, seats int) error {
	if standing := who.GetStanding(); standing != nil && seats == 4 && standing.Tier < pb.Tier_TIER_MAX {
		return pb.Code_CODE_MEMBERSHIP_NEEDED.Errorf("making a table for four needs Max; joining one, or a quick table, is free")
	}
	return conduct.MayMeet(who)
}

var errShunned = pb.Code_CODE_FORBIDDEN.Errorf("you cannot play at this table")

// maySit refuses one who may not play the people at the table.
func (tb *table) maySit(who *nodev1.Vouched) error {
	for _, s := range tb.players {
		if conduct.Shuns(standingOf(s), who.GetStanding()) {
			return errShunned
		}
	}
	return conduct.MayMeet(who)
}

// mind follows a change in a player's settings or blocks.
func (tb *table) mind(t *machine.Turn, standing *nodev1.Standing) {
	if tb.Phase == blank && t.Caller == nil {
		// The table has expired, and this letter would have it stored again for ever.
		t.Emit(&stored.Expired{})
	}
	seat, seated := tb.firstSeat(standing.GetPlayer())
	if !seated {
		return
	}
	manner := mannerOf(standing)
	manner.Account = tb.Seats[seat].Manner.GetAccount() // A game keeps the stakes that it began with.
	if tb.Phase != waiting {
		manner.Blocked = tb.atTable(manner.Blocked)
	}
	if !proto.Equal(manner, tb.Seats[seat].Manner) {
		tb.record(t, &stored.Minded{Seat: uint32(seat), Manner: manner})
	}
	if tb.over() && len(tb.Offers) > 0 && len(manner.Blocked) > 0 {
		tb.record(t, &stored.Offered{})
	}
}

// mindOffer is how a finished table hears of changes while no letter brings
// them. Once letters do, the standing in a request could be older than theirs.
func (tb *table) mindOffer(t *machine.Turn, who *nodev1.Vouched) {
	if t.Version() < conduct.MailVersion {
		tb.mind(t, who.GetStanding())
	}
}

// hears reports whether a listener takes chat from a seat.
func (tb *table) hears(listener *stored.Seat, seat uint32) bool {
	return !listener.Manner.GetChatOff() && !slices.Contains(listener.Muted, seat) &&
		!slices.Contains(listener.Manner.GetBlocked(), tb.Seats[seat].Player)
}

func (tb *table) hasAccount() bool {
	return slices.ContainsFunc(tb.Seats, func(s *stored.Seat) bool { return s.Manner.GetAccount() })
}
