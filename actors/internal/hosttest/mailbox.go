package hosttest

import (
	"fmt"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"
	"google.golang.org/protobuf/types/known/emptypb"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/internal/actor"
)

// Mailbox stands in for a kind that is not under test. Its actors keep the
// letters that they get, for [World.Letters], and spend any tokens.
func Mailbox(kind string) machine.Kind {
	return machine.Kind{Name: kind, Open: func(string, []byte) (machine.Machine, error) { return mailbox{}, nil }}
}

type mailbox struct{}

func (mailbox) Apply(proto.Message, machine.Moment) proto.Message { return nil }
func (mailbox) Snapshot() proto.Message                           { return &emptypb.Empty{} }

func (mailbox) Decide(t *machine.Turn, letter proto.Message) (proto.Message, error) {
	number := 0
	for range machine.Scan[anypb.Any](t, machine.Span{}) {
		number++
	}
	packed, err := anypb.New(letter)
	if err == nil {
		t.Put(fmt.Sprintf("%08d", number), packed)
		t.Spend(t.Tokens)
	}
	return nil, err
}

// Letters returns what a Mailbox has been sent, the oldest first.
func (w *World) Letters(id actor.ID) (letters []proto.Message) {
	w.t.Helper()
	w.check(w.place(id).Rows(actor.Range{From: []byte("k"), To: []byte("l")}, func(_, value []byte) bool {
		var packed anypb.Any
		w.check(proto.Unmarshal(value, &packed))
		letter, err := packed.UnmarshalNew()
		w.check(err)
		letters = append(letters, letter)
		return true
	}))
	return letters
}
