// Package quick is the queue for quick tables: one actor for each variant,
// which hands out tickets for the open seats of tables that have not started.
//
// The queue alone gives seats away and the table alone frees them, so the two
// cannot disagree. Before a table stops waiting it has the queue stop its
// tickets, and so no ticket ever finds its table gone.
package quick

import (
	"maps"
	"slices"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/conduct"
	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/actors/quick/internal/stored"
	"example.com/rookery/actors/table"
	"example.com/rookery/internal/address"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

// gatheringLimit bounds the tables that have tickets out. There is one for each
// setup in demand, and those that are full but have not yet said so.
const gatheringLimit = 512

// Kind describes queues to the host.
func Kind() machine.Kind {
	return machine.Kind{Name: address.QuickKind, Event: &stored.Event{}, Open: func(_ string, snapshot []byte) (machine.Machine, error) {
		q := &queue{&stored.State{}}
		return q, proto.Unmarshal(snapshot, q.State)
	}}
}

type queue struct{ *stored.State }

func (q *queue) Snapshot() proto.Message { return q.State }

func (q *queue) Decide(t *machine.Turn, command proto.Message) (_ proto.Message, err error) {
	who, vouched := command.(*nodev1.Vouched)
	if vouched {
		if command, err = who.Request.UnmarshalNew(); err != nil {
			return nil, err
		}
	}
	switch command := command.(type) {
	case *rookeryv1.QuickTable:
		return q.place(t, command, who)
	case *mail.ReturnTicket:
		t.Emit(&stored.Returned{Table: t.From.Name, Ticket: command.Number})
	case *mail.StopTickets:
		t.Emit(&stored.Stopped{Table: t.From.Name})
		if !command.Started {
			t.Send(t.From, &mail.TicketsStopped{})
		}
	default:
		return nil, machine.ErrUnknown
	}
	return nil, nil
}

func (q *queue) place(t *machine.Turn, request *rookeryv1.QuickTable, who *nodev1.Vouched) (proto.Message, error) {
	if err := conduct.MayEnter(who); err != nil {
		return nil, err
	}
	setup, seats, err := table.QuickSetup(request.Setup)
	if err != nil {
		return nil, err
	}
	blocked := who.GetStanding().GetBlocked()
	name := q.choose(&nodev1.Standing{Player: t.Player(), Blocked: blocked}, setup, seats)
	if name == "" {
		if len(q.Gatherings) >= gatheringLimit {
			return nil, rookeryv1.Code_CODE_BUSY.Errorf("too many quick tables of %s are starting at once", setup.Variant)
		}
		name = t.NewName()
	}
	number := q.LastTicket + 1
	t.Emit(&stored.Issued{Table: name, Setup: setup, Player: t.Player(), Ticket: number, Blocked: blocked})
	t.Send(address.Table(name), &mail.Ticket{Number: number, Player: t.Player(), Setup: setup, Standing: who.GetStanding()})
	return &nodev1.Placement{Table: name, Ticket: number}, nil
}

// choose returns the table at which the player already waits for this game, or
// else the oldest with an open seat and no block in the way, if any.
func (q *queue) choose(who *nodev1.Standing, setup *rookeryv1.Setup, seats int) (open string) {
	for _, g := range q.Gatherings {
		switch {
		case !proto.Equal(g.Setup, setup):
		case g.Tickets[who.Player] != 0:
			return g.Table
		case open == "" && len(g.Tickets) < seats && welcomes(g, who):
			open = g.Table
		}
	}
	return open
}

func welcomes(g *stored.Gathering, who *nodev1.Standing) bool {
	for player := range g.Tickets {
		if conduct.Shuns(who, &nodev1.Standing{Player: player, Blocked: g.Blocks[player].GetPlayers()}) {
			return false
		}
	}
	return true
}

func (q *queue) Apply(event proto.Message, _ machine.Moment) proto.Message {
	switch e := event.(type) {
	case *stored.Issued:
		g := q.gathering(e.Table)
		if g == nil {
			g = &stored.Gathering{Table: e.Table, Setup: e.Setup}
			q.Gatherings = append(q.Gatherings, g)
		}
		if g.Tickets == nil {
			g.Tickets = map[string]uint64{}
		}
		if g.Blocks == nil {
			g.Blocks = map[string]*stored.Blocks{}
		}
		g.Blocks[e.Player] = &stored.Blocks{Players: e.Blocked}
		g.Tickets[e.Player], q.LastTicket = e.Ticket, e.Ticket
	case *stored.Returned:
		// A player who has asked again since has a newer ticket, which stands.
		g := q.gathering(e.Table)
		maps.DeleteFunc(g.GetTickets(), func(_ string, ticket uint64) bool { return ticket == e.Ticket })
		maps.DeleteFunc(g.GetBlocks(), func(player string, _ *stored.Blocks) bool { return g.Tickets[player] == 0 })
	case *stored.Stopped:
		q.Gatherings = slices.DeleteFunc(q.Gatherings, func(g *stored.Gathering) bool { return g.Table == e.Table })
	}
	return nil
}

func (q *queue) gathering(table string) *stored.Gathering {
	for _, g := range q.Gatherings {
		if g.Table == table {
			return g
		}
	}
	return nil
}
