// Package table is the actor that holds one game and its seats, in any variant.
// The rules of play are package games'; this has what goes on around them: who
// sits where, clocks, offers, absence, the computer's moves, and what is at stake.
//
// The methods that take a *machine.Turn decide, and change the table only by
// emitting events, which apply.go carries out.
package table

import (
	"fmt"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/actors/table/internal/stored"
	"example.com/rookery/games"
	"example.com/rookery/internal/address"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	blank     = pb.Phase_PHASE_UNSPECIFIED
	waiting   = pb.Phase_PHASE_WAITING
	playing   = pb.Phase_PHASE_PLAYING
	finished  = pb.Phase_PHASE_FINISHED
	cancelled = pb.Phase_PHASE_CANCELLED

	invalid    = pb.Code_CODE_INVALID
	notOffered = pb.Code_CODE_NOT_OFFERED
	notSeated  = pb.Code_CODE_NOT_SEATED
	stale      = pb.Code_CODE_STALE
)

// Kind describes tables to the host.
func Kind(config Config, engines Engines) machine.Kind {
	shared := &node{config: config.filled(), engines: engines}
	return machine.Kind{Name: address.TableKind, Event: &stored.Event{}, Open: func(name string, snapshot []byte) (machine.Machine, error) {
		tb := &table{node: shared, name: name, State: &stored.State{}}
		if err := proto.Unmarshal(snapshot, tb.State); err != nil || tb.Phase == blank {
			return tb, err
		}
		return tb, tb.setUp()
	}}
}

// node is what all of a node's tables share.
type node struct {
	config  Config
	engines Engines

	builtInQueue, stockfishQueue queue
}

type table struct {
	*node
	*stored.State
	name string

	// These two follow from the setup and the log.
	game   *games.Game
	family *family
	// last is the update of a game's last ply, kept until its result is applied.
	last *pb.Moved
}

// setUp builds the game from the setup and the log.
func (tb *table) setUp() (err error) {
	if tb.game, err = newGame(tb.Setup); err != nil {
		return err
	}
	tb.family = familyOf(tb.game.Variant())
	for i, ply := range tb.plies() {
		action, err := games.ParseAction(ply.Action)
		if err == nil {
			err = tb.game.Apply(action)
		}
		if err != nil {
			return fmt.Errorf("ply %d: %w", i, err)
		}
	}
	return nil
}

func (tb *table) plies() []*pb.Ply {
	var log stored.Log
	must(proto.Unmarshal(tb.Log, &log))
	return log.Plies
}

func (tb *table) Snapshot() proto.Message { return tb.State }

func (tb *table) Dead() bool { return tb.State.Dead }

func (tb *table) over() bool { return tb.Phase == finished || tb.Phase == cancelled }

func (tb *table) Decide(t *machine.Turn, command proto.Message) (proto.Message, error) {
	before := tb.engagements()
	reply, err := tb.decide(t, command)
	tb.reportEngagements(t, before)
	return reply, err
}

func (tb *table) decide(t *machine.Turn, command proto.Message) (reply proto.Message, err error) {
	who, vouched := command.(*nodev1.Vouched)
	if vouched {
		if command, err = who.Request.UnmarshalNew(); err != nil {
			return nil, err
		}
	}
	switch command := command.(type) {
	case *pb.CreateTable:
		return tb.create(t, command, who)
	case *nodev1.GetPrice:
		return tb.price(command)
	case *mail.Entry:
		return nil, tb.enter(t, command)
	case *nodev1.ConfirmInPlay:
		return nil, tb.require(playing)
	case *nodev1.Standing:
		tb.mind(t, command)
		return nil, nil
	case *nodev1.Placement:
		return tb.arrive(t, command)
	case *mail.Ticket:
		return nil, tb.takeTicket(t, command)
	case *mail.OpenTable:
		return nil, tb.openFull(t, command)
	}
	if tb.Phase == blank {
		return nil, tb.missing()
	}
	if _, ok := command.(*pb.ExportGame); ok {
		return tb.export(t)
	}
	if t.Caller == nil {
		return nil, tb.hear(t, command)
	}
	if reply, err = tb.serve(t, command, who); err == nil {
		tb.noteLife(t)
	}
	return reply, err
}

