package overload

import (
	"context"
	"fmt"
	"time"

	"example.com/rookery/gateway/client"
	"example.com/rookery/loadtest"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

// pair is two people at a table, which both watch. Theirs are the moves that are measured.
type pair struct {
	*game
	players []*client.Client
	streams [2]*client.Stream
}

// seat puts the clients at tables, two by two.
func seat(ctx context.Context, clients []*client.Client) ([]pair, error) {
	pairs := make([]pair, len(clients)/2)
	return pairs, loadtest.Each(ctx, len(pairs), func(ctx context.Context, n int) (err error) {
		p := &pairs[n]
		p.players = clients[2*n : 2*n+2]
		if p.game, err = open(ctx, p.players[0], false); err != nil {
			return err
		}
		err = p.players[1].Call(ctx, &rookeryv1.JoinTable{Table: p.table}, nil)
		for side := 0; side < 2 && err == nil; side++ {
			p.streams[side], err = p.players[side].Watch(ctx, "table/"+p.table)
		}
		return err
	})
}

// step has one player move, and the other see it.
func (p pair) step(ctx context.Context, run *loadtest.Run, due time.Time) error {
	ctx, cancel := context.WithDeadline(ctx, due.Add(loadtest.Patience))
	defer cancel()
	defer run.Waited(due)
	side := p.acked % 2
	if err := p.move(ctx, p.players[side]); err != nil {
		return err
	}
	run.Acked(due)
	for ply := 0; ply < p.acked; {
		event, err := p.streams[1-side].Next(ctx)
		if err != nil {
			return fmt.Errorf("table %s, waiting for ply %d: %w", p.table, p.acked, err)
		}
		if update, ok := event.Body.(interface{ GetState() *rookeryv1.TableState }); ok {
			ply = int(update.GetState().GetPly())
		}
	}
	return nil
}

// rise ends the pairs' watches, and returns their games.
func rise(pairs []pair) (games []*game) {
	for _, p := range pairs {
		p.streams[0].Close()
		p.streams[1].Close()
		games = append(games, p.game)
	}
	return games
}
