package table

import (
	"maps"
	"slices"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/actors/table/internal/stored"
	"example.com/rookery/games"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/address"
	"example.com/rookery/internal/policy"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// open makes the table, on this node's settings.
func (tb *table) open(t *machine.Turn, terms *stored.Terms, setup *pb.Setup, seats []*stored.Seat) {
	terms.FirstMoveNs, terms.AbsenceNs = int64(tb.config.FirstMove), int64(tb.config.Absence)
	terms.DrawOffers = tb.config.DrawOffers
	terms.GraceNs, terms.OutageCreditNs = int64(tb.config.Grace), int64(tb.config.OutageCredit)
	t.Emit(&stored.Opened{Terms: terms, Setup: setup, Seats: seats})
}

func openSeats(v games.Variant) []*stored.Seat {
	seats := make([]*stored.Seat, v.Seats())
	for i := range seats {
		seats[i] = &stored.Seat{}
	}
	return seats
}

func (tb *table) create(t *machine.Turn, request *pb.CreateTable, who *nodev1.Vouched) (proto.Message, error) {
	if tb.Phase != blank {
		return nil, invalid.Errorf("the table %s exists already", tb.name)
	}
	setup, v, err := readSetup(request.Setup)
	if err != nil {
		return nil, err
	}
	sitters, seats := request.Seats, openSeats(v)
	if len(sitters) == 0 {
		sitters = []*pb.Sitter{{Me: true}}
	}
	if len(sitters) > len(seats) || !slices.ContainsFunc(sitters, (*pb.Sitter).GetMe) {
		return nil, invalid.Errorf("%v has %d seats, and at least one must be yours", v, len(seats))
	}
	for i, sitter := range sitters {
		switch {
		case sitter.Me && sitter.Computer != nil:
			return nil, invalid.Errorf("seat %d cannot be both yours and the computer's", i)
		case sitter.Me:
			seats[i].Player, seats[i].Manner = t.Player(), mannerOf(who.GetStanding())
		case sitter.Computer != nil:
			if seats[i].Computer, err = readComputer(sitter.Computer, v); err != nil {
				return nil, err
			}
			if err := tb.mayTakeOn(seats[i].Computer); err != nil {
				return nil, err
			}
		}
	}
	if request.Code || slices.ContainsFunc(seats, isOpen) {
		if err := mayHost(who, len(seats)); err != nil {
			return nil, err
		}
	} else if who.GetStanding().GetBot() {
		return nil, policy.ErrBot
	}
	tb.open(t, &stored.Terms{Host: t.Player(), Coded: request.Code, Online: request.Code, Shuffle: request.Shuffle}, setup, seats)
	if request.Code {
		tb.claimCode(t)
	}
	tb.startIfFull(t)
	return tb.seated(t.Player()), nil
}

// openFull makes a table for players whom another actor has chosen.
func (tb *table) openFull(t *machine.Turn, letter *mail.OpenTable) error {
	setup, v, err := readSetup(letter.Setup)
	if err != nil {
		return err
	}
	var seats []*stored.Seat
	var standings []*nodev1.Standing
	for _, s := range letter.Seats {
		var standing *nodev1.Standing
		if at := slices.IndexFunc(letter.Standings, func(st *nodev1.Standing) bool { return st.Player == s.Player }); at >= 0 {
			standing = letter.Standings[at]
		}
		seats = append(seats, &stored.Seat{Player: s.Player, Computer: s.Computer, Manner: mannerOf(standing)})
		standings = append(standings, standing)
	}
	if tb.Phase != blank || len(seats) != v.Seats() || slices.ContainsFunc(seats, isOpen) {
		return invalid.Errorf("a table of %v opens once, with its %d seats filled", v, v.Seats())
	}
	if letter.Rated {
		if _, err := MatchSetup(setup, true, standings...); err != nil {
			return err
		}
	}
	tb.open(t, &stored.Terms{Online: letter.Online, Listed: letter.Public, Rated: letter.Rated, Shuffle: letter.Shuffle, Fixture: letter.Fixture}, setup, seats)
	tb.start(t, nil)
	if !tb.inTournament() {
		t.Send(t.From, &mail.TableOpened{})
	}
	return nil
}

// claimCode draws a code and asks for it. If it is taken the letter comes back.
func (tb *table) claimCode(t *machine.Turn) {
	t.Emit(&stored.Coded{Code: address.DrawCode(t.Rand())})
	t.Send(tb.codeID(), &mail.ClaimCode{})
}

func (tb *table) codeID() actor.ID { return address.Code(tb.Code.Code) }

func (tb *table) join(t *machine.Turn, request *pb.JoinTable, who *nodev1.Vouched) (proto.Message, error) {
	if own, seated := tb.firstSeat(t.Player()); seated {
		if request.Seat != nil {
			tb.changeSeat(t, own, *request.Seat)
		}
		return tb.seated(t.Player()), nil
	}
	at := slices.IndexFunc(tb.Seats, isOpen)
	switch {
	case tb.over():
		return nil, tb.require(waiting)
	case at < 0:
		return nil, pb.Code_CODE_FULL.Errorf("every seat is taken, but you may watch")
	case tb.quick():
		return nil, pb.Code_CODE_FORBIDDEN.Errorf("the seats of a quick table are given out by QuickTable")
	case request.Seat == nil:
	case *request.Seat >= uint32(len(tb.Seats)):
		return nil, invalid.Errorf("%s has no seat %d", tb.Setup.Variant, *request.Seat)
	case !isOpen(tb.Seats[*request.Seat]):
		return nil, pb.Code_CODE_FULL.Errorf("seat %d is taken, but seat %d is open", *request.Seat, at)
	default:
		at = int(*request.Seat)
	}
	if err := tb.maySit(who); err != nil {
		return nil, err
	}
	seats := cloned(tb.Seats)
	seats[at].Player, seats[at].Manner = t.Player(), mannerOf(who.GetStanding())
	t.Emit(&stored.Arranged{Seats: seats})
	tb.startIfFull(t)
	return tb.seated(t.Player()), nil
}

// changeSeat moves a player to an open seat, at a table whose seats are chosen.
func (tb *table) changeSeat(t *machine.Turn, from games.Seat, to uint32) {
	if tb.Phase == waiting && tb.Terms.Coded && to < uint32(len(tb.Seats)) && isOpen(tb.Seats[to]) {
		seats := cloned(tb.Seats)
		seats[from], seats[to] = seats[to], seats[from]
		t.Emit(&stored.Arranged{Seats: seats})
	}
}

func (tb *table) leave(t *machine.Turn) error {
	seat, err := tb.caller(t, nil)
	if err == nil {
		err = tb.require(waiting)
	}
	if err == nil {
		tb.standUp(t, seat)
	}
	return err
}

// standUp leaves a waiting table, which does not outlast its host.
func (tb *table) standUp(t *machine.Turn, seat games.Seat) {
	if tb.Seats[seat].Player == tb.Terms.Host {
		tb.cancel(t, byPlayer)
	} else {
		tb.vacate(t, seat)
	}
}

func (tb *table) vacate(t *machine.Turn, seat games.Seat) {
	if tb.quick() {
		t.Send(tb.queueID(), &mail.ReturnTicket{Number: tb.Seats[seat].Ticket})
	}
	seats := cloned(tb.Seats)
	seats[seat] = &stored.Seat{}
	t.Emit(&stored.Arranged{Seats: seats})
}

func (tb *table) requireHost(t *machine.Turn) error {
	if t.Player() != tb.Terms.Host {
		return pb.Code_CODE_FORBIDDEN.Errorf("only the table's host may do that")
	}
	return tb.require(waiting)
}

func (tb *table) arrange(t *machine.Turn, request *pb.ArrangeTable) (err error) {
	if err := tb.requireHost(t); err != nil {
		return err
	}
	change, v := &stored.Arranged{Seats: cloned(tb.Seats)}, tb.game.Variant()
	if request.Setup != nil {
		if change.Setup, v, err = readSetup(request.Setup); err != nil {
			return err
		}
		if v.Seats() != len(tb.Seats) {
			return invalid.Errorf("%v has %d seats, and this table %d", v, v.Seats(), len(tb.Seats))
		}
	}
	for _, i := range slices.Sorted(maps.Keys(request.Computers)) {
		if i >= uint32(len(tb.Seats)) || tb.Seats[i].Player != "" {
			return invalid.Errorf("seat %d is not a spare seat", i)
		}
		change.Seats[i] = &stored.Seat{}
		if computer := request.Computers[i]; computer.GetLevel() != pb.Level_LEVEL_UNSPECIFIED {
			change.Seats[i].Computer = computer
		}
	}
	for _, s := range change.Seats {
		if s.Computer != nil {
			if s.Computer, err = readComputer(s.Computer, v); err != nil {
				return err
			}
		}
	}
	t.Emit(change)
	tb.startIfFull(t)
	return nil
}

func (tb *table) startByHost(t *machine.Turn, request *pb.StartTable) (err error) {
	if err := tb.requireHost(t); err != nil {
		return err
	}
	var fill *pb.Computer
	if request.Fill != nil {
		if fill, err = readComputer(request.Fill, tb.game.Variant()); err != nil {
			return err
		}
	} else if at := slices.IndexFunc(tb.Seats, isOpen); at >= 0 {
		return invalid.Errorf("seat %d is open: wait for a player, or have the computer fill it", at)
	}
	tb.start(t, fill)
	return nil
}

func (tb *table) startIfFull(t *machine.Turn) {
	if !tb.Terms.Coded && !slices.ContainsFunc(tb.Seats, isOpen) {
		tb.start(t, nil)
	}
}

// start begins the game, with a computer in each seat that is still open.
func (tb *table) start(t *machine.Turn, fill *pb.Computer) {
	started := &stored.Started{Seats: cloned(tb.Seats), Public: tb.Terms.Listed && tb.headcount() > 1}
	for _, s := range started.Seats {
		if isOpen(s) {
			s.Computer = fill
		}
		if s.Computer != nil {
			s.Engine = tb.engines.name(s.Computer)
		}
		if s.Manner != nil {
			s.Manner.Blocked = tb.atTable(s.Manner.Blocked)
		}
		if tb.correspondence() {
			s.AwaySinceNs = 0
		} else if s.AwaySinceNs != 0 {
			s.AwaySinceNs = int64(t.Now.Shard)
		}
		if base := tb.Setup.Time.BaseMs; base != 0 {
			s.Allowance = &stored.Allowance{LeftNs: int64(duration(base)), QuotaNs: int64(tb.config.LagQuota)}
		}
	}
	if base := tb.Terms.Fixture.GetBlackBaseMs(); base != 0 {
		started.Seats[1].Allowance.LeftNs = int64(duration(base))
	}
	if seats := started.Seats; tb.Terms.Shuffle {
		t.Rand().Shuffle(len(seats), func(i, j int) { seats[i], seats[j] = seats[j], seats[i] })
	}
	if tb.Setup.Variant == games.Chess960.String() && tb.Setup.Fen == "" {
		var err error
		started.Fen, err = games.Chess960FEN(t.Rand().IntN(960))
		must(err)
	}
	if tb.quick() && !tb.Closing {
		t.Send(tb.queueID(), &mail.StopTickets{Started: true})
	}
	t.Emit(started)
	tb.list(t)
	tb.reportStart(t)
	tb.askStrengths(t)
}
