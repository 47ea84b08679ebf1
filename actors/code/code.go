// Package code is the index from five-letter codes to tables and tournaments:
// one actor for each code that is in use.
package code

import (
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/code/internal/stored"
	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/internal/address"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

// rest is how long a released code leads nowhere, so that somebody who types
// it late does not walk in on strangers.
const rest = time.Hour

// Kind describes codes to the host.
func Kind() machine.Kind {
	return machine.Kind{Name: address.CodeKind, Event: &stored.Event{}, Open: func(name string, snapshot []byte) (machine.Machine, error) {
		c := &code{name: name, state: &stored.State{}}
		return c, proto.Unmarshal(snapshot, c.state)
	}}
}

type code struct {
	name  string
	state *stored.State
}

func (c *code) Decide(t *machine.Turn, command proto.Message) (proto.Message, error) {
	switch command.(type) {
	case *rookeryv1.FindTable:
		if c.state.Table == "" {
			return nil, rookeryv1.Code_CODE_NOT_FOUND.Errorf("no table has the code %s", c.name)
		}
		return &rookeryv1.Seated{Table: c.state.Table}, nil
	case *rookeryv1.GetTournament:
		if c.state.Tournament == "" {
			return nil, rookeryv1.Code_CODE_NOT_FOUND.Errorf("no tournament has the code %s", c.name)
		}
		return &rookeryv1.Tournament{Id: c.state.Tournament}, nil
	case *mail.ClaimCode:
		if c.holder() != "" || c.state.RestsUntilMs != 0 {
			return nil, rookeryv1.Code_CODE_FULL.Errorf("the code %s is taken", c.name)
		}
		if t.From.Kind == address.TournamentKind {
			t.Emit(&stored.State{Tournament: t.From.Name})
		} else {
			t.Emit(&stored.State{Table: t.From.Name})
		}
		t.Send(t.From, &mail.CodeGranted{})
	case *mail.ReleaseCode:
		if c.holder() == t.From.Name {
			t.Emit(&stored.State{RestsUntilMs: t.Now.Wall.Add(rest).UnixMilli()})
		}
	default:
		return nil, machine.ErrUnknown
	}
	return nil, nil
}

func (c *code) holder() string { return c.state.Table + c.state.Tournament }

func (c *code) Apply(event proto.Message, _ machine.Moment) proto.Message {
	c.state = event.(*stored.State)
	return nil
}

func (c *code) Snapshot() proto.Message { return c.state }

func (c *code) Alarm() machine.Alarm {
	if c.state.RestsUntilMs == 0 {
		return machine.Alarm{}
	}
	return machine.Alarm{Wall: time.UnixMilli(c.state.RestsUntilMs)}
}

func (c *code) Ring(t *machine.Turn) { t.Emit(&stored.State{Dead: true}) }

func (c *code) Dead() bool { return c.state.Dead }
