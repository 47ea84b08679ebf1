package overload

import (
	"context"
	"fmt"
	"strings"

	"example.com/rookery/gateway/client"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

// script is what every game plays, so that the clients leave the processors to the nodes.
var script = strings.Fields(`a2a3 a7a6 b2b3 b7b6 c2c3 c7c6 d2d3 d7d6 e2e3 e7e6 f2f3 f7f6 g2g3 g7g6 h2h3 h7h6
	a3a4 a6a5 b3b4 b6b5 c3c4 c6c5 d3d4 d6d5 e3e4 e6e5 f3f4 f6f5 g3g4 g6g5 h3h4 h6h5`)

// game is a table with no clock, and how much of the script it has been sent.
type game struct {
	table       string
	sent, acked int
}

// open makes a table, at which the host has White, or both seats.
func open(ctx context.Context, host *client.Client, both bool) (*game, error) {
	var seated rookeryv1.Seated
	create := &rookeryv1.CreateTable{Seats: []*rookeryv1.Sitter{{Me: true}, {Me: both}}}
	if err := host.Call(ctx, create, &seated); err != nil {
		return nil, fmt.Errorf("making a table: %w", err)
	}
	return &game{table: seated.Table}, nil
}

func (g *game) move(ctx context.Context, player *client.Client) error {
	g.sent++
	if err := player.Call(ctx, &rookeryv1.Move{Table: g.table, Ply: uint32(g.acked), Action: script[g.acked]}, nil); err != nil {
		return fmt.Errorf("table %s, ply %d: %w", g.table, g.acked, err)
	}
	g.acked++
	return nil
}

// compare takes the plies of the table, which are nil if it is gone. A move that
// had no answer may be there or not.
func (g *game) compare(held []string) (lost, doubled int) {
	if held == nil {
		return 1 + g.acked, 0
	}
	right := 0
	for right < min(len(held), g.sent) && held[right] == script[right] {
		right++
	}
	return max(0, g.acked-right), len(held) - right
}

// read returns the plies that a table holds, or nil if there is none.
func read(ctx context.Context, reader *client.Client, table string) ([]string, error) {
	stream, err := reader.Watch(ctx, "table/"+table)
	if rookeryv1.CodeOf(err) == rookeryv1.Code_CODE_NOT_FOUND {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("reading table %s: %w", table, err)
	}
	defer stream.Close()
	for {
		event, err := stream.Next(ctx)
		if err != nil {
			return nil, fmt.Errorf("reading table %s: %w", table, err)
		}
		if snapshot, ok := event.Body.(*rookeryv1.Table); ok {
			plies := []string{}
			for _, ply := range snapshot.Plies {
				plies = append(plies, ply.Action)
			}
			return plies, nil
		}
	}
}
