package device

import (
	"fmt"
	"math/rand/v2"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"

	"example.com/rookery/actors/table"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/address"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

var errNeedsServer = pb.Code_CODE_NOT_OFFERED.Errorf("this needs a server")

// route takes a request to the actors that decide it, as a gateway does.
func (d *Device) route(request proto.Message) (proto.Message, error) {
	me := d.owner.Player
	switch r := request.(type) {
	case *pb.Watch:
		return nil, d.watch(r.Stream)
	case *pb.Replay:
		return d.ask(address.Rules(0), r)
	case *pb.ListComputerRooms:
		return d.listRooms(r)
	case *pb.PlayComputer:
		return d.playComputer(r)
	case *pb.CreateTable:
		return d.createTable(r)
	case *pb.GetPgn:
		return d.tablePgn(r)
	case *pb.PracticeTurbo:
		return d.ask(address.Room(newName()), r)
	case *pb.Vote:
		return nil, d.vote(r)
	case *pb.JoinRoom:
		return d.askVouched(address.Room(r.Room), r)
	case *pb.TopUp:
		return d.enter(address.Room(r.Room), r)
	case *pb.NextPuzzle:
		return d.nextPuzzle(r)
	case *pb.PlayPuzzle:
		return d.playPuzzle(r)
	case *pb.GetPuzzleProgress:
		return d.ask(address.Player(me), r)
	case *pb.GetRatings:
		return d.ask(address.Rating(me), r)
	case *pb.ListSavedGames:
		return d.listSavedGames()
	case *pb.GetSavedGame:
		return d.savedGame(r.Id)
	case *pb.GetGame:
		return d.game(r.Id)
	case *pb.ExportData:
		return d.export()
	case *pb.ReadPgn:
		return d.ask(address.PgnReader(0), r)
	case *pb.StartReview:
		return d.startReview(r)
	case *pb.ListReviews, *pb.GetReview:
		return d.ask(address.Review(me), r)
	case *pb.Evaluate:
		return d.evaluator.evaluate(r)
	case interface{ GetRoom() string }:
		return d.ask(address.Room(r.GetRoom()), request)
	case interface{ GetTable() string }:
		return d.ask(address.Table(r.GetTable()), request)
	}
	return nil, errNeedsServer
}

// newName has the prefix by which a client knows that it is the device's.
func newName() string { return fmt.Sprintf("%s%016x", table.DevicePrefix, rand.Uint64()) }

// watch sends a stream's snapshot. Every update is sent, watched or not.
func (d *Device) watch(stream string) error {
	id, err := actor.ParseID(stream)
	if err != nil {
		return pb.Code_CODE_INVALID.Errorf("%v", err)
	}
	_, err = d.actors.call(id, &nodev1.Call{Caller: d.caller(), Body: &nodev1.Call_CatchUp{CatchUp: &nodev1.CatchUp{}}})
	return err
}

// caller has no request number, since nothing is ever resent to a device.
func (d *Device) caller() *nodev1.Caller { return &nodev1.Caller{Player: d.owner.Player} }

func (d *Device) ask(to actor.ID, command proto.Message) (proto.Message, error) {
	answer, err := d.actors.call(to, &nodev1.Call{Caller: d.caller(), Body: &nodev1.Call_Command{Command: pack(command)}})
	if err != nil || answer.Result == nil {
		return nil, err
	}
	return answer.Result.UnmarshalNew()
}

// standing is always a guest's, even if the owner is an account. So nothing here
// charges or pays a token.
func (d *Device) standing() *nodev1.Standing { return &nodev1.Standing{Player: d.owner.Player} }

func (d *Device) askVouched(to actor.ID, request proto.Message) (proto.Message, error) {
	return d.ask(to, &nodev1.Vouched{Request: pack(request), Standing: d.standing()})
}

// enter takes the steps of a paid entry, at a guest's price.
func (d *Device) enter(to actor.ID, request proto.Message) (proto.Message, error) {
	price, err := as[*nodev1.Price](d.ask(to, &nodev1.GetPrice{Request: pack(request), Standing: d.standing()}))
	if err != nil {
		return nil, err
	}
	pay := &nodev1.Pay{Target: to.String(), Request: pack(request), Price: price}
	pending, err := as[*nodev1.Pending](d.ask(address.Player(d.owner.Player), pay))
	if err != nil {
		return nil, err
	}
	return d.ask(address.Player(d.owner.Player), &nodev1.Await{Number: pending.Number})
}

func (d *Device) vote(vote *pb.Vote) error {
	ballots := &nodev1.Ballots{Ballots: []*nodev1.Ballot{{Player: d.owner.Player, Vote: vote}}}
	verdicts, err := as[*nodev1.Verdicts](d.ask(address.Room(vote.Room), ballots))
	if why := verdicts.GetRefused()[0]; why != nil {
		return why
	}
	return err
}

func pack(m proto.Message) *anypb.Any {
	packed, err := anypb.New(m)
	must(err)
	return packed
}

// as gives an actor's answer its type.
func as[T proto.Message](answer proto.Message, err error) (T, error) {
	typed, _ := answer.(T)
	return typed, err
}
