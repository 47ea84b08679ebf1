package soak

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/rookery/gateway/client"
	"example.com/rookery/loadtest"
	"example.com/rookery/loadtest/seat"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	// A game is resigned after 4 to 10 plies.
	fewestPlies, morePlies = 4, 7
	// movesInTurn is how many thinking times make up Config.Every.
	movesInTurn = 24
	// One game in spectatorShare has a spectator.
	spectatorShare = 4
)

// table is a regular, who plays one stranger after another. All come on new
// sockets for each game.
type table struct {
	*Scenario
	random  *rand.Rand
	regular string // their token
}

// keepTable starts games by the clock, so that a slow spell does not change
// the load that follows it.
func (s *Scenario) keepTable(ctx context.Context, number int) {
	t, every := &table{Scenario: s, random: s.run.Random(number)}, s.config.Every
	due := s.began.Add(every * time.Duration(number) / time.Duration(s.config.Tables))
	for due.Sub(s.began) < s.run.Duration && loadtest.Sleep(ctx, due) {
		if err := t.play(ctx); err != nil {
			s.run.Error(err)
		}
		due = due.Add(time.Since(due).Truncate(every) + every)
	}
}

func (t *table) play(ctx context.Context) error {
	regular, err := t.dial(ctx, t.regular)
	if err != nil {
		return err
	}
	defer regular.Close()
	t.regular = regular.Token()
	stranger, err := t.dial(ctx, "")
	if err != nil {
		return err
	}
	defer stranger.Close()

	var seated pb.Seated
	setup := &pb.Setup{Variant: "standard", Time: &pb.TimeControl{BaseMs: 600_000}}
	if err := t.run.Call(ctx, regular, time.Now(), &pb.CreateTable{Setup: setup, Seats: []*pb.Sitter{{Me: true}, {}}}, &seated); err != nil {
		return err
	}
	if err := t.run.Call(ctx, stranger, time.Now(), &pb.JoinTable{Table: seated.Table}, nil); err != nil {
		return err
	}
	t.live.Add(1)
	defer t.live.Add(-1)

	game, playing := errgroup.WithContext(ctx)
	plies := fewestPlies + t.random.IntN(morePlies)
	for _, player := range []*client.Client{regular, stranger} {
		style := seat.Style{
			Random: rand.New(rand.NewPCG(t.random.Uint64(), 0)),
			Pace:   t.config.Every / movesInTurn, Plies: plies, Until: t.began.Add(t.run.Duration),
		}
		game.Go(func() error {
			_, err := seat.Play(playing, t.run, player, seated.Table, style)
			return err
		})
	}
	if t.random.IntN(spectatorShare) == 0 {
		game.Go(func() error { return t.glance(playing, seated.Table) })
	}
	if err := game.Wait(); err != nil {
		return err
	}
	t.finished.Add(1)
	return nil
}

// glance watches a game for a move or so, and hangs up with the watch still open.
func (t *table) glance(ctx context.Context, id string) error {
	spectator, err := t.dial(ctx, "")
	if err != nil {
		return err
	}
	defer spectator.Close()
	ctx, cancel := context.WithTimeout(ctx, loadtest.Patience)
	defer cancel()
	if _, err := spectator.Watch(ctx, "table/"+id); err != nil {
		return fmt.Errorf("watching table %s: %w", id, err)
	}
	loadtest.Sleep(ctx, time.Now().Add(t.config.Every/movesInTurn))
	return nil
}

func (t *table) dial(ctx context.Context, token string) (*client.Client, error) {
	defer t.run.Waited(time.Now())
	ctx, cancel := context.WithTimeout(ctx, loadtest.Patience)
	defer cancel()
	urls := t.run.Cluster().URLs()
	first := t.random.IntN(len(urls))
	return client.Dial(ctx, slices.Concat(urls[first:], urls[:first]), client.Options{Token: token})
}
