// Package seat is one player's side of a table in a load test: it follows the
// table's stream, and plays out a game of chess against whoever sits opposite.
package seat

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"example.com/rookery/gateway/client"
	"example.com/rookery/loadtest"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

// Style is how a player plays: at random, until they resign.
type Style struct {
	Random *rand.Rand
	// Pace is the mean time over a move. The opponent is given as long.
	Pace time.Duration
	// The player resigns on their first turn with this many Plies made, or
	// after Until.
	Plies int
	Until time.Time
	// Cancel has them cancel the game instead, so Plies must be small enough.
	Cancel bool
	// OnMove, if set, hears that a move of theirs, due at some time, has just been shown.
	OnMove func(due time.Time)
	// OnReply, if set, hears how long the opponent took over a move.
	OnReply func(took time.Duration)
}

// Think returns the time that a player takes over one move.
func Think(random *rand.Rand, pace time.Duration) time.Duration {
	return pace/2 + time.Duration(random.Int64N(int64(pace)+1))
}

// Game is a game that is over, as the player in Seat was shown it.
type Game struct {
	*rookeryv1.Table
	Seat uint32
}

// Outcome is unspecified for a game that was cancelled.
func (g Game) Outcome() rookeryv1.GameOutcome {
	switch result := g.GetState().GetResult(); {
	case result == nil:
		return rookeryv1.GameOutcome_GAME_OUTCOME_UNSPECIFIED
	case len(result.Winners) == 0:
		return rookeryv1.GameOutcome_GAME_OUTCOME_DRAW
	case slices.Contains(result.Winners, g.Seat):
		return rookeryv1.GameOutcome_GAME_OUTCOME_WIN
	}
	return rookeryv1.GameOutcome_GAME_OUTCOME_LOSS
}

// Play plays to its end the game at a table where the player has a seat. It
// fails if the stream does not bear out a move that was acknowledged.
func Play(ctx context.Context, run *loadtest.Run, player *client.Client, table string, style Style) (Game, error) {
	s := &sitter{run: run, player: player, style: style}
	err := s.sit(ctx, table)
	if s.stream != nil {
		defer s.stream.Close()
	}
	for err == nil && s.view.Playing() {
		err = s.step(ctx)
	}
	if err != nil {
		return Game{}, fmt.Errorf("table %s, ply %d: %w", table, len(s.view.GetPlies()), err)
	}
	return Game{Table: s.view.Table, Seat: s.seat}, nil
}

type sitter struct {
	run    *loadtest.Run
	player *client.Client
	style  Style
	stream *client.Stream
	view   View
	seat   uint32
}

func (s *sitter) sit(ctx context.Context, table string) (err error) {
	due := time.Now()
	watching, cancel := context.WithTimeout(ctx, loadtest.Patience)
	defer cancel()
	if s.stream, err = s.player.Watch(watching, "table/"+table); err != nil {
		return fmt.Errorf("watching: %w", err)
	}
	if err := s.follow(ctx, due, func() bool { return s.view.GetState().GetPhase() > rookeryv1.Phase_PHASE_WAITING }); err != nil {
		return err
	}
	at := slices.IndexFunc(s.view.Seats, func(seat *rookeryv1.Seat) bool { return seat.Player == s.player.Player() })
	if at < 0 {
		return errors.New("the player has no seat")
	}
	s.seat = uint32(at)
	return nil
}

// step sees one ply made, or the game end.
func (s *sitter) step(ctx context.Context) error {
	id, ply, position := s.view.Id, len(s.view.Plies), s.view.State.GetPosition()
	made := func() bool { return len(s.view.Plies) > ply || !s.view.Playing() }
	if position.GetTurn() != s.seat {
		began := time.Now()
		err := s.follow(ctx, began.Add(s.style.Pace*3/2), made)
		if err == nil && s.style.OnReply != nil {
			s.style.OnReply(time.Since(began))
		}
		return err
	}
	due := time.Now().Add(Think(s.style.Random, s.style.Pace))
	loadtest.Sleep(ctx, due)
	// Between people, a resignation before both sides have moved would cancel the game.
	mayQuit := ply >= 2 || s.style.Cancel || slices.ContainsFunc(s.view.Seats, func(seat *rookeryv1.Seat) bool { return seat.Computer != nil })
	if mayQuit && (ply >= s.style.Plies || due.After(s.style.Until)) {
		return s.quit(ctx, due)
	}
	if len(position.GetLegal()) == 0 {
		return errors.New("the game is in play, but no move is listed")
	}
	action := position.Legal[s.style.Random.IntN(len(position.Legal))]
	if err := s.run.Call(ctx, s.player, due, &rookeryv1.Move{Table: id, Ply: uint32(ply), Action: action}, nil); err != nil {
		return err
	}
	if err := s.follow(ctx, due, made); err != nil {
		return err
	}
	if s.style.OnMove != nil {
		s.style.OnMove(due)
	}
	return s.view.shows(ply, action)
}

func (s *sitter) quit(ctx context.Context, due time.Time) (err error) {
	want := rookeryv1.GameOutcome_GAME_OUTCOME_LOSS
	if s.style.Cancel {
		want = rookeryv1.GameOutcome_GAME_OUTCOME_UNSPECIFIED
		err = s.run.Call(ctx, s.player, due, &rookeryv1.CancelGame{Table: s.view.Id}, nil)
	} else {
		err = s.run.Call(ctx, s.player, due, &rookeryv1.Resign{Table: s.view.Id}, nil)
	}
	if err == nil {
		err = s.follow(ctx, due, func() bool { return !s.view.Playing() })
	}
	if got := (Game{s.view.Table, s.seat}).Outcome(); err == nil && got != want {
		return fmt.Errorf("giving up was acknowledged, and the stream shows %v", got)
	}
	return err
}

// follow reads the stream until it shows what was due.
func (s *sitter) follow(ctx context.Context, due time.Time, shown func() bool) error {
	defer s.run.Waited(due)
	ctx, cancel := context.WithDeadline(ctx, due.Add(loadtest.Patience))
	defer cancel()
	for !shown() {
		event, err := s.stream.Next(ctx)
		if err != nil {
			return fmt.Errorf("waiting for an update: %w", err)
		}
		if _, err := s.view.Apply(event.Body); err != nil {
			return err
		}
	}
	return nil
}
