package table

import (
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/depict"
	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/games"
	pb "example.com/rookery/protos/rookery/v1"
)

// Admit lets in anyone who knows the table's id, which is its link.
func (tb *table) Admit(t *machine.Turn) (proto.Message, error) {
	if tb.Phase == blank {
		return nil, tb.missing()
	}
	if seat, seated := tb.firstSeat(t.Player()); seated {
		return tb.private(seat), nil
	}
	return nil, nil
}

func (tb *table) private(seat games.Seat) *pb.Private {
	return &pb.Private{Premove: tb.Seats[seat].Premove, Muted: tb.Seats[seat].Muted}
}

func (tb *table) View(at machine.Moment) proto.Message {
	view := &pb.Table{
		Id: tb.name, Setup: tb.Setup, Speed: SpeedOf(tb.Setup.Time), Host: tb.Terms.Host, Public: tb.Public,
		Rated: tb.Terms.Rated, Room: tb.Terms.Room, Fixture: tb.Terms.Fixture,
		Seats: tb.showSeats(), Board: depict.Board(tb.game), Plies: tb.plies(), State: tb.showState(at),
	}
	if tb.Code.GetGranted() {
		view.Code = tb.Code.Code
	}
	return view
}

// holders shows who has each seat.
func (tb *table) holders() []*pb.Seat {
	seats := make([]*pb.Seat, len(tb.Seats))
	for i, s := range tb.Seats {
		seats[i] = &pb.Seat{Player: s.Player, Computer: s.Computer, Engine: s.Engine, Rating: showRating(s)}
	}
	return seats
}

func (tb *table) showSeats() []*pb.Seat {
	seats := tb.holders()
	for i, s := range tb.Seats {
		seats[i].Away, seats[i].StandIn = s.AwaySinceNs != 0, s.StandIn
	}
	return seats
}

func (tb *table) showState(at machine.Moment) *pb.TableState {
	state := &pb.TableState{
		Phase: tb.Phase, Ply: uint32(tb.game.Len()), Position: depict.Position(tb.game, tb.Phase == playing),
		Clock: tb.showClock(at), Offers: tb.Offers, Result: tb.Ended.GetResult(), Cancelled: tb.Ended.GetCancelled(),
		Cancellable: tb.Phase == playing && tb.mayCancel() == nil,
	}
	state.Stakes = tb.showStakes(at, state.Cancellable)
	if tb.Rematch.GetReady() {
		state.Rematch = tb.Rematch.Table
	}
	return state
}

func (tb *table) showClock(at machine.Moment) *pb.Clock {
	clock, control := &pb.Clock{Paused: tb.paused()}, tb.Setup.Time
	if full := control.BaseMs + millis(time.Duration(control.Days)*day); full != 0 {
		clock.LeftMs = []uint32{full, full}
		if tb.Ended.GetResult().GetReason() == timeout {
			clock.LeftMs[tb.game.Turn()] = 0
		}
	}
	for i, s := range tb.Seats {
		if s.Allowance != nil {
			clock.LeftMs[i] = millis(time.Duration(s.Allowance.LeftNs))
		}
		if tb.family.safeMoves != 0 {
			clock.Timeouts = append(clock.Timeouts, s.Timeouts)
		}
		if due := tb.overdue(games.Seat(i)); due != 0 {
			if clock.ReturnMs == nil {
				clock.ReturnMs = make([]uint32, len(tb.Seats))
			}
			clock.ReturnMs[i] = millis(due - at.Shard)
		}
	}
	limit, limited := tb.limit()
	if !limited {
		return clock
	}
	spent, credited := tb.read(at)
	clock.RestoredMs = millis(credited + time.Duration(tb.Watch.OutageNs))
	if clock.Running = tb.Phase == playing && clock.LeftMs != nil && !tb.opening(); clock.Running {
		clock.LeftMs[tb.game.Turn()] = millis(limit - spent)
	} else {
		clock.MoveMs = millis(limit - spent)
	}
	return clock
}
