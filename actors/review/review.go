// Package review is the actor that has one player's game reviews. It analyses a
// position at a time and commits each, so the loss of a node costs one search.
// It stores ids and moves, and no names.
package review

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/actors/review/internal/stored"
	"example.com/rookery/internal/address"
	"example.com/rookery/internal/policy"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	day = 24 * time.Hour
	// keep is how long a review lasts, unless it is pushed out by reviewsKept later ones.
	keep        = 7 * day
	reviewsKept = 20
	// pendingLimit is how many of a player's reviews may be incomplete.
	pendingLimit = 3
)

// Config has the settings of reviews. One that is zero takes its default.
type Config struct {
	// PerDay is how many reviews a player may start in a UTC day. The default is 20.
	PerDay int
	// Nodes is how many positions Stockfish searches for an evaluation. The
	// default is 200,000.
	Nodes int
	// Queue is how many players' work a node takes on at once. The default is 64.
	Queue int
}

// DefaultConfig returns the defaults.
func DefaultConfig() Config { return Config{PerDay: 20, Nodes: 200_000, Queue: 64} }

// Check refuses settings that cannot work.
func (c Config) Check() error {
	if min(c.PerDay, c.Nodes, c.Queue) < 0 {
		return errors.New("the settings of reviews cannot be negative")
	}
	return nil
}

// Kind describes reviews to the host.
func Kind(c Config, engines Engines) machine.Kind {
	usual := DefaultConfig()
	analyst := &analyst{Engines: engines, nodes: cmp.Or(c.Nodes, usual.Nodes), queue: cmp.Or(c.Queue, usual.Queue)}
	return machine.Kind{Name: address.ReviewKind, Event: &stored.Event{}, Open: func(_ string, snapshot []byte) (machine.Machine, error) {
		s := &study{State: &stored.State{}, perDay: cmp.Or(c.PerDay, usual.PerDay), analyst: analyst}
		return s, proto.Unmarshal(snapshot, s.State)
	}}
}

// study is a player's reviews.
type study struct {
	*stored.State
	perDay  int
	analyst *analyst
}

func (s *study) Decide(t *machine.Turn, command proto.Message) (proto.Message, error) {
	switch c := command.(type) {
	case *pb.SavedGame:
		return s.start(t, c.Game.GetTable(), c, "")
	case *pb.ImportedGame:
		id, game, err := imported(c)
		if err != nil {
			return nil, err
		}
		return s.start(t, id, game, c.Date)
	case *pb.ListReviews:
		list := &pb.ReviewList{Reviews: slices.Clone(s.Reviews), LeftToday: uint32(max(s.perDay-int(s.usage(t).Reviews), 0))}
		slices.Reverse(list.Reviews)
		return list, nil
	case *pb.GetReview:
		return s.get(t, c.Id)
	case *pb.Evaluate:
		return nil, s.ask(t, c)
	case *nodev1.AwaitEvaluation:
		return s.answerTo(c.Question)
	case *mail.AccountDeleted:
		t.Emit(&stored.Expired{})
	case *stored.Analysed:
		s.advance(t, c)
	case *stored.Answered:
		t.Emit(c)
	default:
		return nil, machine.ErrUnknown
	}
	return nil, nil
}

func (s *study) start(t *machine.Turn, id string, saved *pb.SavedGame, date string) (proto.Message, error) {
	if known := s.summary(id); known != nil {
		return known, nil
	}
	game, actions, err := reviewable(saved)
	if err != nil {
		return nil, err
	}
	usage := s.usage(t)
	switch {
	case int(usage.Reviews) >= s.perDay:
		return nil, pb.Code_CODE_LIMIT_REACHED.Errorf("a player may start %d reviews in a UTC day", s.perDay)
	case len(s.Pending) >= pendingLimit:
		return nil, pb.Code_CODE_FULL.Errorf("you have %d reviews under way; wait for one to finish", pendingLimit)
	}
	if err := s.admit(); err != nil {
		return nil, err
	}
	if len(s.Reviews) >= reviewsKept {
		drop(t, s.Reviews[0].Id)
	}
	usage.Reviews++
	summary := &pb.ReviewSummary{Id: id, Game: game, Date: date, ExpiresMs: t.Now.Wall.Add(keep).UnixMilli()}
	t.Emit(&stored.Started{Summary: summary, Actions: actions, Usage: usage})
	return summary, nil
}

func (s *study) advance(t *machine.Turn, next *stored.Analysed) {
	t.Emit(next)
	if a := s.Pending[0]; len(a.Evaluations) > len(a.Actions) {
		t.Put(a.Id, a)
		t.Emit(&stored.Completed{})
	}
}

