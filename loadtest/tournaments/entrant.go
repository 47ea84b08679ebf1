package tournaments

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/gateway/client"
	"example.com/rookery/loadtest"
	"example.com/rookery/loadtest/seat"
	pb "example.com/rookery/protos/rookery/v1"
)

// Each side resigns at a ply drawn from this range, so both have moved.
const fewestPlies, mostPlies = 2, 8

// entrant is one person. They learn of their games from their own stream alone.
type entrant struct {
	*scenario
	client *client.Client
	random *rand.Rand
	self   *client.Stream
	told   told
	// entries is how many events they expect to hear the end of.
	entries uint32
}

func (p *entrant) call(ctx context.Context, request, reply proto.Message) error {
	return p.run.Call(ctx, p.client, time.Now(), request, reply)
}

func (p *entrant) arrive(ctx context.Context) (err error) {
	p.told = told{player: p.client.Player(), games: map[string]toldGame{}, events: map[string]bool{}}
	if err = loadtest.SignUp(ctx, p.client); err == nil {
		p.self, err = p.client.Watch(ctx, "player/"+p.client.Player())
	}
	return err
}

// play takes part in an event, or goes through a queue again and again.
func (p *entrant) play(ctx context.Context, event *pb.Tournament) error {
	for again := true; again; again = event.Queue && time.Now().Before(p.lastEntry) {
		err := p.call(ctx, &pb.JoinTournament{Tournament: event.Id}, &pb.Participation{})
		if code := pb.CodeOf(err); code == pb.Code_CODE_ENTRY_CLOSED || code == pb.Code_CODE_TOO_FEW_TOKENS {
			p.told.turnedAway = code == pb.Code_CODE_ENTRY_CLOSED
			return nil
		} else if err != nil {
			return err
		}
		p.entries++
		p.told.fees++
		if err := p.follow(ctx, event); err != nil {
			return err
		}
	}
	if event != p.arena {
		return nil
	}
	// News of the Arena's end may overtake that of a game paired just before it.
	var last pb.TournamentGames
	err := p.call(ctx, &pb.ListTournamentGames{Tournament: event.Id, Player: p.client.Player(), NewestFirst: true, Limit: 1}, &last)
	if err != nil || len(last.Games) == 0 {
		return err
	}
	return p.sit(ctx, event, last.Games[0].Table)
}

// follow plays the games that come, until the event is over or the queue is left.
func (p *entrant) follow(ctx context.Context, event *pb.Tournament) error {
	for queued := event.Queue; ; {
		until := time.Now().Add(loadtest.Patience)
		if queued {
			until = p.lastEntry
		}
		waiting, cancel := context.WithDeadline(ctx, until)
		news, err := p.self.Next(waiting)
		cancel()
		if queued && errors.Is(err, context.DeadlineExceeded) {
			if left, err := p.leave(ctx, event); left || err != nil {
				return err
			}
			queued = false
			continue
		} else if err != nil {
			return fmt.Errorf("waiting for a game, or the end of %s: %w", event.Terms.Name, err)
		}
		me, _ := news.Body.(*pb.Me)
		for _, game := range me.GetRunning() {
			if err := p.sit(ctx, event, game.Table); err != nil {
				return err
			}
		}
		// Each event's end leaves one notification.
		if me.GetUnreadNotifications() >= p.entries {
			return nil
		}
	}
}

// leave gives up a queue, unless it has filled meanwhile.
func (p *entrant) leave(ctx context.Context, queue *pb.Tournament) (left bool, err error) {
	err = p.call(ctx, &pb.LeaveTournament{Tournament: queue.Id}, &pb.Participation{})
	if pb.CodeOf(err) == pb.Code_CODE_NOT_JOINED {
		return false, nil
	}
	if err == nil {
		p.told.refunds++
	}
	return err == nil, err
}

// sit plays a game, unless it is one that the player has already played.
func (p *entrant) sit(ctx context.Context, event *pb.Tournament, at string) error {
	if _, played := p.told.games[at]; played {
		return nil
	}
	p.inPlay[event.Terms.Format].Add(1)
	defer p.inPlay[event.Terms.Format].Add(-1)
	plies := fewestPlies + p.random.IntN(mostPlies-fewestPlies+1)
	game, err := seat.Play(ctx, p.run, p.client, at, seat.Style{Random: p.random, Pace: p.config.Pace, Plies: plies, Until: time.Now().Add(time.Hour)})
	if err == nil {
		p.told.games[at] = toldGame{event: game.Fixture.GetTournament(), round: game.Fixture.GetRound(), outcome: game.Outcome()}
		p.told.events[game.Fixture.GetTournament()] = true
	}
	return err
}
