// Package names has the indexes that make nicknames unique: one in 16 shards, by
// key, and lookalikes, by skeleton. Lookalikes also has the staff's search, by n-gram.
// All know a nickname only by such hashes.
package names

import (
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/emptypb"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/actors/names/internal/stored"
	"example.com/rookery/internal/address"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// Kind describes the index to the host.
func Kind() machine.Kind {
	return machine.Kind{Name: address.NamesKind, Event: &stored.Event{}, Open: func(name string, snapshot []byte) (machine.Machine, error) {
		if name != address.Lookalikes().Name {
			return index{}, nil
		}
		l := &lookalikes{state: &stored.Backfill{}}
		return l, proto.Unmarshal(snapshot, l.state)
	}}
}

// index is all rows, one for each name.
type index struct{}

func (index) Decide(t *machine.Turn, command proto.Message) (proto.Message, error) {
	var holder stored.Holder
	switch c := command.(type) {
	case *nodev1.FindName:
		if !t.Get(c.Key, &holder) {
			return nil, pb.Code_CODE_NOT_FOUND.Errorf("nobody has that nickname")
		}
		return &pb.Profile{Player: holder.Player}, nil
	case *mail.ClaimName:
		if t.Get(c.Key, &holder) {
			return nil, pb.Code_CODE_NICKNAME_TAKEN.Errorf("that nickname is taken")
		}
		t.Put(c.Key, &stored.Holder{Player: t.From.Name})
		t.Send(t.From, &mail.NameGranted{})
	case *mail.ReleaseName:
		if t.Get(c.Key, &holder) && holder.Player == t.From.Name {
			t.Delete(c.Key)
		}
	case *mail.ListHolders:
		listHolders(t, c)
	default:
		return nil, machine.ErrUnknown
	}
	return nil, nil
}

func (index) Apply(proto.Message, machine.Moment) proto.Message { return nil }

func (index) Snapshot() proto.Message { return &emptypb.Empty{} }
