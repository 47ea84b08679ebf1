package table

import (
	"cmp"
	"errors"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/actors/table/internal/stored"
	"example.com/rookery/games"
	"example.com/rookery/games/engine"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// A game in one of the computer's rooms begins with a paid entry, which the
// table holds until the end. A room is reduced when its engine is weaker than
// its label, and then no tokens are won or lost in it.

var rooms = []*pb.RoomTerms{
	{Room: pb.ComputerRoom_COMPUTER_ROOM_SCHOOL, Elo: 1350, Prize: 20},
	{Room: pb.ComputerRoom_COMPUTER_ROOM_CAFE, Elo: 1700, Entry: 50, Prize: 100},
	{Room: pb.ComputerRoom_COMPUTER_ROOM_CLUB, Elo: 2000, Entry: 100, Prize: 200},
	{Room: pb.ComputerRoom_COMPUTER_ROOM_TOURNAMENT, Elo: 2300, Entry: 200, Prize: 400},
	{Room: pb.ComputerRoom_COMPUTER_ROOM_GRANDMASTER, Elo: 2700, Entry: 400, Prize: 800},
	{Room: pb.ComputerRoom_COMPUTER_ROOM_BEAST, Entry: 1000, Prize: 2000},
}

const (
	// freeCancel is how soon a game must be cancelled for its entry to come back.
	freeCancel = 90 * time.Second
	// The practice rating takes full strength for this, and any room's as known
	// to within roomDeviation.
	fullStrength  = 3200
	roomDeviation = 60
)

// Rooms returns the terms of the computer's rooms on a node, given the XP of a win in each.
func Rooms(c Config, engines Engines, xp [6]uint32) *pb.ComputerRooms {
	list := cloned(rooms)
	for i, terms := range list {
		if terms.Xp = xp[i]; engines.tooWeakFor(terms.Elo) {
			list[i] = &pb.RoomTerms{Room: terms.Room, Reduced: true, Elo: engine.MaxElo, Xp: xp[roomOf(stockfishAt(engine.MaxElo))-1]}
		}
	}
	return &pb.ComputerRooms{Rooms: list, ShortestClockMs: uint32(c.filled().RoomClock.Milliseconds())}
}

func stockfishAt(elo uint32) *pb.Computer {
	return &pb.Computer{Level: pb.Level_LEVEL_STOCKFISH, Elo: elo}
}

func strengthOf(elo uint32) uint32 {
	if elo == 0 {
		return fullStrength
	}
	return elo
}

// roomOf is the strongest room that a computer is a match for.
func roomOf(c *pb.Computer) (room pb.ComputerRoom) {
	if c.Level != pb.Level_LEVEL_STOCKFISH {
		return pb.ComputerRoom(c.Level)
	}
	for _, terms := range rooms {
		if strengthOf(terms.Elo) <= strengthOf(c.Elo) {
			room = terms.Room
		}
	}
	return room
}

// quote checks a request to enter a room, settles whether the room is reduced, and prices it.
func (tb *table) quote(packed *anypb.Any, who *nodev1.Standing) (*pb.PlayComputer, *nodev1.Price, error) {
	request := &pb.PlayComputer{}
	err := packed.UnmarshalTo(request)
	switch {
	case err != nil:
		return nil, nil, err
	case tb.Phase != blank:
		return nil, nil, invalid.Errorf("the table %s exists already", tb.name)
	case request.Room < 1 || int(request.Room) > len(rooms):
		return nil, nil, invalid.Errorf("name one of the %d rooms", len(rooms))
	case request.GetSeat() > 1:
		return nil, nil, invalid.Errorf("your seat is 0 for White or 1 for Black, not %d", request.GetSeat())
	}
	if request.Setup, err = MatchSetup(request.Setup, false); err != nil {
		return nil, nil, err
	}
	elo := rooms[request.Room-1].Elo
	request.Reduced = request.Reduced && beyondBuiltIn(elo) || tb.engines.tooWeakFor(elo)
	if !who.GetAccount() || request.Reduced {
		return request, &nodev1.Price{}, nil
	}
	if base := duration(request.Setup.Time.BaseMs); base != 0 && base < tb.config.RoomClock {
		return nil, nil, invalid.Errorf("a room that pays needs a clock of at least %v, or none", tb.config.RoomClock)
	}
	// With nothing to pay there is nothing to warn of.
	entry := int64(rooms[request.Room-1].Entry)
	return request, &nodev1.Price{Tokens: entry, WarnAtCap: entry > 0 && !request.DespiteCap}, nil
}

func (tb *table) enter(t *machine.Turn, entry *mail.Entry) error {
	request, price, err := tb.quote(entry.Request, entry.Standing)
	if err != nil {
		return err
	}
	if t.Tokens != price.Tokens || entry.Bought != 0 {
		// Since the price was asked, a guest has signed up or the table has moved to a node with another engine.
		return stale.Errorf("the entry is %d earned tokens", price.Tokens)
	}
	seats := make([]*stored.Seat, 2)
	seats[request.GetSeat()] = &stored.Seat{Player: t.From.Name, Manner: mannerOf(entry.Standing)}
	elo := rooms[request.Room-1].Elo
	if request.Reduced {
		elo = engine.MaxElo
	}
	seats[1-request.GetSeat()] = &stored.Seat{Computer: stockfishAt(elo)}
	tb.open(t, &stored.Terms{Host: t.From.Name, Shuffle: request.Seat == nil, Room: request.Room, Entry: t.Tokens}, request.Setup, seats)
	tb.start(t, nil)
	seated, err := anypb.New(tb.seated(t.From.Name))
	must(err)
	t.Send(t.From, &mail.Entered{Number: entry.Number, Result: seated})
	return nil
}

func (tb *table) inRoom() bool { return tb.Terms.Room != pb.ComputerRoom_COMPUTER_ROOM_UNSPECIFIED }

func (tb *table) hasStakes() bool { return tb.inRoom() && tb.hasAccount() }

// roomStrength is that of the computer in a room, as it really plays.
func (tb *table) roomStrength() uint32 {
	return strengthOf(cmp.Or(tb.Seats[0].Computer, tb.Seats[1].Computer).GetElo())
}

func (tb *table) reduced() bool { return tb.roomStrength() < strengthOf(rooms[tb.Terms.Room-1].Elo) }

// cancelledInTime reads the stopwatch, which has timed the wait for the player's
// first move, less any outage.
func (tb *table) cancelledInTime() bool {
	return tb.Ended.GetCancelled() == byPlayer && time.Duration(tb.Watch.SpentNs) <= freeCancel
}

func (tb *table) showStakes(at machine.Moment, cancellable bool) *pb.Stakes {
	if !tb.hasStakes() {
		return nil
	}
	stakes := &pb.Stakes{Entry: tb.Terms.Entry, Prize: tb.Terms.Entry, Refunded: tb.cancelledInTime()}
	if tb.Undos == 0 && !tb.reduced() {
		stakes.Prize = int64(rooms[tb.Terms.Room-1].Prize)
	}
	if cancellable {
		spent, _ := tb.read(at)
		stakes.FreeCancelMs = millis(freeCancel - spent)
	}
	return stakes
}

// payOut disposes of the entry of a game that has just ended.
func (tb *table) payOut(t *machine.Turn) {
	if !tb.hasStakes() {
		return
	}
	seat, _ := tb.firstSeat(tb.Terms.Host)
	terms, result, entry := rooms[tb.Terms.Room-1], tb.Ended.Result, tb.Terms.Entry
	credit := &mail.Credit{Earned: entry, Reason: pb.TokenReason_TOKEN_REASON_REFUND}
	outcome := tb.outcome(seat)
	if outcome == win && result.Reason == games.Checkmate.String() && tb.Undos == 0 && !tb.reduced() {
		credit.Reason, credit.RoomWinnings = pb.TokenReason_TOKEN_REASON_WINNINGS, int64(terms.Prize)-entry
	}
	switch {
	case !tb.reduced() && (outcome == loss || result == nil && !tb.cancelledInTime()):
		t.Spend(entry)
	case entry+credit.RoomWinnings > 0:
		t.Pay(playerID(tb.Terms.Host), entry, credit)
	}
}

// ratePractice moves the practice rating, which in a cluster only an account has.
func (tb *table) ratePractice(t *machine.Turn) {
	if !tb.inRoom() || !tb.hasAccount() && !tb.config.OnDevice {
		return
	}
	seat, _ := tb.firstSeat(tb.Terms.Host)
	if tb.Ended.Result != nil && tb.timed() {
		strength := &mail.Strength{Value: float64(tb.roomStrength()), Deviation: roomDeviation}
		t.Send(ratingID(tb.Terms.Host), &mail.RatePractice{Strength: strength, Score: scores[tb.outcome(seat)]})
	}
}

func (tb *table) Holds() int64 { return tb.Escrow }

func (tb *table) Audit(*machine.Turn) error {
	if tb.Escrow != 0 && (tb.Phase != playing || tb.Escrow != tb.Terms.Entry) {
		return errors.New("its escrow is not the entry of a game in play")
	}
	return nil
}

func (tb *table) price(query *nodev1.GetPrice) (proto.Message, error) {
	request, price, err := tb.quote(query.Request, query.Standing)
	if err != nil {
		return nil, err
	}
	return price, tb.mayTakeOn(stockfishAt(rooms[request.Room-1].Elo))
}