// serve decides a player's request. The gateway vouches for those that could
// bring people together.
func (tb *table) serve(t *machine.Turn, request proto.Message, who *nodev1.Vouched) (proto.Message, error) {
	switch request := request.(type) {
	case *pb.Move:
		return nil, tb.move(t, request)
	case *pb.Premove:
		return nil, tb.premove(t, request)
	case *pb.Resign:
		return nil, tb.resign(t, request.Seat)
	case *pb.CancelGame:
		return nil, tb.cancelGame(t)
	case *pb.Undo:
		return nil, tb.undo(t)
	case *pb.MakeOffer:
		return nil, tb.makeOffer(t, request, who)
	case *pb.AnswerOffer:
		return nil, tb.answerOffer(t, request, who)
	case *pb.Say:
		return nil, tb.say(t, request)
	case *pb.Mute:
		return nil, tb.mute(t, request)
	case *pb.GetPgn:
		return tb.pgn()
	case *pb.GetGame:
		return tb.gameSoFar()
	case *pb.JoinTable:
		return tb.join(t, request, who)
	case *pb.LeaveTable:
		return nil, tb.leave(t)
	case *pb.ArrangeTable:
		return nil, tb.arrange(t, request)
	case *pb.StartTable:
		return nil, tb.startByHost(t, request)
	}
	return nil, machine.ErrUnknown
}

// hear decides a letter, a gateway's own request, or the outcome of a search.
func (tb *table) hear(t *machine.Turn, news proto.Message) error {
	switch news := news.(type) {
	case *stored.Thought:
		return tb.playThought(t, news)
	case *mail.CodeGranted:
		if !tb.over() {
			t.Emit(&stored.Coded{Code: t.From.Name, Granted: true})
		}
	case *mail.CallTime:
		tb.answerTime(t)
	case *mail.ForfeitGame:
		tb.forfeit(t, news.Player)
	case *mail.EntrantGone:
		tb.expel(t, t.From.Name)
	case *mail.PlayerBusy:
		tb.withdrawRematch(t, t.From.Name)
	case *mail.TicketsStopped:
		tb.stopWaiting(t)
	case *mail.TableOpened:
		tb.record(t, &stored.Rematched{Table: t.From.Name, Ready: true})
	case *mail.Strength:
		seat, _ := tb.firstSeat(t.From.Name)
		tb.record(t, &stored.Gauged{Seat: uint32(seat), Strength: news})
		tb.rate(t)
	case *mail.GameRated:
		seat, _ := tb.firstSeat(t.From.Name)
		tb.record(t, &stored.Rated{Seat: uint32(seat), Change: news.Change})
		return tb.resendRated(t)
	case *nodev1.ResendGame:
		return tb.resend(t)
	case *mail.PracticeRated:
		seat, _ := tb.firstSeat(t.From.Name)
		tb.record(t, &stored.Gauged{Seat: uint32(seat), Strength: news.Before})
		tb.record(t, &stored.Rated{Seat: uint32(seat), Change: news.Change})
	case *nodev1.Bounce:
		if !news.Letter.MessageIs(&mail.ClaimCode{}) {
			return fmt.Errorf("%s refused a %s: %s", t.From, news.Letter.MessageName(), news.Error.GetMessage())
		}
		if !tb.over() {
			tb.claimCode(t)
		}
	default:
		return machine.ErrUnknown
	}
	return nil
}

// record emits an event that may come after the end, when a table is to stay
// one record.
func (tb *table) record(t *machine.Turn, event proto.Message) {
	t.Emit(event)
	if tb.over() {
		t.Compact()
	}
}

func (tb *table) missing() error {
	return pb.Code_CODE_NOT_FOUND.Errorf("there is no table %q", tb.name)
}

// require refuses a request that belongs to another phase.
func (tb *table) require(phase pb.Phase) error {
	switch tb.Phase {
	case phase:
		return nil
	case waiting:
		return pb.Code_CODE_NOT_STARTED.Errorf("the game has not begun")
	case playing:
		return pb.Code_CODE_STARTED.Errorf("the game is in play")
	case cancelled:
		return pb.Code_CODE_FINISHED.Errorf("the table was cancelled")
	}
	return pb.Code_CODE_FINISHED.Errorf("the game is over")
}

// must is for what can fail only if the stored events are not a game, which
// has to stop the table.
func must(err error) {
	if err != nil {
		panic(err)
	}
}
