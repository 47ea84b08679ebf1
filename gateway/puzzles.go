package gateway

import (
	"cmp"
	"context"
	"math/rand/v2"
	"strconv"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
	"google.golang.org/protobuf/proto"

	"example.com/rookery/cluster"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

// puzzleChecker is a shelf that holds nothing, so that checking an import keeps no solver waiting.
var puzzleChecker = cluster.ID{Kind: nodev1.PuzzlesKind, Name: "checker"}

// nextPuzzle goes from shelf to shelf until one deals a puzzle that is new to the caller.
func (c *call) nextPuzzle(r *rookeryv1.NextPuzzle) (proto.Message, error) {
	var tried string
	for _, shelf := range rand.Perm(nodev1.PuzzleShelves) {
		hand, err := as[*nodev1.PuzzleHand](c.read(nodev1.PuzzlesKind, strconv.Itoa(shelf), r))
		if err != nil {
			return nil, err
		}
		if len(hand.Ids) == 0 {
			continue
		}
		untried, err := as[*nodev1.PuzzleHand](c.read(nodev1.PlayerKind, c.caller.Player, hand))
		if err != nil {
			return nil, err
		}
		if len(untried.Ids) > 0 {
			return c.playPuzzle(&rookeryv1.PlayPuzzle{Id: untried.Ids[0]})
		}
		tried = cmp.Or(tried, hand.Ids[0])
	}
	if tried == "" {
		return nil, rookeryv1.Code_CODE_NOT_FOUND.Errorf("no puzzle has this theme and difficulty")
	}
	puzzle, err := c.playPuzzle(&rookeryv1.PlayPuzzle{Id: tried})
	if err != nil {
		return nil, err
	}
	puzzle.Repeat = true
	return puzzle, nil
}

// playPuzzle has the shelf judge, and tells the caller's actor anything that counts. Neither minds
// hearing it twice.
func (c *call) playPuzzle(r *rookeryv1.PlayPuzzle) (*rookeryv1.Puzzle, error) {
	puzzle, err := as[*rookeryv1.Puzzle](c.read(nodev1.PuzzlesKind, nodev1.PuzzleShelf(r.Id), r))
	if err != nil {
		return nil, err
	}
	tried := &rookeryv1.TriedPuzzle{Id: puzzle.Id, Verdict: puzzle.Verdict}
	if puzzle.Hint != "" {
		tried.Verdict = rookeryv1.PuzzleVerdict_PUZZLE_VERDICT_WRONG
	}
	var news proto.Message = &nodev1.NotePuzzle{Tried: tried, Difficulty: puzzle.Difficulty, Themes: puzzle.Themes}
	if tried.Verdict == rookeryv1.PuzzleVerdict_PUZZLE_VERDICT_OPEN {
		news = &rookeryv1.GetPuzzleProgress{}
	}
	puzzle.Progress, err = as[*rookeryv1.PuzzleProgress](c.read(nodev1.PlayerKind, c.caller.Player, news))
	return puzzle, err
}

func (a admin) ImportPuzzles(ctx context.Context, r *adminv1.ImportPuzzlesRequest) (*adminv1.ImportPuzzlesResponse, error) {
	checked, err := order[*nodev1.CheckedPuzzles](ctx, a, puzzleChecker, r)
	if err != nil {
		return nil, err
	}
	shares := map[string]map[string]*adminv1.ImportedPuzzle{}
	for id, puzzle := range checked.Puzzles {
		shelf := nodev1.PuzzleShelf(id)
		if shares[shelf] == nil {
			shares[shelf] = map[string]*adminv1.ImportedPuzzle{}
		}
		shares[shelf][id] = puzzle
	}
	var shelves errgroup.Group
	var added atomic.Uint32
	for shelf, share := range shares {
		shelves.Go(func() error {
			to := cluster.ID{Kind: nodev1.PuzzlesKind, Name: shelf}
			answer, err := order[*adminv1.ImportPuzzlesResponse](ctx, a, to, &nodev1.CheckedPuzzles{Puzzles: share})
			added.Add(answer.GetAdded())
			return err
		})
	}
	if err := shelves.Wait(); err != nil {
		return nil, err
	}
	return &adminv1.ImportPuzzlesResponse{Added: added.Load(), Known: uint32(len(r.Puzzles)) - added.Load()}, nil
}
