package client

import (
	"context"
	"iter"
	"slices"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

// FollowTable watches a table, and yields the whole of it after each change. It
// goes on after the game, until the loop is left or an error is yielded. A table
// that was yielded never changes, and the caller must not change it either.
func FollowTable(ctx context.Context, c *Client, id string) iter.Seq2[*rookeryv1.Table, error] {
	return follow(ctx, c, "table/"+id, tableAfter)
}

// FollowRoom is FollowTable for a Turbo Live room. Between two rounds the room
// has no Round, and its Fen is still that of the round that closed.
func FollowRoom(ctx context.Context, c *Client, id string) iter.Seq2[*rookeryv1.Room, error] {
	return follow(ctx, c, "room/"+id, roomAfter)
}

// follow folds a stream's events into a state. The function after returns the
// state that it was given for an event that changes nothing.
func follow[S comparable](ctx context.Context, c *Client, name string, after func(S, proto.Message) S) iter.Seq2[S, error] {
	return func(yield func(S, error) bool) {
		var state, none S
		stream, err := c.Watch(ctx, name)
		if err != nil {
			yield(none, err)
			return
		}
		defer stream.Close()
		for {
			event, err := stream.Next(ctx)
			if err != nil {
				yield(none, err)
				return
			}
			if next := after(state, event.Body); next != state {
				if state = next; !yield(state, nil) {
					return
				}
			}
		}
	}
}

// latest is the fold of a stream whose every update is the whole state.
func latest[S proto.Message](state S, body proto.Message) S {
	if whole, ok := body.(S); ok {
		return whole
	}
	return state
}

func tableAfter(table *rookeryv1.Table, body proto.Message) *rookeryv1.Table {
	switch body := body.(type) {
	case *rookeryv1.Table:
		return body
	case *rookeryv1.TableChanged:
		table = shallowCopy(table)
		table.Seats, table.State = body.Seats, body.State
	case *rookeryv1.Moved:
		table = shallowCopy(table)
		table.Plies, table.State = append(slices.Clip(table.Plies), body.Ply), body.State
		table.Board = shallowCopy(table.Board)
		table.Board.Pieces = withChanges(table.Board.Pieces, body.Changes)
	}
	return table
}

func withChanges(pieces, changes []*rookeryv1.Piece) []*rookeryv1.Piece {
	pieces = slices.Clone(pieces)
	for _, change := range changes {
		pieces = slices.DeleteFunc(pieces, func(p *rookeryv1.Piece) bool { return p.Square == change.Square })
		if change.Kind != "" {
			pieces = append(pieces, change)
		}
	}
	return pieces
}

// gamesKept is how many results a room's snapshot has.
const gamesKept = 20

func roomAfter(room *rookeryv1.Room, body proto.Message) *rookeryv1.Room {
	switch body := body.(type) {
	case *rookeryv1.Room:
		return body
	case *rookeryv1.RoundOpened:
		room = shallowCopy(room)
		room.Round, room.Fen, room.StartsInMs = body, body.Fen, 0
	case *rookeryv1.RoundExtended:
		if room.GetRound() != nil {
			room = shallowCopy(room)
			room.Round = shallowCopy(room.Round)
			room.Round.ClosesInMs = body.ClosesInMs
		}
	case *rookeryv1.RoundClosed:
		room = shallowCopy(room)
		room.Round, room.Last = nil, body
		room.Moves = append(slices.Clip(room.Moves), body.Move)
		if body.Game != nil {
			kept := room.Games[max(0, len(room.Games)+1-gamesKept):]
			room.Moves, room.Games = nil, append(slices.Clip(kept), body.Game)
		}
		room.Teams = slices.Clone(room.Teams)
		for i, figures := range room.Teams {
			if figures.Team == body.Figures.GetTeam() {
				room.Teams[i] = body.Figures
			}
		}
	}
	return room
}

// shallowCopy returns a message that shares the lists and messages of another.
func shallowCopy[M proto.Message](m M) M {
	twin := m.ProtoReflect().New()
	m.ProtoReflect().Range(func(field protoreflect.FieldDescriptor, value protoreflect.Value) bool {
		twin.Set(field, value)
		return true
	})
	return twin.Interface().(M)
}
