package table

import (
	"slices"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/table/internal/stored"
	"example.com/rookery/games"
	pb "example.com/rookery/protos/rookery/v1"
)

func isOpen(s *stored.Seat) bool { return s.Player == "" && s.Computer == nil }

// automatic reports whether the computer makes a seat's moves just now.
func automatic(s *stored.Seat) bool { return s.Computer != nil || s.StandIn }

func (tb *table) onTurn() *stored.Seat { return tb.Seats[tb.game.Turn()] }

func (tb *table) isOut(s games.Seat) bool { return slices.Contains(tb.game.Out(), s) }

// firstSeat returns a player's first seat, if they have one.
func (tb *table) firstSeat(player string) (games.Seat, bool) {
	at := slices.IndexFunc(tb.Seats, func(s *stored.Seat) bool { return s.Player == player })
	return games.Seat(at), at >= 0 && player != ""
}

// players yields each player's first seat.
func (tb *table) players(yield func(games.Seat, *stored.Seat) bool) {
	for i, s := range tb.Seats {
		if first, ok := tb.firstSeat(s.Player); ok && int(first) == i && !yield(first, s) {
			return
		}
	}
}

// headcount counts the players, however many seats each holds.
func (tb *table) headcount() (n int) {
	for range tb.players {
		n++
	}
	return n
}

// online reports whether the table is more than one player's game, solo or on a
// shared device.
func (tb *table) online() bool { return tb.Terms.Online || tb.headcount() > 1 }

func (tb *table) hasComputer() bool {
	return slices.ContainsFunc(tb.Seats, func(s *stored.Seat) bool { return s.Computer != nil })
}

// caller returns the seat for which a request is made: the one that it names,
// or the caller's that is on turn, or their first live one, or their first.
func (tb *table) caller(t *machine.Turn, named *uint32) (games.Seat, error) {
	first, seated := tb.firstSeat(t.Player())
	switch {
	case !seated:
		return 0, notSeated.Errorf("you have no seat at this table")
	case named != nil && (*named >= uint32(len(tb.Seats)) || tb.Seats[*named].Player != t.Player()):
		return 0, notSeated.Errorf("seat %d is not yours", *named)
	case named != nil:
		return games.Seat(*named), nil
	case tb.onTurn().Player == t.Player():
		return tb.game.Turn(), nil
	}
	for i, s := range tb.Seats {
		if s.Player == t.Player() && !tb.isOut(games.Seat(i)) {
			return games.Seat(i), nil
		}
	}
	return first, nil
}

// actor is caller for a request that only a live seat of a game in play can make.
func (tb *table) actor(t *machine.Turn, named *uint32) (games.Seat, error) {
	seat, err := tb.caller(t, named)
	if err == nil {
		err = tb.require(playing)
	}
	if err == nil && tb.isOut(seat) {
		err = notSeated.Errorf("%s is out of the game", tb.game.Variant().SeatName(seat))
	}
	return seat, err
}

func (tb *table) seated(player string) *pb.Seated {
	reply := &pb.Seated{Table: tb.name}
	for i, s := range tb.Seats {
		if s.Player == player {
			reply.Seats = append(reply.Seats, uint32(i))
		}
	}
	return reply
}

// cloned copies messages, to be changed and put in an event.
func cloned[M proto.Message](list []M) []M {
	copies := make([]M, len(list))
	for i, m := range list {
		copies[i] = proto.CloneOf(m)
	}
	return copies
}
