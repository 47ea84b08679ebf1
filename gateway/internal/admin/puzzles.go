package admin

import (
	"context"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"example.com/rookery/gateway/internal/rpc"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/address"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
)

type puzzles struct{ actors rpc.Client }

// checker is a shelf that holds no puzzles, so that checking an import keeps no solver waiting.
var checker = actor.ID{Kind: address.PuzzlesKind, Name: "checker"}

func (p puzzles) ImportPuzzles(ctx context.Context, r *adminv1.ImportPuzzlesRequest) (*adminv1.ImportPuzzlesResponse, error) {
	checked, err := command[*nodev1.CheckedPuzzles](ctx, p.actors, checker, r)
	if err != nil {
		return nil, err
	}
	shares := map[actor.ID]map[string]*adminv1.ImportedPuzzle{}
	for id, puzzle := range checked.Puzzles {
		shelf := address.ShelfOf(id)
		if shares[shelf] == nil {
			shares[shelf] = map[string]*adminv1.ImportedPuzzle{}
		}
		shares[shelf][id] = puzzle
	}
	var shelves errgroup.Group
	var added atomic.Uint32
	for shelf, share := range shares {
		shelves.Go(func() error {
			answer, err := command[*adminv1.ImportPuzzlesResponse](ctx, p.actors, shelf, &nodev1.CheckedPuzzles{Puzzles: share})
			added.Add(answer.GetAdded())
			return err
		})
	}
	if err := shelves.Wait(); err != nil {
		return nil, err
	}
	return &adminv1.ImportPuzzlesResponse{Added: added.Load(), Known: uint32(len(r.Puzzles)) - added.Load()}, nil
}
