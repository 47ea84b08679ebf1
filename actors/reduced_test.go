package actors_test

import (
	"fmt"
	"testing"

	"example.com/rookery/internal/address"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	cafe        = pb.ComputerRoom_COMPUTER_ROOM_CAFE
	grandmaster = pb.ComputerRoom_COMPUTER_ROOM_GRANDMASTER
	beast       = pb.ComputerRoom_COMPUTER_ROOM_BEAST
)

// loseStockfish moves the lobby to a node that has none.
func (l *lobby) loseStockfish() { l.Replace(lobbyKinds(nil)...) }

// rooms lists each room's strength, entry, prize and XP, with a ! if it is reduced.
func (l *lobby) rooms() (list []string) {
	for _, r := range l.Must("ann", address.Rules(0), &pb.ListComputerRooms{}).(*pb.ComputerRooms).Rooms {
		list = append(list, fmt.Sprintf("%d/%d/%d/%d%s", r.Elo, r.Entry, r.Prize, r.Xp, map[bool]string{true: "!"}[r.Reduced]))
	}
	return list
}

// engineMoves has the node's own engine answer 1. e4.
func (l *lobby) engineMoves(name string) {
	l.HoldJobs = false
	l.play(name, "e2e4")
	l.HoldJobs = true
}

func TestRoomsThatTheEngineIsTooWeakFor(t *testing.T) {
	inLobby(t, "say so before entry", func(l *lobby) {
		l.equal("the rooms", l.rooms(), "[1350/0/20/20 1700/50/100/35 2000/100/200/50 2300/200/400/65 2700/400/800/80 0/1000/2000/95]")
		l.loseStockfish()
		l.equal("with no Stockfish", l.rooms(), "[1350/0/20/20 1700/50/100/35 1700/0/0/35! 1700/0/0/35! 1700/0/0/35! 1700/0/0/35!]")
	})
	inLobby(t, "charge and pay nothing, and count as the Café", func(l *lobby) {
		l.loseStockfish()
		for who, room := range map[string]pb.ComputerRoom{"ann": beast, "bob": cafe} {
			l.signUp(who)
			name := l.sit(who, room, nil)
			l.equal("the strength shown", l.table(name).Seats[1].Computer.Elo, 1700)
			l.duel(name, scholarsMate)
		}
		l.equal("tokens and XP", fmt.Sprint(l.annHolds(), l.me("ann").Xp), "500 35")
		l.equal("the practice rating", l.ratings("ann").Practice.Value, l.ratings("bob").Practice.Value)
	})
	inLobby(t, "stay as they were shown, on a node that has Stockfish", func(l *lobby) {
		l.signUp("ann")
		l.HoldJobs = true
		name, err := l.enter("ann", &pb.PlayComputer{Room: beast, Reduced: true, Seat: new(uint32(0))})
		l.ok(err)
		l.duel(name, scholarsMate)
		l.equal("tokens and XP", fmt.Sprint(l.annHolds(), l.me("ann").Xp), "500 35")

		_, err = l.enter("ann", &pb.PlayComputer{Room: cafe, Reduced: true})
		l.ok(err)
		l.equal("tokens in a room that is never reduced", l.annHolds(), 450)
	})
	for cause, lose := range map[string]func(*lobby){
		"Stockfish fails":                     func(*lobby) {},
		"the table moves to a node with none": (*lobby).loseStockfish,
	} {
		inLobby(t, "return the entry if "+cause, func(l *lobby) {
			l.signUp("ann")
			name := l.sit("ann", grandmaster, nil)
			l.equal("tokens and prize", fmt.Sprint(l.annHolds(), l.table(name).State.Stakes.Prize), "100 800")
			lose(l)
			l.engineMoves(name)
			shown := l.table(name)
			l.equal("engine, strength and prize", fmt.Sprint(shown.Seats[1].Engine, " ", shown.Seats[1].Computer.Elo, shown.State.Stakes.Prize), "Rookery 1700 400")
			l.at(name, "ann", &pb.Resign{})
			l.equal("tokens after a loss", l.annHolds(), 500)
		})
	}
}
