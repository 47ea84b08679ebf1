package actors_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"

	pb "example.com/rookery/protos/rookery/v1"
)

const (
	clubRoom     = pb.ComputerRoom_COMPUTER_ROOM_CLUB
	scholarsMate = "e2e4 e7e5 f1c4 b8c6 d1h5 g8f6 h5f7"
)

// sit has a player enter a room as White, against a computer whose moves are
// the script's to make.
func (l *lobby) sit(who string, room pb.ComputerRoom, setup *pb.Setup) string {
	l.t.Helper()
	l.HoldJobs = true
	name, err := l.enter(who, &pb.PlayComputer{Room: room, Setup: setup, Seat: new(uint32(0))})
	l.ok(err)
	return name
}

// duel plays both sides, handing in the computer's moves as a search would.
func (l *lobby) duel(name, moves string) {
	l.t.Helper()
	for move := range strings.FieldsSeq(moves) {
		if l.table(name).State.Position.Turn == 0 {
			l.play(name, move)
			continue
		}
		l.search(name, move, 0)
	}
}

// search hands in the computer's move, as the result of a search that took so long.
func (l *lobby) search(name, move string, took time.Duration) {
	l.t.Helper()
	// The message is internal to the table, so it is made by name.
	kind, err := protoregistry.GlobalTypes.FindMessageByName("rookery.stored.table.v1.Thought")
	l.ok(err)
	thought, fields := kind.New(), kind.Descriptor().Fields()
	thought.Set(fields.ByName("action"), protoreflect.ValueOfString(move))
	thought.Set(fields.ByName("spent_ns"), protoreflect.ValueOfInt64(int64(took)))
	if took > 0 {
		l.Advance(took)
	}
	l.Send(actorOf("engine", "script"), actorOf("table", name), thought.Interface())
}

// annHolds is the earned tokens of the player whom these scripts are about.
func (l *lobby) annHolds() int64 { return l.me("ann").Wallet.GetEarned() }

