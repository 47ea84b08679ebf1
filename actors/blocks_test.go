package actors_test

import (
	"testing"
	"time"

	"example.com/rookery/actors/internal/hosttest"
	"example.com/rookery/internal/address"
	pb "example.com/rookery/protos/rookery/v1"
)

// These tests give a block to the player's actor alone, as if its gateway died at the commit.

var offerRematch = &pb.MakeOffer{Kind: pb.OfferKind_OFFER_KIND_REMATCH}

func (l *lobby) block(who, other string) { l.Must(who, address.Player(who), &pb.Block{Player: other}) }

// hears reports whether one player's chat reaches another at a table.
func (l *lobby) hears(table, listener, speaker string) bool {
	l.t.Helper()
	watcher, err := l.Watch(listener, address.Table(table))
	l.ok(err)
	l.at(table, speaker, &pb.Say{Phrase: pb.Phrase_PHRASE_HELLO})
	return len(hosttest.All[*pb.Said](watcher.Notices)) > 0
}

func TestABlockNeedsNoGateway(t *testing.T) {
	inLobby(t, "a seek", func(l *lobby) {
		l.signUp("ann", "bob")
		l.ok(l.seek("ann", casualBlitz))
		l.block("ann", "bob")
		l.ok(l.seek("bob", casualBlitz))
		l.Advance(time.Minute)
		l.equal("games", l.games(), 0)
	})
	inLobby(t, "a game in play", func(l *lobby) {
		game := l.pair("ann", "bob", casualBlitz)
		l.block("ann", "bob")
		l.equal("heard", l.hears(game, "ann", "bob"), false)
		l.Must("ann", address.Player("ann"), &pb.Unblock{Player: "bob"})
		l.equal("heard once unblocked", l.hears(game, "ann", "bob"), true)
	})
	inLobby(t, "a table that waits", func(l *lobby) {
		l.signUp("ann")
		l.at("link", "ann", &pb.CreateTable{})
		l.block("ann", "bob")
		l.refused(pb.Code_CODE_FORBIDDEN, l.try("bob", "table", "link", &pb.JoinTable{}))
	})
}

func TestABlockAfterTheGame(t *testing.T) {
	inLobby(t, "stops chat and rematches", func(l *lobby) {
		game := l.pair("ann", "bob", casualBlitz)
		l.play(game, foolsMate)
		l.at(game, "bob", offerRematch)
		l.block("ann", "bob")
		l.equal("offers", len(l.table(game).State.Offers), 0)
		l.equal("heard", l.hears(game, "ann", "bob"), false)
		l.refused(pb.Code_CODE_FORBIDDEN, l.try("bob", "table", game, offerRematch))
	})
	inLobby(t, "that was cancelled", func(l *lobby) {
		game := l.pair("ann", "bob", casualBlitz)
		l.at(game, "ann", &pb.CancelGame{})
		l.block("bob", "ann")
		l.equal("heard", l.hears(game, "bob", "ann"), false)
	})
	inLobby(t, "does not bring back a table that has expired", func(l *lobby) {
		l.play(l.pair("ann", "bob", casualBlitz), foolsMate)
		l.Advance(100 * 24 * time.Hour)
		l.equal("tables before", l.games(), 0)
		l.block("ann", "bob")
		l.equal("tables after", l.games(), 0)
	})
}

// Each request here was vouched for just before another tab's block, and arrives just after it.
func TestABlockOutlastsAnOlderRequest(t *testing.T) {
	inLobby(t, "a seek", func(l *lobby) {
		l.signUp("ann", "bob")
		older := l.vouch("ann", casualBlitz)
		l.block("ann", "bob")
		l.Must("ann", address.Seeker("ann"), older)
		l.ok(l.seek("bob", casualBlitz))
		l.Advance(time.Minute)
		l.equal("games", l.games(), 0)
	})
	inLobby(t, "a seat", func(l *lobby) {
		l.at("link", "bob", &pb.CreateTable{})
		older := l.vouch("ann", &pb.JoinTable{})
		l.block("ann", "bob")
		l.Must("ann", address.Table("link"), older)
		l.equal("heard", l.hears("link", "ann", "bob"), false)
	})
	inLobby(t, "a rematch", func(l *lobby) {
		game := l.pair("ann", "bob", casualBlitz)
		l.play(game, foolsMate)
		older := l.vouch("ann", offerRematch)
		l.block("ann", "bob")
		_, err := l.Ask("ann", address.Table(game), older)
		l.refused(pb.Code_CODE_FORBIDDEN, err)
	})
}

func TestABlockIsAnsweredOnceItHasArrived(t *testing.T) {
	l := newLobby(t)
	l.HoldMail = true
	delivery := l.Must("ann", address.Player("ann"), &pb.Block{Player: "bob"})
	_, err := l.Ask("ann", address.Player("ann"), delivery)
	l.refused(pb.Code_CODE_BUSY, err)
	l.HoldMail = false
	l.Must("ann", address.Player("ann"), delivery)
}

func TestBlocksDuringAnUpgrade(t *testing.T) {
	inLobby(t, "no letter is sent, and the gateway's copy does the work", func(l *lobby) {
		l.Version = 1
		game := l.pair("ann", "bob", casualBlitz)
		l.block("ann", "bob")
		l.equal("heard with no gateway", l.hears(game, "ann", "bob"), true)
		l.change("bob", &pb.Block{Player: "ann"})
		l.equal("heard with one", l.hears(game, "bob", "ann"), false)
	})
}
