package players

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/gateway/client"
	"example.com/rookery/loadtest"
	"example.com/rookery/loadtest/seat"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	// Before each seek, a player enters a room or tries for a board at these odds against.
	roomOdds  = 3
	boardOdds = 4
	// Each side resigns at a ply drawn from this range, so most games give XP.
	fewestPlies, mostPlies = 8, 20
	// withdrawPause is the time between looks at a seek that is being withdrawn.
	withdrawPause = 100 * time.Millisecond
)

// Every game is played at one time control, so all seeks meet in one pool.
const speed = pb.Speed_SPEED_BLITZ

func blitz() *pb.Setup { return &pb.Setup{Time: &pb.TimeControl{BaseMs: 5 * 60_000}} }

// player is one person, from sign-up to the end of the run.
type player struct {
	*scenario
	client *client.Client
	random *rand.Rand
	seeker *client.Stream
	found  string // the table that the last seek led to
	told   record
	failed bool
}

func (p *player) call(ctx context.Context, request, reply proto.Message) error {
	return p.run.Call(ctx, p.client, time.Now(), request, reply)
}

func (p *player) play(ctx context.Context) error {
	err := p.arrive(ctx)
	for err == nil && time.Now().Before(p.until) {
		if p.random.IntN(roomOdds) == 0 {
			err = p.enterRoom(ctx)
		}
		if err == nil && p.random.IntN(boardOdds) == 0 {
			err = p.buyBoard(ctx)
		}
		if err == nil && time.Now().Before(p.until) {
			err = p.playRated(ctx)
		}
	}
	return err
}

func (p *player) arrive(ctx context.Context) (err error) {
	due := time.Now()
	if err := loadtest.SignUp(ctx, p.client); err != nil {
		return err
	}
	p.run.Acked(due)
	p.told.signedUp(loadtest.Nickname(p.client))
	if err := p.call(ctx, &pb.ClaimTokens{}, &pb.Wallet{}); err != nil {
		return err
	}
	p.told.claimed()

	defer p.run.Waited(time.Now())
	ctx, cancel := context.WithTimeout(ctx, loadtest.Patience)
	defer cancel()
	if p.seeker, err = p.client.Watch(ctx, "seeker/"+p.client.Player()); err != nil {
		return fmt.Errorf("watching its seeks: %w", err)
	}
	return nil
}

// spend makes a call that costs tokens. Players ask for what they cannot afford
// too, which must be refused.
func (p *player) spend(ctx context.Context, price int64, request, reply proto.Message) (paid bool, err error) {
	err = p.call(ctx, request, reply)
	if pb.CodeOf(err) == pb.Code_CODE_TOO_FEW_TOKENS && p.told.surely() < price {
		p.told.refusals++
		return false, nil
	}
	return err == nil, err
}

func (p *player) buyBoard(ctx context.Context) error {
	wanted := boards[p.random.IntN(len(boards))]
	if p.told.has(wanted) {
		return nil
	}
	paid, err := p.spend(ctx, wanted.price, &pb.BuyBoard{Board: wanted.name}, &pb.Wallet{})
	if paid {
		p.told.bought(wanted)
	}
	return err
}

// enterRoom plays White in one of the computer's rooms. When the engine has games
// enough, the player cancels or resigns before it has to move.
func (p *player) enterRoom(ctx context.Context) error {
	p.inRooms.Add(1)
	defer p.inRooms.Add(-1)
	room := pb.ComputerRoom(1 + p.random.IntN(len(rooms)))
	request, seated := &pb.PlayComputer{Room: room, Setup: blitz(), Seat: new(uint32(0))}, &pb.Seated{}
	var listed pb.ComputerRooms
	if err := p.call(ctx, &pb.ListComputerRooms{}, &listed); err != nil {
		return err
	}
	request.Reduced = slices.ContainsFunc(listed.Rooms, func(r *pb.RoomTerms) bool { return r.Room == room && r.Reduced })
	terms := rooms[room]
	if request.Reduced {
		terms = reducedRoom
	}
	if paid, err := p.spend(ctx, terms.entry, request, seated); !paid {
		return err
	}
	p.told.entered(terms, seated.Table)

	style := p.style()
	select {
	case p.engines <- struct{}{}:
		defer func() { <-p.engines }()
	default:
		style.Plies = 0
	}
	if p.random.IntN(2) == 0 {
		style.Plies, style.Cancel = 0, true
	}
	game, err := seat.Play(ctx, p.run, p.client, seated.Table, style)
	if err == nil && game.Room != room {
		err = fmt.Errorf("table %s is in %v, not %v", game.Id, game.Room, room)
	}
	if err == nil {
		p.told.played(game)
	}
	return err
}

func (p *player) style() seat.Style {
	plies := fewestPlies + p.random.IntN(mostPlies-fewestPlies+1)
	return seat.Style{Random: p.random, Pace: p.config.Pace, Plies: plies, Until: p.until}
}

func (p *player) playRated(ctx context.Context) error {
	table, err := p.seek(ctx)
	if err != nil || table == "" {
		return err
	}
	p.found = table
	p.inRated.Add(1)
	defer p.inRated.Add(-1)
	game, err := seat.Play(ctx, p.run, p.client, table, p.style())
	switch {
	case err != nil:
		return err
	case !game.Rated:
		return fmt.Errorf("table %s is not rated", table)
	case game.State.Result == nil:
		return fmt.Errorf("table %s was cancelled by %q while its players were there", table, game.State.Cancelled)
	}
	p.told.played(game)
	return nil
}

// seek returns the table of a new game, or "" if the run ended or the seek
// lapsed first, as it may when the player's node dies.
func (p *player) seek(ctx context.Context) (string, error) {
	if err := p.call(ctx, &pb.Seek{Setup: blitz(), Rated: true}, &pb.Seeker{}); err != nil {
		return "", err
	}
	waiting, cancel := context.WithDeadline(ctx, p.until)
	defer cancel()
	for stood := false; ; {
		event, err := p.seeker.Next(waiting)
		if errors.Is(err, context.DeadlineExceeded) {
			return p.withdraw(ctx)
		}
		if err != nil {
			return "", fmt.Errorf("waiting for an opponent: %w", err)
		}
		switch now, ok := event.Body.(*pb.Seeker); {
		case !ok:
		case now.Table != "" && now.Table != p.found:
			return now.Table, nil
		case now.Seek != nil:
			stood = true
		case stood:
			return "", nil
		}
	}
}

// withdraw ends a seek, and returns the table that it led to even so, if any.
func (p *player) withdraw(ctx context.Context) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, loadtest.Patience)
	defer cancel()
	for {
		var now pb.Seeker
		switch err := p.client.Call(ctx, &pb.CancelSeek{}, &now); {
		case err != nil:
			return "", fmt.Errorf("withdrawing a seek: %w", err)
		case now.Table != "" && now.Table != p.found:
			return now.Table, nil
		case now.Seek == nil:
			return "", nil
		}
		loadtest.Sleep(ctx, time.Now().Add(withdrawPause))
	}
}