func TestComputerRooms(t *testing.T) {
	cancelAfter := func(d time.Duration) func(*lobby, string) {
		return func(l *lobby, name string) { l.Advance(d); l.at(name, "ann", &pb.CancelGame{}) }
	}
	moves := func(moves string) func(*lobby, string) { return func(l *lobby, name string) { l.duel(name, moves) } }
	for _, c := range []struct {
		name  string
		setup *pb.Setup
		play  func(l *lobby, name string)
		want  string // tokens, XP, saved games and practice games
	}{
		{"checkmate pays", nil, moves(scholarsMate), "600 50 1 1"},
		{"with no clock it is no practice", noClock, moves(scholarsMate), "600 50 1 0"},
		{"a loss pays nothing", nil, moves(foolsMate), "400 7 1 1"},
		{"a draw returns the entry", nil, moves(strings.Repeat("g1f3 g8f6 f3g1 f6g8 ", 2)), "500 20 1 1"},
		{"so does a win on time", nil, func(l *lobby, name string) {
			l.duel(name, "e2e4 e7e5 d2d4")
			l.search(name, "e5d4", 6*time.Minute)
		}, "500 50 1 1"},
		{"and a win after an undo", noClock, func(l *lobby, name string) {
			l.duel(name, "a2a3 a7a6")
			l.at(name, "ann", &pb.Undo{})
			l.refused(pb.Code_CODE_STARTED, l.try("ann", "table", name, &pb.CancelGame{}))
			l.duel(name, scholarsMate)
		}, "500 50 1 0"},
		{"and cancelling within 90 s", nil, cancelAfter(90 * time.Second), "500 0 0 0"},
		{"but not later", nil, cancelAfter(91 * time.Second), "400 0 0 0"},
		{"though an outage does not count", nil, func(l *lobby, name string) {
			l.Outage(5 * time.Minute)
			cancelAfter(time.Second)(l, name)
		}, "500 0 0 0"},
		{"walking away for good pays nothing", noClock, func(l *lobby, _ string) { l.Advance(8 * 24 * time.Hour) }, "400 0 0 0"},
		{"even over an outage", noClock, func(l *lobby, name string) {
			l.duel(name, "f2f3 e7e5")
			l.Outage(8 * 24 * time.Hour)
		}, "400 0 0 0"},
	} {
		inLobby(t, c.name, func(l *lobby) {
			l.signUp("ann")
			name := l.sit("ann", clubRoom, c.setup)
			l.equal("tokens in play", l.annHolds(), 400)
			c.play(l, name)
			me := l.me("ann")
			l.equal("the outcome", fmt.Sprint(l.annHolds(), me.Xp, me.Games, l.ratings("ann").Practice.Games), c.want)
			l.equal("rated and running games", int(l.ratings("ann").RatedGames)+len(me.Running), 0)
		})
	}
	inLobby(t, "a guest pays nothing and wins nothing", func(l *lobby) {
		name := l.sit("guest", pb.ComputerRoom_COMPUTER_ROOM_BEAST, nil)
		l.duel(name, scholarsMate)
		l.equal("XP and tokens", fmt.Sprint(l.me("guest").Xp, l.Audit().Issued), "95 0")
		l.refused(pb.Code_CODE_NOT_OFFERED, l.try("guest", "table", name, &pb.MakeOffer{Kind: pb.OfferKind_OFFER_KIND_REMATCH}))
	})
	inLobby(t, "a refused entry costs nothing", func(l *lobby) {
		l.signUp("ann")
		_, err := l.enter("ann", &pb.PlayComputer{Room: pb.ComputerRoom_COMPUTER_ROOM_BEAST})
		l.refused(pb.Code_CODE_TOO_FEW_TOKENS, err)
		for _, request := range []*pb.PlayComputer{
			{}, {Room: 7}, {Room: clubRoom, Seat: new(uint32(2))}, {Room: clubRoom, Setup: &pb.Setup{Variant: "wild"}},
			{Room: clubRoom, Setup: &pb.Setup{Fen: "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"}},
		} {
			_, err := l.enter("ann", request)
			l.refused(pb.Code_CODE_INVALID, err)
		}
		l.equal("tokens and games", fmt.Sprint(l.annHolds(), l.games()), "500 0")
	})
	inLobby(t, "winnings are capped, with a warning", func(l *lobby) {
		l.signUp("ann")
		for _, room := range []pb.ComputerRoom{5, 5, 6, 6, 6} {
			l.duel(l.sit("ann", room, nil), scholarsMate)
		}
		l.equal("tokens", l.annHolds(), 3500)
		_, err := l.enter("ann", &pb.PlayComputer{Room: clubRoom})
		l.refused(pb.Code_CODE_WINNINGS_CAPPED, err)
		_, err = l.enter("ann", &pb.PlayComputer{Room: clubRoom, DespiteCap: true})
		l.ok(err)
	})
}

func TestCrashInEntryAndPayOut(t *testing.T) {
	crashingLobby(t, func(l *lobby) {
		name := l.sit("ann", clubRoom, nil)
		l.equal("tokens and games", fmt.Sprint(l.annHolds(), l.games()), "400 1")
		l.duel(name, scholarsMate)
		l.equal("tokens, XP and practice games", fmt.Sprint(l.annHolds(), l.me("ann").Xp, l.ratings("ann").Practice.Games), "600 50 1")
	})
}

func TestARoomThatPaysNeedsARealClock(t *testing.T) {
	l := newLobby(t)
	l.HoldJobs = true
	l.signUp("ann")
	enter := func(who string, baseMs uint32) error {
		_, err := l.enter(who, &pb.PlayComputer{Room: clubRoom, Setup: &pb.Setup{Time: &pb.TimeControl{BaseMs: baseMs}}})
		return err
	}
	l.refused(pb.Code_CODE_INVALID, enter("ann", 59_000))
	l.ok(enter("ann", 60_000))
	l.ok(enter("guest", 1000))
	l.equal("ann's tokens", l.annHolds(), 400)
}
