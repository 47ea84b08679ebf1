// Package turbo is Turbo Live: rooms in which two teams vote on the moves of
// one board, and the schedule that opens them.
package turbo

import (
	"cmp"
	"fmt"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/actors/turbo/internal/stored"
	"example.com/rookery/games"
	"example.com/rookery/games/engine"
	"example.com/rookery/internal/address"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	waiting       = stored.Phase_PHASE_WAITING
	betweenRounds = stored.Phase_PHASE_BETWEEN_ROUNDS
	voting        = stored.Phase_PHASE_VOTING
	thinking      = stored.Phase_PHASE_THINKING
	settling      = stored.Phase_PHASE_SETTLING
	settled       = stored.Phase_PHASE_SETTLED
	expired       = stored.Phase_PHASE_EXPIRED
)

// Kind is the room's kind. The engine moves for a team that does not vote.
func Kind(config Config, engines *engine.Pool) machine.Kind {
	config = config.filled()
	return machine.Kind{Name: address.RoomKind, Event: &stored.Event{}, Open: func(name string, snapshot []byte) (machine.Machine, error) {
		r := &room{name: name, config: &config, engines: engines, Room: &stored.Room{}, game: newGame()}
		if err := proto.Unmarshal(snapshot, r.Room); err != nil {
			return nil, err
		}
		for _, move := range r.Moves {
			play(r.game, move)
		}
		var tallied uint32
		if r.Phase == voting || r.Phase == thinking {
			tallied = r.Round
		}
		r.crowd, r.Crowd = restore(r.Crowd, tallied), nil
		return r, nil
	}}
}

type room struct {
	*stored.Room // but for its Crowd
	name         string
	config       *Config
	engines      *engine.Pool
	crowd        crowd
	game         *games.Game

	// These are not stored.
	turnoutAt time.Duration // when watchers next hear the turnout, or 0
	standings *standings    // nil until they are asked for
}

func (r *room) terms() *adminv1.TurboTerms { return r.Created.Terms }
func (r *room) rules() *pb.TurboRules      { return cmp.Or(r.Created.Rules, usualRules) }
func (r *room) lateEntry() time.Duration   { return lateEntry(r.terms(), r.rules().LateEntryPercent) }
func (r *room) starts() time.Time          { return time.UnixMilli(r.Created.StartsMs) }
func (r *room) window() time.Duration      { return span(r.terms().WindowMs) }
func (r *room) duration() time.Duration    { return span(r.terms().DurationMs) }
func (r *room) over() bool                 { return r.Phase >= settling }
func (r *room) practice() bool             { return r.Created.Kind == pb.RoomKind_ROOM_KIND_PRACTICE }
func (r *room) toMove() pb.Team            { return teamOf(r.game.Turn()) }

func (r *room) side(team pb.Team) *stored.Side { return r.Sides[team-white] }

// official rooms are the operator's, and count beyond themselves.
func (r *room) official() bool { return r.Created.Kind == kindOf(r.terms()) }

// shortHanded reports whether the engine plays a team because too few came.
func (r *room) shortHanded() bool { return r.Engine != 0 && !r.practice() }

// elapsed is the time played, and negative before the start. An outage takes
// none of it, but a Marathon keeps to the calendar.
func (r *room) elapsed(now machine.Moment) time.Duration {
	if r.Phase == waiting || r.terms().Marathon {
		return now.Wall.Sub(r.starts())
	}
	return now.Shard - time.Duration(r.StartedAt)
}

// openRound is the round that takes votes, or 0.
func (r *room) openRound() uint32 {
	if r.Phase == voting {
		return r.Round
	}
	return 0
}

func (r *room) Decide(t *machine.Turn, command proto.Message) (proto.Message, error) {
	switch c := command.(type) {
	case *pb.CreateRoom:
		return &pb.RoomCreated{Room: r.name}, r.createPrivate(t, c)
	case *pb.PracticeTurbo:
		return &pb.RoomCreated{Room: r.name}, r.createPractice(t, c.Level)
	case *adminv1.OpenTurboEventRequest:
		return &adminv1.OpenTurboEventResponse{Room: r.name}, r.createExtra(t, c)
	case *mail.OpenRoom:
		return nil, r.create(t, &stored.Created{Kind: kindOf(c.Terms), Terms: c.Terms, StartsMs: c.StartsMs})
	}
	if err := r.exists(); err != nil {
		return nil, err
	}
	switch c := command.(type) {
	case *nodev1.Ballots:
		return r.vote(t, c.Ballots), nil
	case *nodev1.Vouched:
		return r.join(t, c)
	case *nodev1.GetPrice:
		return r.price(t.Now, c.Request, c.Standing)
	case *mail.Entry:
		return nil, r.enter(t, c)
	case *pb.LeaveRoom:
		return nil, r.leave(t)
	case *mail.EntrantGone:
		r.expel(t, t.From.Name)
		return nil, nil
	case *nodev1.ConfirmNotVoting:
		return nil, r.confirmNotVoting(t.Player())
	case *pb.GetVoter:
		return r.getVoter(t)
	case *pb.GetRoomStandings:
		return r.page(t.Player(), c), nil
	case *adminv1.CancelTurboEventRequest:
		return &adminv1.CancelTurboEventResponse{}, r.cancel(t)
	case *stored.Advice:
		r.heed(t, c.Moves)
		return nil, nil
	}
	return nil, machine.ErrUnknown
}

