package client

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"google.golang.org/protobuf/proto"

	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

// ErrMove wraps the error of a function that was to choose a move, or the
// server's refusal of the move that it chose.
var ErrMove = errors.New("client: no move was made")

// MoveFunc chooses the action of the seat on turn: one of
// table.State.Position.Legal, a trade or a claim. Its context ends when the
// answer is no longer wanted, and it should then return soon.
type MoveFunc func(ctx context.Context, table *rookeryv1.Table) (string, error)

// Play plays the caller's seats at a table, and returns the table once its game
// is over or cancelled. It waits for a game that has not begun. It declines
// draws, and agrees when a teammate wants to forfeit.
func Play(ctx context.Context, c *Client, id string, choose MoveFunc) (*rookeryv1.Table, error) {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	thought := thinker{ctx: ctx, fail: fail}
	defer thought.stop()

	// asked is the board that choose was last given. Each ply, undo and snapshot makes a new one.
	var asked *rookeryv1.Board
	var answered uint32
	for table, err := range FollowTable(ctx, c, id) {
		if err != nil {
			return nil, causeOf(ctx, err)
		}
		state := table.State
		if state.Phase == rookeryv1.Phase_PHASE_FINISHED || state.Phase == rookeryv1.Phase_PHASE_CANCELLED {
			return table, nil
		}
		mine := func(seat uint32) bool { return table.Seats[seat].Player == c.Player() }
		for _, offer := range state.Offers {
			if offer.Id > answered && slices.ContainsFunc(offer.Awaited, mine) {
				answered = offer.Id
				// An offer that cannot be answered has lapsed, or will.
				_ = c.Call(ctx, &rookeryv1.AnswerOffer{Table: id, Offer: offer.Id, Accept: offer.Kind == rookeryv1.OfferKind_OFFER_KIND_FORFEIT}, nil)
			}
		}
		turn := state.Position.GetTurn()
		if state.Phase != rookeryv1.Phase_PHASE_PLAYING || !mine(turn) || table.Seats[turn].StandIn {
			asked = nil
			thought.stop()
		} else if asked != table.Board {
			asked = table.Board
			thought.start(c, func(ctx context.Context) (proto.Message, error) {
				action, err := choose(ctx, table)
				return &rookeryv1.Move{Table: id, Ply: state.Ply, Action: action}, err
			})
		}
	}
	panic("unreachable")
}

// VoteFunc chooses one of room.Round.Legal. Its context ends when the round closes.
type VoteFunc func(ctx context.Context, room *rookeryv1.Room) (string, error)

// Vote votes in each round of the caller's team, in a room that the caller has
// joined, and returns the room once play there is over. It never tops up.
func Vote(ctx context.Context, c *Client, id string, choose VoteFunc) (*rookeryv1.Room, error) {
	type view struct {
		room  *rookeryv1.Room
		voter *rookeryv1.Voter
	}
	// The stream tells a spectator nothing, so this is what refuses one.
	if err := c.Call(ctx, &rookeryv1.GetVoter{Room: id}, nil); err != nil {
		return nil, err
	}
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	thought := thinker{ctx: ctx, fail: fail}
	defer thought.stop()

	var asked uint32
	after := func(v view, body proto.Message) view { return view{roomAfter(v.room, body), latest(v.voter, body)} }
	for v, err := range follow(ctx, c, "room/"+id, after) {
		if err != nil {
			return nil, causeOf(ctx, err)
		}
		if v.room.GetFinished() {
			return v.room, nil
		}
		if round := v.room.GetRound(); round == nil || round.Engine || round.Team != v.voter.GetTeam() {
			asked = 0
			thought.stop()
		} else if asked != round.Round {
			asked = round.Round
			thought.start(c, func(ctx context.Context) (proto.Message, error) {
				move, err := choose(ctx, v.room)
				return &rookeryv1.Vote{Room: id, Round: round.Round, Revision: v.voter.Revision + 1, Move: move}, err
			})
		}
	}
	panic("unreachable")
}

// overtaken are the refusals of a move or a vote that play has passed by. The stream tells the rest.
var overtaken = []rookeryv1.Code{
	rookeryv1.Code_CODE_STALE, rookeryv1.Code_CODE_NOT_YOUR_TURN, rookeryv1.Code_CODE_FINISHED, rookeryv1.Code_CODE_NOT_SEATED,
	rookeryv1.Code_CODE_VOTE_LATE, rookeryv1.Code_CODE_ELIMINATED,
}

// thinker chooses and sends one move at a time, while its owner reads the stream.
type thinker struct {
	ctx     context.Context
	fail    context.CancelCauseFunc
	cancel  context.CancelFunc
	running sync.WaitGroup
}

func (t *thinker) start(c *Client, choose func(context.Context) (proto.Message, error)) {
	t.stop()
	ctx, cancel := context.WithCancel(t.ctx)
	t.cancel = cancel
	t.running.Go(func() {
		request, err := choose(ctx)
		if err == nil {
			err = c.Call(ctx, request, nil)
		}
		if err != nil && ctx.Err() == nil && c.life.Err() == nil && !slices.Contains(overtaken, rookeryv1.CodeOf(err)) {
			t.fail(fmt.Errorf("%w: %w", ErrMove, err))
		}
	})
}

func (t *thinker) stop() {
	if t.cancel != nil {
		t.cancel()
	}
	t.running.Wait()
}

// causeOf returns why ctx has ended, if it has, and otherwise err.
func causeOf(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}
