// Package pool pairs the seeks for one kind of game. A seek is paired as soon as
// anyone suits it, so those who wait are few: they are all out of each other's
// range, or block each other.
package pool

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/conduct"
	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/actors/pool/internal/stored"
	"example.com/rookery/internal/address"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// waitingLimit bounds the seeks that wait.
const waitingLimit = 256

// Range is how far apart in rating two players may be. Each must be within the
// other's. A figure that is zero takes its default.
type Range struct {
	// Start is the range of a new seek. The default is 100.
	Start int
	// Widening is added for each second of waiting. The default is 50.
	Widening int
}

// DefaultRange returns the defaults.
func DefaultRange() Range { return Range{Start: 100, Widening: 50} }

// Check refuses a range in which nobody could meet.
func (r Range) Check() error {
	if min(r.Start, r.Widening) < 0 {
		return errors.New("a seek's range and its widening cannot be negative")
	}
	return nil
}

// Kind describes pools to the host.
func Kind(r Range) machine.Kind {
	r = Range{Start: cmp.Or(r.Start, DefaultRange().Start), Widening: cmp.Or(r.Widening, DefaultRange().Widening)}
	return machine.Kind{Name: address.PoolKind, Event: &stored.Event{}, Open: func(_ string, snapshot []byte) (machine.Machine, error) {
		p := &pool{State: &stored.State{}, reach: r}
		return p, proto.Unmarshal(snapshot, p.State)
	}}
}

type pool struct {
	*stored.State
	reach Range
	// swept is the last look for pairs. An extra look does no harm, so it is not stored.
	swept time.Duration
}

func (p *pool) Snapshot() proto.Message { return p.State }

func (p *pool) Decide(t *machine.Turn, letter proto.Message) (proto.Message, error) {
	switch letter := letter.(type) {
	case *mail.Enlist:
		return nil, p.enlist(t, letter)
	case *mail.WithdrawSeek:
		if p.waits(t.From.Name) {
			t.Emit(&stored.Withdrawn{Player: t.From.Name})
			t.Delete(t.From.Name)
			t.Send(t.From, &mail.SeekEnded{})
		}
	case *mail.TableOpened:
		at := slices.IndexFunc(p.Pairs, func(pair *stored.Pair) bool { return pair.Table == t.From.Name })
		for _, player := range p.Pairs[at].Players {
			t.Send(address.Seeker(player), &mail.SeekEnded{Table: t.From.Name})
		}
		t.Emit(&stored.Opened{Table: t.From.Name})
	default:
		return nil, machine.ErrUnknown
	}
	return nil, nil
}

func (p *pool) waits(player string) bool {
	return slices.ContainsFunc(p.Waiting, func(w *stored.Waiter) bool { return w.Player == player })
}

func (p *pool) enlist(t *machine.Turn, letter *mail.Enlist) error {
	newcomer := &stored.Waiter{Player: t.From.Name, Rating: letter.Rating, SinceNs: int64(t.Now.Shard)}
	known := standings{t, map[string]*nodev1.Standing{newcomer.Player: letter.Standing}}
	opponent := p.nearest(known, newcomer, p.Waiting)
	if opponent == nil && len(p.Waiting) >= waitingLimit {
		return pb.Code_CODE_FULL.Errorf("%d players are waiting for this game", waitingLimit)
	}
	t.Emit(&stored.Enlisted{Seek: letter.Seek, Waiter: newcomer})
	if opponent == nil {
		t.Put(newcomer.Player, letter.Standing)
	} else {
		p.pair(known, opponent, newcomer)
	}
	return nil
}

// standings reads each waiting player's row once at most.
type standings struct {
	t    *machine.Turn
	read map[string]*nodev1.Standing
}

func (s standings) of(w *stored.Waiter) *nodev1.Standing {
	if s.read[w.Player] == nil {
		s.read[w.Player] = &nodev1.Standing{}
		s.t.Get(w.Player, s.read[w.Player])
	}
	return s.read[w.Player]
}

// nearest returns the closest in rating who suits a seek, and of equals the
// first to come.
func (p *pool) nearest(known standings, w *stored.Waiter, others []*stored.Waiter) (best *stored.Waiter) {
	gap := func(other *stored.Waiter) int { return int(max(w.Rating-other.Rating, other.Rating-w.Rating)) }
	for _, other := range others {
		waited := known.t.Now.Shard - time.Duration(max(w.SinceNs, other.SinceNs))
		near := gap(other) <= p.reach.Start+p.reach.Widening*int(waited/time.Second)
		if near && other.Player != w.Player && (best == nil || gap(other) < gap(best)) && !conduct.Shuns(known.of(w), known.of(other)) {
			best = other
		}
	}
	return best
}

func (p *pool) pair(known standings, two ...*stored.Waiter) {
	t := known.t
	pair := &stored.Pair{Table: t.NewName()}
	order := &mail.OpenTable{Setup: p.Seek.Setup, Rated: p.Seek.Rated, Public: true, Online: true, Shuffle: true}
	for _, w := range two {
		pair.Players = append(pair.Players, w.Player)
		order.Seats = append(order.Seats, &pb.Seat{Player: w.Player})
		order.Standings = append(order.Standings, known.of(w))
		t.Delete(w.Player)
	}
	t.Emit(pair)
	t.Send(address.Table(pair.Table), order)
}

// Alarm comes each second, as the ranges widen.
func (p *pool) Alarm() machine.Alarm {
	if len(p.Waiting) < 2 {
		return machine.Alarm{}
	}
	return machine.Alarm{Shard: p.swept.Truncate(time.Second) + time.Second}
}

// Ring gives each seek, the oldest first, its pick of those after it.
func (p *pool) Ring(t *machine.Turn) {
	p.swept = t.Now.Shard
	known := standings{t, map[string]*nodev1.Standing{}}
	for i := 0; i < len(p.Waiting); {
		if opponent := p.nearest(known, p.Waiting[i], p.Waiting[i+1:]); opponent != nil {
			p.pair(known, p.Waiting[i], opponent)
		} else {
			i++
		}
	}
}

func (p *pool) Apply(event proto.Message, _ machine.Moment) proto.Message {
	remove := func(players ...string) {
		p.Waiting = slices.DeleteFunc(p.Waiting, func(w *stored.Waiter) bool { return slices.Contains(players, w.Player) })
	}
	switch e := event.(type) {
	case *stored.Enlisted:
		p.Seek, p.Waiting = e.Seek, append(p.Waiting, e.Waiter)
	case *stored.Withdrawn:
		remove(e.Player)
	case *stored.Pair:
		remove(e.Players...)
		p.Pairs = append(p.Pairs, e)
	case *stored.Opened:
		p.Pairs = slices.DeleteFunc(p.Pairs, func(pair *stored.Pair) bool { return pair.Table == e.Table })
	}
	return nil
}
