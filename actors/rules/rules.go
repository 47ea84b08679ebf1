// Package rules answers the stateless rules call. Its actors store nothing and
// are all alike: they exist because gateways know no rules.
package rules

import (
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/emptypb"

	"example.com/rookery/actors/internal/depict"
	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/games"
	"example.com/rookery/internal/address"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

// actionLimit bounds the work of one call, and admits any table's game.
const actionLimit = 2000

// Kind describes the rules to the host. It also lists the computer's rooms.
func Kind(rooms *rookeryv1.ComputerRooms) machine.Kind {
	return machine.Kind{Name: address.RulesKind, Open: func(string, []byte) (machine.Machine, error) { return referee{rooms}, nil }}
}

type referee struct{ rooms *rookeryv1.ComputerRooms }

func (referee) Apply(proto.Message, machine.Moment) proto.Message { return nil }
func (referee) Snapshot() proto.Message                           { return &emptypb.Empty{} }

func (r referee) Decide(_ *machine.Turn, command proto.Message) (proto.Message, error) {
	if _, ok := command.(*rookeryv1.ListComputerRooms); ok {
		return r.rooms, nil
	}
	request, ok := command.(*rookeryv1.Replay)
	if !ok {
		return nil, machine.ErrUnknown
	}
	if len(request.Actions) > actionLimit {
		return nil, rookeryv1.Code_CODE_INVALID.Errorf("a replay has at most %d actions, not %d", actionLimit, len(request.Actions))
	}
	variant, err := depict.Variant(request.Variant)
	if err != nil {
		return nil, err
	}
	g, err := games.New(games.Setup{Variant: variant, FEN: request.Fen, NoCrown: request.NoCrown})
	if err != nil {
		return nil, rookeryv1.Code_CODE_INVALID.Errorf("%.300v", err)
	}
	reply := &rookeryv1.Replayed{}
	for _, text := range request.Actions {
		ply, err := play(g, text)
		if err != nil {
			reply.Refusal = rookeryv1.Code_CODE_ILLEGAL_MOVE.Errorf("%v", err).Message
			break
		}
		reply.Plies = append(reply.Plies, ply)
	}
	reply.Board, reply.Position, reply.Result = depict.Board(g), depict.Position(g, true), depict.Result(g)
	return reply, nil
}

func play(g *games.Game, text string) (*rookeryv1.Ply, error) {
	action, err := games.ParseAction(text)
	if err != nil {
		return nil, err
	}
	seat := g.Turn()
	if action.Type() == games.ResignAction {
		seat = action.Seat()
	}
	ply, err := depict.Judge(g, seat, action)
	if err != nil {
		return nil, err
	}
	return ply, g.Apply(action)
}
