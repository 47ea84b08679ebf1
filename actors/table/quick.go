package table

import (
	"slices"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/actors/table/internal/stored"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/address"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

func (tb *table) quick() bool { return tb.Terms.Queue != "" }

func (tb *table) queueID() actor.ID {
	return address.Quick(tb.Terms.Queue)
}

// takeTicket seats a player whom the queue has sent. See package quick.
func (tb *table) takeTicket(t *machine.Turn, ticket *mail.Ticket) error {
	if tb.Phase == blank {
		setup, v, err := readSetup(ticket.Setup)
		if err != nil {
			return err
		}
		wait := tb.config.QuickFill
		if v.Seats() == 2 {
			wait = tb.config.QuickWait
		}
		terms := &stored.Terms{Queue: t.From.Name, QuickWaitNs: int64(wait), Shuffle: true, Online: true, Listed: true}
		tb.open(t, terms, setup, openSeats(v))
	}
	if tb.Phase != waiting {
		// The player asked twice, and already has a seat.
		return nil
	}
	seats := cloned(tb.Seats)
	at := slices.IndexFunc(seats, isOpen)
	if own, seated := tb.firstSeat(ticket.Player); seated {
		at = int(own)
	}
	seats[at] = &stored.Seat{Player: ticket.Player, Ticket: ticket.Number, Manner: mannerOf(ticket.Standing)}
	t.Emit(&stored.Arranged{Seats: seats, Ticket: ticket.Number})
	tb.startIfFull(t)
	return nil
}

// arrive tells a player their seat, once their ticket has come.
func (tb *table) arrive(t *machine.Turn, placement *nodev1.Placement) (proto.Message, error) {
	if tb.Phase == blank || tb.Phase == waiting && tb.LastTicket < placement.Ticket {
		return nil, pb.Code_CODE_BUSY.Errorf("your seat at the quick table is not ready yet")
	}
	return tb.seated(t.Player()), nil
}

// closeDoors begins the end of a quick table's wait.
func (tb *table) closeDoors(t *machine.Turn) {
	t.Emit(&stored.Closing{})
	t.Send(tb.queueID(), &mail.StopTickets{})
}

// stopWaiting ends it, now that nobody else can come.
func (tb *table) stopWaiting(t *machine.Turn) {
	switch {
	case tb.Phase != waiting:
	case len(tb.Seats) > 2 && tb.headcount() > 0:
		tb.start(t, &pb.Computer{Level: pb.Level_LEVEL_TRICKY})
	default:
		tb.cancel(t, expired)
	}
}
