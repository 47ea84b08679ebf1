package table

import (
	"cmp"
	"slices"
	"time"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/actors/table/internal/stored"
	"example.com/rookery/games"
	"example.com/rookery/internal/address"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// Draws, team forfeits and rematches are all offers: a seat makes one, and it
// is carried when each player whom it concerns has agreed.

const (
	drawOffer    = pb.OfferKind_OFFER_KIND_DRAW
	rematchOffer = pb.OfferKind_OFFER_KIND_REMATCH
	forfeitOffer = pb.OfferKind_OFFER_KIND_FORFEIT

	// The computer agrees to a draw only after so many moves, and with material
	// that differs by no more pawns than this.
	computerDrawMoves  = 40
	computerDrawMargin = 1
)

func (tb *table) makeOffer(t *machine.Turn, request *pb.MakeOffer, who *nodev1.Vouched) error {
	var seat games.Seat
	var err error
	switch request.Kind {
	case drawOffer:
		if seat, err = tb.actor(t, request.Seat); err == nil {
			err = tb.checkDraw(seat)
		}
	case rematchOffer:
		if seat, err = tb.caller(t, request.Seat); err == nil {
			err = tb.checkRematch(t, who)
		}
	default:
		err = invalid.Errorf("an offer is of a draw or a rematch; to forfeit, send Resign")
	}
	if err == nil && tb.Rematch == nil {
		tb.mindOffer(t, who)
		tb.propose(t, request.Kind, seat)
	}
	return err
}

func (tb *table) checkDraw(seat games.Seat) error {
	switch {
	case !tb.family.draws:
		return notOffered.Errorf("%s has no draws by agreement", tb.Setup.Variant)
	case tb.opening() && !tb.hasComputer():
		return pb.Code_CODE_TOO_SOON.Errorf("a draw can be offered once both sides have moved")
	case tb.standing(drawOffer, seat) == nil && tb.Seats[seat].DrawOffers >= cmp.Or(tb.Terms.DrawOffers, tb.config.DrawOffers):
		return pb.Code_CODE_LIMIT_REACHED.Errorf("you have offered %d draws, which is all that a game allows", tb.Seats[seat].DrawOffers)
	case !tb.family.computerVotes || !tb.hasComputer():
		return nil
	}
	lead := tb.game.Material(seat) - tb.game.Material(1-seat)
	if tb.game.Round() <= computerDrawMoves || max(lead, -lead) > computerDrawMargin || tb.Seats[1-seat].SeesMate {
		return pb.Code_CODE_DECLINED.Errorf("the computer plays on")
	}
	return nil
}

func (tb *table) checkRematch(t *machine.Turn, who *nodev1.Vouched) error {
	if err := tb.require(finished); err != nil || tb.Rematch != nil {
		return err
	}
	if !t.Now.Wall.Before(tb.rematchCloses()) {
		return pb.Code_CODE_FINISHED.Errorf("the game ended over %v ago; make a new table", tb.config.Rematch)
	}
	if tb.inTournament() {
		return notOffered.Errorf("a tournament game has no rematch")
	}
	if tb.inRoom() {
		return notOffered.Errorf("a room has no rematch; enter it again")
	}
	if slices.ContainsFunc(tb.Seats, func(s *stored.Seat) bool { return len(s.Manner.GetBlocked()) > 0 }) {
		return errShunned
	}
	if tb.headcount() > 1 {
		return tb.maySit(who)
	}
	return nil
}

func (tb *table) rematchCloses() time.Time { return time.UnixMilli(tb.EndedMs).Add(tb.config.Rematch) }

// concerns reports whether an offer by one seat needs the consent of another.
func (tb *table) concerns(kind pb.OfferKind, by, other games.Seat) bool {
	switch {
	case tb.Seats[other].Player == "":
		return false
	case kind == rematchOffer:
		return true
	}
	return !tb.isOut(other) && (kind == drawOffer || tb.game.Variant().Allied(by, other))
}

// standing returns the offer of a kind that concerns a seat, or nil.
func (tb *table) standing(kind pb.OfferKind, seat games.Seat) *pb.Offer {
	for _, o := range tb.Offers {
		if o.Kind == kind && tb.concerns(kind, games.Seat(o.Seat), seat) {
			return o
		}
	}
	return nil
}

func awaits(offer *pb.Offer, seat games.Seat) bool {
	return slices.Contains(offer.GetAwaited(), uint32(seat))
}

// propose makes an offer, or agrees to the same one if it stands.
func (tb *table) propose(t *machine.Turn, kind pb.OfferKind, seat games.Seat) {
	offer := tb.standing(kind, seat)
	if offer == nil {
		offer = &pb.Offer{Id: tb.LastOffer + 1, Kind: kind, Seat: uint32(seat)}
		for other := range games.Seat(len(tb.Seats)) {
			if tb.concerns(kind, seat, other) {
				offer.Awaited = append(offer.Awaited, uint32(other))
			}
		}
	}
	tb.agree(t, offer)
}

func (tb *table) answerOffer(t *machine.Turn, request *pb.AnswerOffer, who *nodev1.Vouched) error {
	if _, err := tb.caller(t, nil); err != nil {
		return err
	}
	at := slices.IndexFunc(tb.Offers, func(o *pb.Offer) bool { return o.Id == request.Offer })
	if at < 0 {
		return stale.Errorf("offer %d does not stand", request.Offer)
	}
	offer := tb.Offers[at]
	if offer.Kind == rematchOffer && request.Accept {
		if err := tb.checkRematch(t, who); err != nil {
			return err
		}
	}
	for i, s := range tb.Seats {
		switch {
		case s.Player != t.Player() || !tb.concerns(offer.Kind, games.Seat(offer.Seat), games.Seat(i)):
			continue
		case request.Accept:
			tb.mindOffer(t, who)
			tb.agree(t, offer)
		default:
			tb.record(t, &stored.Offered{Offers: tb.offersBut(offer)})
		}
		return nil
	}
	return pb.Code_CODE_FORBIDDEN.Errorf("offer %d is not yours to answer", request.Offer)
}

func (tb *table) offersBut(offer *pb.Offer) []*pb.Offer {
	return slices.DeleteFunc(slices.Clone(tb.Offers), func(o *pb.Offer) bool { return o.Id == offer.Id })
}

// agree gives an offer the consent of all the caller's seats.
func (tb *table) agree(t *machine.Turn, offer *pb.Offer) {
	awaited := slices.DeleteFunc(slices.Clone(offer.Awaited), func(s uint32) bool { return tb.Seats[s].Player == t.Player() })
	switch {
	case len(awaited) > 0:
		rest := &pb.Offer{Id: offer.Id, Kind: offer.Kind, Seat: offer.Seat, Awaited: awaited}
		tb.record(t, &stored.Offered{Offers: append(tb.offersBut(offer), rest)})
	case offer.Kind == drawOffer:
		tb.draw(t, agreement)
	case offer.Kind == forfeitOffer:
		tb.lose(t, games.Seat(offer.Seat), resignation)
	default:
		tb.openRematch(t)
	}
}

// lapsing lists the offers that a seat turns down by playing on.
func (tb *table) lapsing(seat games.Seat) (ids []uint32) {
	for _, o := range tb.Offers {
		if awaits(o, seat) {
			ids = append(ids, o.Id)
		}
	}
	return ids
}

func (tb *table) openRematch(t *machine.Turn) {
	seats := tb.holders()
	if tb.family.swaps {
		slices.Reverse(seats)
	}
	name := t.NewName()
	if tb.config.OnDevice {
		name = DevicePrefix + name
	}
	tb.record(t, &stored.Rematched{Table: name})
	order := &mail.OpenTable{Setup: tb.Setup, Seats: seats, Public: tb.Public, Online: tb.Terms.Online, Rated: tb.Terms.Rated}
	for _, s := range tb.players {
		order.Standings = append(order.Standings, standingOf(s))
	}
	t.Send(address.Table(name), order)
}