func (r *room) exists() error {
	if r.Created == nil {
		return pb.Code_CODE_NOT_FOUND.Errorf("there is no room %q", r.name)
	}
	return nil
}

func (r *room) Apply(event proto.Message, at machine.Moment) proto.Message {
	switch e := event.(type) {
	case *stored.Created:
		r.Created, r.Phase = e, waiting
		r.clearBoard()
		return r.View(at)
	case *stored.Joined:
		r.crowd.add(voter{
			player: e.Player, black: e.Team == black, account: e.Account, fromRound: r.Round + 1, arrival: r.crowd.arrivals,
			earned: e.Earned, bought: e.Bought, rating: uint16(e.Rating), deviation: uint16(e.Deviation),
		})
		r.standings = nil
		r.turnoutChanged(at)
	case *stored.Left:
		r.crowd.remove(e.Voter)
		r.standings = nil
		r.turnoutChanged(at)
	case *stored.Listed:
		r.crowd.voters[e.Voter].listed = true
	case *stored.Expelled:
		r.expelled(e)
	case *stored.Started:
		r.Phase, r.StartedAt = betweenRounds, e.At
		for _, number := range e.Switched {
			r.crowd.switchSides(number)
			r.turnoutChanged(at)
		}
	case *stored.Regrouped:
		r.crowd.regroup(e.Teams)
		r.Engine, r.Phase, r.standings = e.Engine, betweenRounds, nil
		r.clearBoard()
		return r.View(at)
	case *stored.ToppedUp:
		r.toppedUp(e)
	case *stored.Finished:
		return r.finished(e, at)
	case *stored.Released:
		return r.released(e, at)
	case *stored.Expired:
		r.Phase = expired
	default:
		return r.applyToRound(event, at)
	}
	return nil
}

func (r *room) applyToRound(event proto.Message, at machine.Moment) proto.Message {
	switch e := event.(type) {
	case *stored.Opened:
		r.Round++
		r.Phase, r.ClosesAt = voting, e.ClosesAt
		r.Extensions, r.Excused = 0, int64(at.Shard) < r.ExcusedUntil
		if e.Engine {
			r.Phase = thinking
		}
		return r.opened(at)
	case *stored.Voted:
		for i, number := range e.Voters {
			r.crowd.cast(number, cast{r.Round, e.Revisions[i], choiceOf(e.Moves[i])})
		}
		r.turnoutChanged(at)
	case *stored.Extended:
		r.Extensions++
		r.Excused, r.ExcusedUntil, r.MadeUpUntil = true, e.ExcusedUntil, e.MadeUpUntil
		r.Extended += e.By
		if r.ClosesAt += e.By; r.Phase == voting && e.By > 0 {
			return &pb.RoundExtended{Round: r.Round, ClosesInMs: r.closesIn(at)}
		}
	case *stored.Lapsed:
		r.Phase, r.ClosesAt = thinking, e.GivesUpAt
	case *stored.Played:
		r.played(e, at)
	case *stored.Closed:
		return r.closed(e, at)
	}
	return nil
}

// clearBoard sets up the first game.
func (r *room) clearBoard() {
	r.Sides, r.Games, r.Last = []*stored.Side{{}, {}}, nil, nil
	r.nextGame()
}

func (r *room) nextGame() { r.game, r.Moves, r.FirstRound = newGame(), nil, r.Round+1 }

func (r *room) Snapshot() proto.Message {
	snapshot := proto.CloneOf(r.Room)
	snapshot.Crowd = r.crowd.save(r.Phase == waiting)
	return snapshot
}

func (r *room) Dead() bool { return r.Phase == expired }

func newGame() *games.Game {
	game, err := games.New(games.Setup{Variant: games.Standard})
	if err != nil {
		panic(err)
	}
	return game
}

// play makes a move that was judged when it was recorded.
func play(game *games.Game, move string) {
	action, err := games.ParseAction(move)
	if err == nil {
		err = game.Apply(action)
	}
	if err != nil {
		panic(fmt.Sprintf("the recorded move %q: %v", move, err))
	}
}

func teamOf(seat games.Seat) pb.Team { return white + pb.Team(seat) }
