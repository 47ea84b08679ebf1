// Package revocations is the log of sign-ins that have just ceased to stand.
// Every gateway follows it, to close their sockets.
package revocations

import (
	"fmt"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/revocations/internal/stored"
	"example.com/rookery/internal/address"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
)

const (
	// kept is how far a gateway may fall behind before it is told of a gap.
	kept = 10_000
	page = 256
)

// Kind describes the log to the host.
func Kind() machine.Kind {
	return machine.Kind{Name: address.RevocationsKind, Event: &stored.Event{}, Open: func(_ string, snapshot []byte) (machine.Machine, error) {
		l := &log{state: &stored.State{}}
		return l, proto.Unmarshal(snapshot, l.state)
	}}
}

type log struct{ state *stored.State }

func row(number uint64) string { return fmt.Sprintf("%020d", number) }

func (l *log) Decide(t *machine.Turn, command proto.Message) (proto.Message, error) {
	switch c := command.(type) {
	case *nodev1.Revocation:
		number := l.state.Last + 1
		t.Emit(&stored.State{Last: number})
		t.Put(row(number), c)
		if number > kept {
			t.Delete(row(number - kept))
		}
		return nil, nil
	case *nodev1.FollowRevocations:
		return l.follow(t, c.After)
	}
	return nil, machine.ErrUnknown
}

func (l *log) follow(t *machine.Turn, after uint64) (proto.Message, error) {
	if l.state.Last == 0 {
		// Only an actor that is stored stays in memory for a call to wait at.
		t.Emit(&stored.State{Last: 1})
	}
	last := l.state.Last
	switch {
	case after == 0:
		after = last - min(last, page)
	case after == last:
		return nil, machine.ErrLater
	case after > last || last-after > kept:
		return &nodev1.Revocations{Last: last, Gap: true}, nil
	}
	news := &nodev1.Revocations{Last: min(last, after+page)}
	for key, revocation := range machine.Scan[nodev1.Revocation](t, machine.Span{After: row(after)}) {
		if key > row(news.Last) {
			break
		}
		news.Revocations = append(news.Revocations, revocation)
	}
	return news, nil
}

func (l *log) Apply(event proto.Message, _ machine.Moment) proto.Message {
	l.state = event.(*stored.State)
	return nil
}

func (l *log) Snapshot() proto.Message { return l.state }
