package table

import (
	"hash/crc32"
	"strconv"

	"example.com/rookery/actors/eventfeed"
	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/actors/table/internal/stored"
	"example.com/rookery/games"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/address"
	pb "example.com/rookery/protos/rookery/v1"
)

// The table's own reasons for a result.
const (
	resignation = "resignation"
	timeout     = "timeout"
	abandoned   = "abandoned"
	agreement   = "agreement"
	noShow      = "no-show"
)

// The reasons for having none.
const (
	byPlayer    = "player"
	noFirstMove = "no-first-move"
	expired     = "expired"
)

func (tb *table) resign(t *machine.Turn, named *uint32) error {
	seat, err := tb.actor(t, named)
	switch {
	case err != nil:
	case tb.family.teamsForfeit:
		tb.propose(t, pb.OfferKind_OFFER_KIND_FORFEIT, seat)
	default:
		tb.concede(t, seat)
	}
	return err
}

// concede is a resignation. Between people, one that comes before both sides have
// moved must not pass for a game that was played.
func (tb *table) concede(t *machine.Turn, seat games.Seat) {
	switch {
	case !tb.opening() || tb.headcount() == 1:
		tb.lose(t, seat, resignation)
	case tb.inTournament():
		tb.end(t, &stored.Ended{Result: noShowBy(seat), Leaver: tb.Seats[seat].Player})
	default:
		tb.cancel(t, byPlayer)
	}
}

// lose ends the game for a seat's side, or where each plays for points puts the
// seat out.
func (tb *table) lose(t *machine.Turn, seat games.Seat, reason string) {
	v := tb.game.Variant()
	if v.HasPoints() {
		proxy := pb.Proxy_PROXY_UNSPECIFIED
		if reason == timeout {
			proxy = pb.Proxy_PROXY_TIMEOUT
		}
		tb.playFor(t, seat, games.Resign(seat), proxy)
		return
	}
	result := &pb.Result{Reason: reason}
	for other := range games.Seat(v.Seats()) {
		if !v.Allied(seat, other) {
			result.Winners = append(result.Winners, uint32(other))
		}
	}
	tb.finish(t, result)
}

func (tb *table) draw(t *machine.Turn, reason string) { tb.finish(t, &pb.Result{Reason: reason}) }

var (
	errCancelFixture  = notOffered.Errorf("a tournament game cannot be cancelled; resign instead")
	errCancelVariant  = notOffered.Errorf("only a game of chess can be cancelled; resign instead")
	errCancelComputer = pb.Code_CODE_STARTED.Errorf("a game against the computer cannot be cancelled after your first move")
	errCancelLate     = pb.Code_CODE_STARTED.Errorf("a game cannot be cancelled once a side has made its second move")
)

func (tb *table) cancelGame(t *machine.Turn) error {
	_, err := tb.actor(t, nil)
	if err == nil {
		err = tb.mayCancel()
	}
	if err == nil {
		tb.cancel(t, byPlayer)
	}
	return err
}

// mayCancel is asked for every update, so its refusals are made beforehand.
func (tb *table) mayCancel() error {
	plies := tb.game.Len()
	switch {
	case tb.inTournament():
		return errCancelFixture
	case !tb.family.chess:
		return errCancelVariant
	case tb.hasComputer() && (plies > 1 || plies == 1 && tb.onTurn().Computer != nil || tb.Undos > 0):
		return errCancelComputer
	case plies > 2:
		return errCancelLate
	}
	return nil
}

func (tb *table) finish(t *machine.Turn, result *pb.Result) {
	ended := &stored.Ended{Result: result}
	if !tb.hasAccount() {
		ended.ExpiresMs = t.Now.Wall.Add(tb.config.Keep).UnixMilli()
	}
	if tb.family.chess && result.Reason == abandoned {
		ended.Leaver = tb.Seats[1-result.Winners[0]].Player
	}
	tb.end(t, ended)
}

// noShow ends a game of chess that a seat never started.
func (tb *table) noShow(t *machine.Turn, seat games.Seat) {
	ended := tb.cancellation(t, noFirstMove)
	if tb.inTournament() && !tb.deserted(t.Now.Shard) {
		ended = &stored.Ended{Result: noShowBy(seat)}
	}
	if !tb.correspondence() {
		ended.Leaver = tb.Seats[seat].Player
	}
	tb.end(t, ended)
}

func noShowBy(seat games.Seat) *pb.Result {
	return &pb.Result{Reason: noShow, Winners: []uint32{uint32(1 - seat)}}
}

func (tb *table) cancel(t *machine.Turn, why string) { tb.end(t, tb.cancellation(t, why)) }

func (tb *table) cancellation(t *machine.Turn, why string) *stored.Ended {
	return &stored.Ended{Cancelled: why, ExpiresMs: t.Now.Wall.Add(tb.config.KeepCancelled).UnixMilli()}
}

// end is the one way out of a game, and so where all who must know are told.
func (tb *table) end(t *machine.Turn, ended *stored.Ended) {
	tb.record(t, ended)
	tb.dropPremoves(t)
	if tb.Code != nil {
		t.Send(tb.codeID(), &mail.ReleaseCode{})
	}
	tb.list(t)
	tb.payOut(t)
	tb.ratePractice(t)
	tb.rate(t)
	tb.reportEnd(t)
	tb.reportResult(t)
	if tb.Phase == finished && !tb.config.OnDevice {
		eventfeed.Game(t, tb.played())
	}
}

// list tells the listings how a public table stands.
func (tb *table) list(t *machine.Turn) {
	if !tb.Public {
		return
	}
	listing := &pb.Listing{
		Table: tb.name, Setup: tb.Setup, Speed: SpeedOf(tb.Setup.Time), Seats: tb.holders(),
		StartedMs: tb.StartedMs, EndedMs: tb.EndedMs, Result: tb.Ended.GetResult(), Plies: uint32(tb.game.Len()),
	}
	shard := crc32.ChecksumIEEE([]byte(tb.name)) % address.ListingShards
	t.Send(actor.ID{Kind: address.ListingKind, Name: strconv.Itoa(int(shard))},
		&mail.ListTable{Listing: listing, ExpiresMs: tb.Ended.GetExpiresMs(), Cancelled: tb.Phase == cancelled})
}
