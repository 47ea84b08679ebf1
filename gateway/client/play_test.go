package client

import (
	"context"
	"errors"
	"testing"

	"google.golang.org/protobuf/proto"

	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

func stateAt(ply uint32, offers ...*rookeryv1.Offer) *rookeryv1.TableState {
	return &rookeryv1.TableState{Phase: rookeryv1.Phase_PHASE_PLAYING, Ply: ply, Position: &rookeryv1.Position{Turn: ply % 2}, Offers: offers}
}

func TestPlayAsksOnceForEachPosition(t *testing.T) {
	c, k := newServer(t).dial(Options{}, &rookeryv1.Welcome{})
	asked, answers := make(chan context.Context), make(chan string)
	ctx := deadline(t)
	done := start(func() error {
		_, err := Play(ctx, c, "t", func(ctx context.Context, _ *rookeryv1.Table) (string, error) {
			asked <- ctx
			select {
			case answer := <-answers:
				return answer, nil
			case <-ctx.Done():
				return "", ctx.Err()
			}
		})
		return err
	})
	id, _ := expect[*rookeryv1.Watch](k)
	k.reply(id, &rookeryv1.Watching{Epoch: "e"})
	var seq uint64
	update := func(body proto.Message) {
		seq++
		k.send(&rookeryv1.Update{Stream: "table/t", Seq: seq, Snapshot: seq == 1}, body)
	}
	move := func(ply uint32, refusal rookeryv1.Code) {
		t.Helper()
		answers <- "e2e4"
		id, sent := expect[*rookeryv1.Move](k)
		if sent.Ply != ply || sent.Action != "e2e4" {
			t.Fatalf("sent %v at ply %d", sent, ply)
		}
		k.reply(id, &rookeryv1.Error{Code: refusal})
	}
	round := func(ply uint32) {
		update(&rookeryv1.Moved{Ply: &rookeryv1.Ply{}, State: stateAt(ply - 1)})
		update(&rookeryv1.Moved{Ply: &rookeryv1.Ply{}, State: stateAt(ply)})
	}
	seats := []*rookeryv1.Seat{{Player: "ann"}, {Player: "bob"}}

	update(&rookeryv1.Table{Seats: seats, Board: &rookeryv1.Board{}, State: stateAt(0)})
	first := receive(t, asked)
	update(&rookeryv1.TableChanged{Seats: seats, State: stateAt(0, &rookeryv1.Offer{Id: 1, Kind: rookeryv1.OfferKind_OFFER_KIND_DRAW, Awaited: []uint32{0}})})
	id, answer := expect[*rookeryv1.AnswerOffer](k)
	k.reply(id, nil)
	move(0, rookeryv1.Code_CODE_STALE)
	if answer.Accept || first.Err() != nil {
		t.Fatalf("answered a draw with %v, and the thought ended with %v", answer, first.Err())
	}

	round(2)
	overtaken := receive(t, asked)
	round(4)
	receive(t, overtaken.Done())
	receive(t, asked)
	move(4, rookeryv1.Code_CODE_ILLEGAL_MOVE)
	if err := receive(t, done); !errors.Is(err, ErrMove) || rookeryv1.CodeOf(err) != rookeryv1.Code_CODE_ILLEGAL_MOVE {
		t.Fatalf("an illegal move gave %v", err)
	}
}

func TestARoomIsFollowedWithoutChangingWhatWasYielded(t *testing.T) {
	white, black := rookeryv1.Team_TEAM_WHITE, rookeryv1.Team_TEAM_BLACK
	first := &rookeryv1.Room{StartsInMs: 5, Moves: []string{"f2f3"}, Teams: []*rookeryv1.TeamFigures{{Team: white}, {Team: black}}}
	kept := proto.CloneOf(first)
	opened := &rookeryv1.RoundOpened{Round: 2, Fen: "fen", ClosesInMs: 1}
	room := roomAfter(roomAfter(first, opened), &rookeryv1.RoundExtended{ClosesInMs: 9})
	if room.Fen != "fen" || room.StartsInMs != 0 || room.Round.ClosesInMs != 9 || opened.ClosesInMs != 1 {
		t.Errorf("in a round: %v", room)
	}
	room = roomAfter(room, &rookeryv1.RoundClosed{Move: "e7e5", Figures: &rookeryv1.TeamFigures{Team: black, Moves: 1}})
	if room.Round != nil || len(room.Moves) != 2 || room.Teams[1].Moves != 1 {
		t.Errorf("after it: %v", room)
	}
	for range gamesKept + 1 {
		room = roomAfter(room, &rookeryv1.RoundClosed{Game: &rookeryv1.RoomGame{}})
	}
	if len(room.Moves) != 0 || len(room.Games) != gamesKept || !proto.Equal(first, kept) {
		t.Errorf("after some games: %v, from %v", room, first)
	}
}
