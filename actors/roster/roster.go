// Package roster is Players online: a row for each player who is there and has
// chosen to be seen. People have one roster and bots another. Seekers write them.
package roster

import (
	"cmp"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/emptypb"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/internal/address"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	usualPage   = 20
	pageLimit   = 50
	lookUpLimit = 100
)

// Kind describes the roster to the host.
func Kind() machine.Kind {
	return machine.Kind{Name: address.RosterKind, Open: func(string, []byte) (machine.Machine, error) { return roster{}, nil }}
}

type roster struct{}

func (roster) Apply(proto.Message, machine.Moment) proto.Message { return nil }
func (roster) Snapshot() proto.Message                           { return &emptypb.Empty{} }

func (roster) Decide(t *machine.Turn, command proto.Message) (proto.Message, error) {
	switch command := command.(type) {
	case *mail.ShowOnline:
		if command.Line == nil {
			t.Delete(t.From.Name)
		} else {
			t.Put(t.From.Name, command.Line)
		}
		return nil, nil
	case *pb.ListOnline:
		if len(command.Players) > 0 {
			return lookUp(t, command.Players)
		}
		return page(t, command), nil
	}
	return nil, machine.ErrUnknown
}

func page(t *machine.Turn, request *pb.ListOnline) *pb.OnlineList {
	list, limit := &pb.OnlineList{}, int(min(cmp.Or(request.Limit, usualPage), pageLimit))
	for player, line := range machine.Scan[pb.OnlinePlayer](t, machine.Span{After: request.After}) {
		if player == t.Player() {
			continue
		}
		if len(list.Players) == limit {
			list.Next = list.Players[limit-1].Player
			break
		}
		list.Players = append(list.Players, line)
	}
	return list
}

func lookUp(t *machine.Turn, players []string) (proto.Message, error) {
	if len(players) > lookUpLimit {
		return nil, pb.Code_CODE_INVALID.Errorf("a request may look for %d players, not %d", lookUpLimit, len(players))
	}
	list := &pb.OnlineList{}
	for _, player := range players {
		if line := new(pb.OnlinePlayer); address.IsName(player) && t.Get(player, line) {
			list.Players = append(list.Players, line)
		}
	}
	return list, nil
}
