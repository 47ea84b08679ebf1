package admin

import (
	"context"
	"maps"
	"slices"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/gateway/internal/rpc"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/address"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

type puzzles struct{ actors rpc.Client }

// checker is a shelf that holds no puzzles, so that checking an import keeps no solver waiting.
var checker = actor.ID{Kind: address.PuzzlesKind, Name: "checker"}

// removalLimit is the most ids in one request.
const removalLimit = 1000

type rows = map[string]*adminv1.ImportedPuzzle

// check has the rules judge some puzzles, and shares them out among their shelves.
func (p puzzles) check(ctx context.Context, given []*adminv1.ImportedPuzzle) (map[actor.ID]rows, error) {
	checked, err := command[*nodev1.CheckedPuzzles](ctx, p.actors, checker, &adminv1.ImportPuzzlesRequest{Puzzles: given})
	shares := map[actor.ID]rows{}
	for id, puzzle := range checked.GetPuzzles() {
		shelf := address.ShelfOf(id)
		if shares[shelf] == nil {
			shares[shelf] = rows{}
		}
		shares[shelf][id] = puzzle
	}
	return shares, err
}

// askShelves gives each shelf a command made of its share, all at once.
func askShelves[Answer proto.Message, Share any](ctx context.Context, p puzzles, shares map[actor.ID]Share, commandOf func(Share) proto.Message) ([]Answer, error) {
	return askEach(slices.Collect(maps.Keys(shares)), func(shelf actor.ID) (Answer, error) {
		return command[Answer](ctx, p.actors, shelf, commandOf(shares[shelf]))
	})
}

func (p puzzles) ImportPuzzles(ctx context.Context, r *adminv1.ImportPuzzlesRequest) (*adminv1.ImportPuzzlesResponse, error) {
	shares, err := p.check(ctx, r.Puzzles)
	if err != nil {
		return nil, err
	}
	answers, err := askShelves[*adminv1.ImportPuzzlesResponse](ctx, p, shares, func(share rows) proto.Message { return &nodev1.CheckedPuzzles{Puzzles: share} })
	if err != nil {
		return nil, err
	}
	total := &adminv1.ImportPuzzlesResponse{}
	for _, answer := range answers {
		total.Added += answer.Added
	}
	total.Known = uint32(len(r.Puzzles)) - total.Added
	return total, nil
}

func (p puzzles) CorrectPuzzles(ctx context.Context, r *adminv1.CorrectPuzzlesRequest) (*adminv1.CorrectPuzzlesResponse, error) {
	shares, err := p.check(ctx, r.Puzzles)
	if err != nil {
		return nil, err
	}
	answers, err := askShelves[*adminv1.CorrectPuzzlesResponse](ctx, p, shares, func(share rows) proto.Message { return &nodev1.CheckedCorrections{Puzzles: share} })
	if err != nil {
		return nil, err
	}
	total := &adminv1.CorrectPuzzlesResponse{}
	for _, answer := range answers {
		total.Added, total.Corrected = total.Added+answer.Added, total.Corrected+answer.Corrected
	}
	total.Known = uint32(len(r.Puzzles)) - total.Added - total.Corrected
	return total, nil
}

func (p puzzles) RemovePuzzles(ctx context.Context, r *adminv1.RemovePuzzlesRequest) (*adminv1.RemovePuzzlesResponse, error) {
	if len(r.Ids) > removalLimit {
		return nil, connectError(pb.Code_CODE_INVALID.Errorf("a request has at most %d ids, not %d", removalLimit, len(r.Ids)))
	}
	shares := map[actor.ID][]string{}
	for _, id := range slices.Compact(slices.Sorted(slices.Values(r.Ids))) {
		shares[address.ShelfOf(id)] = append(shares[address.ShelfOf(id)], id)
	}
	answers, err := askShelves[*adminv1.RemovePuzzlesResponse](ctx, p, shares, func(ids []string) proto.Message { return &adminv1.RemovePuzzlesRequest{Ids: ids} })
	if err != nil {
		return nil, err
	}
	total := &adminv1.RemovePuzzlesResponse{}
	for _, answer := range answers {
		total.Removed, total.Unknown = total.Removed+answer.Removed, append(total.Unknown, answer.Unknown...)
	}
	slices.Sort(total.Unknown)
	return total, nil
}
