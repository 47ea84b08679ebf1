package table

import (
	"fmt"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/depict"
	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/table/internal/stored"
	"example.com/rookery/games"
	pb "example.com/rookery/protos/rookery/v1"
)

func (tb *table) Apply(event proto.Message, at machine.Moment) proto.Message {
	if tb.Phase == waiting || tb.Phase == playing {
		tb.mark(at)
	}
	last := tb.last
	tb.last = nil
	switch e := event.(type) {
	case *stored.Played:
		return tb.applyPlayed(e, at)
	case *stored.Ended:
		return tb.applyEnded(e, last, at)
	case *stored.Opened, *stored.Arranged, *stored.Started, *stored.Undone:
		tb.rearrange(event, at)
		return tb.View(at)
	case *stored.Coded:
		if tb.Code = e; !e.Granted {
			return nil
		}
		return tb.View(at)
	}
	if public := tb.adjust(event, at); !public {
		return nil
	}
	return &pb.TableChanged{Seats: tb.showSeats(), State: tb.showState(at)}
}

// rearrange applies the events that may change anything, the board included.
func (tb *table) rearrange(event proto.Message, at machine.Moment) {
	tb.ActiveMs = at.Wall.UnixMilli()
	switch e := event.(type) {
	case *stored.Opened:
		tb.Phase, tb.Terms, tb.Setup, tb.Seats, tb.Watch = waiting, e.Terms, e.Setup, e.Seats, &stored.Watch{}
		tb.Escrow, tb.OpenedNs = e.Terms.Entry, int64(at.Shard)
	case *stored.Arranged:
		if tb.headcount() == 0 {
			// A quick table's wait counts from its first player.
			tb.restartWatch(at)
		}
		if e.Setup != nil {
			tb.Setup = e.Setup
		}
		tb.Seats, tb.LastTicket = e.Seats, max(tb.LastTicket, e.Ticket)
	case *stored.Started:
		tb.Phase, tb.Seats, tb.Public, tb.StartedMs = playing, e.Seats, e.Public, at.Wall.UnixMilli()
		if e.Fen != "" {
			tb.Setup.Fen = e.Fen
		}
		tb.restartWatch(at)
	case *stored.Undone:
		kept := tb.plies()[:e.Plies]
		tb.Log, tb.Undos = nil, tb.Undos+1
		tb.log(kept...)
	}
	must(tb.setUp())
}

// adjust applies the events that leave the board alone, and reports whether
// watchers are to know.
func (tb *table) adjust(event proto.Message, at machine.Moment) (public bool) {
	switch e := event.(type) {
	case *stored.Attended:
		for _, s := range tb.Seats {
			if s.Player == e.Player {
				s.AwaySinceNs, s.StandIn, s.Stranded = e.AwaySinceNs, e.StandIn, e.Stranded
			}
		}
		return true
	case *stored.Held:
		tb.Watch.Held = e.Held
		tb.Watch.SpentNs, tb.Watch.CreditedNs = tb.Watch.SpentNs-e.RefundNs, tb.Watch.CreditedNs+e.RefundNs
		return !e.Held
	case *stored.Recovered:
		tb.Watch.OutageNs += e.OutageNs
		tb.Watch.SpentNs -= e.RefundNs
		for _, s := range tb.Seats {
			// Whoever was away may have been trying to come back.
			if s.AwaySinceNs != 0 {
				s.AwaySinceNs = min(s.AwaySinceNs+int64(tb.briefOutage()), int64(at.Shard))
			}
		}
		return true
	case *stored.Offered:
		tb.Offers = e.Offers
		for _, o := range e.Offers {
			if o.Id > tb.LastOffer && o.Kind == drawOffer {
				tb.Seats[o.Seat].DrawOffers++
			}
			tb.LastOffer = max(tb.LastOffer, o.Id)
		}
		return true
	case *stored.EngineChanged:
		seat := tb.Seats[e.Seat]
		if seat.Engine = e.Engine; e.ReducedTo != 0 {
			seat.Computer = &pb.Computer{Level: seat.Computer.Level, Elo: e.ReducedTo}
		}
		return true
	case *stored.Rematched:
		tb.Rematch, tb.Offers = e, nil
		return e.Ready
	case *stored.Gauged:
		tb.Seats[e.Seat].Strength = e.Strength
		return true
	case *stored.Rated:
		tb.Seats[e.Seat].RatingChange = new(e.Change)
		return true
	case *stored.Minded:
		tb.Seats[e.Seat].Manner = e.Manner
	case *stored.Closing:
		tb.Closing = true
	case *stored.Premoved:
		tb.Seats[e.Seat].Premove = e.Action
	case *stored.Muted:
		tb.Seats[e.Seat].Muted = e.Muted
	case *stored.Spoke:
		tb.Seats[e.Seat].QuietAtMs = e.QuietAtMs
	case *stored.Expired:
		tb.State.Dead = true
	default:
		panic(fmt.Sprintf("a table cannot apply a %T", event))
	}
	return false
}

func (tb *table) applyPlayed(e *stored.Played, at machine.Moment) proto.Message {
	action, err := games.ParseAction(e.Ply.Action)
	must(err)
	turn, before := tb.game.Turn(), tb.game.Pieces()
	must(tb.game.Apply(action))
	tb.log(e.Ply)
	if e.Allowance != nil && len(tb.ClocksMs) == tb.game.Len()-1 {
		tb.ClocksMs = append(tb.ClocksMs, millis(time.Duration(e.Allowance.LeftNs)))
	}

	s := tb.Seats[e.Ply.Seat]
	s.Allowance, s.SeesMate = e.Allowance, e.SeesMate
	if e.TransitNs != nil {
		tb.TransitNs = *e.TransitNs
	}
	if e.Ply.Proxy == pb.Proxy_PROXY_TIMEOUT {
		s.Timeouts++
	}
	if action.Type() == games.MoveAction || tb.game.Turn() != turn {
		tb.restartWatch(at)
	}
	tb.Offers = slices.DeleteFunc(tb.Offers, func(o *pb.Offer) bool { return slices.Contains(e.Lapsed, o.Id) })
	tb.ActiveMs = at.Wall.UnixMilli()

	moved := &pb.Moved{Ply: e.Ply, Changes: depict.Changes(before, tb.game)}
	if tb.game.Over() || tb.game.Len() >= actionLimit {
		// Watchers get the last ply and the result as one.
		tb.last = moved
		return nil
	}
	moved.State = tb.showState(at)
	return moved
}

// log appends plies, since encoded messages that are joined read as one.
func (tb *table) log(plies ...*pb.Ply) {
	var err error
	tb.Log, err = proto.MarshalOptions{}.MarshalAppend(tb.Log, &stored.Log{Plies: plies})
	must(err)
}

func (tb *table) applyEnded(e *stored.Ended, last *pb.Moved, at machine.Moment) proto.Message {
	if a := tb.onTurn().Allowance; a != nil && !tb.opening() {
		a.LeftNs = int64(max(time.Duration(a.LeftNs-tb.Watch.SpentNs), 0))
	}
	tb.Phase, tb.Ended, tb.EndedMs, tb.Offers = finished, e, at.Wall.UnixMilli(), nil
	tb.Escrow = 0
	if e.Result == nil {
		tb.Phase = cancelled
	}
	if last != nil {
		last.State = tb.showState(at)
		return last
	}
	return &pb.TableChanged{Seats: tb.showSeats(), State: tb.showState(at)}
}