func (s *study) get(t *machine.Turn, id string) (proto.Message, error) {
	summary := s.summary(id)
	if summary == nil {
		return nil, pb.Code_CODE_NOT_FOUND.Errorf("you have no review of %.40q; it may have expired", id)
	}
	if at := slices.IndexFunc(s.Pending, func(a *stored.Analysis) bool { return a.Id == id }); at >= 0 {
		return report(summary, s.Pending[at])
	}
	complete := &stored.Analysis{}
	t.Get(id, complete)
	return report(summary, complete)
}

func (s *study) ask(t *machine.Turn, question *pb.Evaluate) error {
	if proto.Equal(question, s.Question) {
		return nil
	}
	if _, err := position(question); err != nil {
		return err
	}
	usage := s.usage(t)
	if limit := s.perDay * policy.EvaluationsPerReview; int(usage.Evaluations) >= limit {
		return pb.Code_CODE_LIMIT_REACHED.Errorf("a player may have %d positions evaluated in a UTC day", limit)
	}
	if err := s.admit(); err != nil {
		return err
	}
	usage.Evaluations++
	t.Emit(&stored.Asked{Question: question, Usage: usage})
	return nil
}

func (s *study) answerTo(question *pb.Evaluate) (proto.Message, error) {
	switch {
	case !proto.Equal(question, s.Question):
		return nil, pb.Code_CODE_STALE.Errorf("you have asked about another position since")
	case s.Answer == nil:
		return nil, machine.ErrLater
	}
	return s.Answer, nil
}

// admit refuses work that would add a player to a node's full queue.
func (s *study) admit() error {
	if s.Job() == "" && s.analyst.full() {
		return pb.Code_CODE_BUSY.Errorf("this node is analysing for %d players already", s.analyst.queue)
	}
	return nil
}

// usage returns a copy of today's.
func (s *study) usage(t *machine.Turn) *stored.Usage {
	if t.Now.Wall.UnixMilli() < s.Usage.GetUntilMs() {
		return proto.CloneOf(s.Usage)
	}
	return &stored.Usage{UntilMs: t.Now.Wall.Truncate(day).Add(day).UnixMilli()}
}

func (s *study) summary(id string) *pb.ReviewSummary {
	if at := slices.IndexFunc(s.Reviews, func(r *pb.ReviewSummary) bool { return r.Id == id }); at >= 0 {
		return s.Reviews[at]
	}
	return nil
}

func drop(t *machine.Turn, id string) {
	t.Delete(id)
	t.Emit(&stored.Dropped{Id: id})
}

func (s *study) Apply(event proto.Message, _ machine.Moment) proto.Message {
	s.State.Dead = false
	switch e := event.(type) {
	case *stored.Started:
		s.Reviews, s.Usage = append(s.Reviews, e.Summary), e.Usage
		s.Pending = append(s.Pending, &stored.Analysis{Id: e.Summary.Id, Actions: e.Actions})
	case *stored.Analysed:
		a := s.Pending[0]
		a.Evaluations = append(a.Evaluations, e.Evaluation)
		s.summary(a.Id).Analysed++
	case *stored.Completed:
		s.Pending = s.Pending[1:]
	case *stored.Dropped:
		s.Reviews = slices.DeleteFunc(s.Reviews, func(r *pb.ReviewSummary) bool { return r.Id == e.Id })
		s.Pending = slices.DeleteFunc(s.Pending, func(a *stored.Analysis) bool { return a.Id == e.Id })
	case *stored.Asked:
		s.Question, s.Answer, s.Usage = e.Question, nil, e.Usage
	case *stored.Answered:
		s.Answer = e.Evaluation
	case *stored.Expired:
		s.State = &stored.State{Dead: true}
	}
	return nil
}

func (s *study) Snapshot() proto.Message { return s.State }
func (s *study) Dead() bool              { return s.State.Dead }

func (s *study) Alarm() machine.Alarm {
	switch {
	case len(s.Reviews) > 0:
		return machine.Alarm{Wall: time.UnixMilli(s.Reviews[0].ExpiresMs)}
	case s.Usage != nil:
		// An hour on, so that a question from just before midnight gets its answer.
		return machine.Alarm{Wall: time.UnixMilli(s.Usage.UntilMs).Add(time.Hour)}
	}
	return machine.Alarm{}
}

func (s *study) Ring(t *machine.Turn) {
	if len(s.Reviews) > 0 {
		drop(t, s.Reviews[0].Id)
	} else {
		t.Emit(&stored.Expired{})
	}
}
