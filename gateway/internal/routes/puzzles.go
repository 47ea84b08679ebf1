package routes

import (
	"cmp"
	"math/rand/v2"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/gateway/internal/rpc"
	"example.com/rookery/internal/address"
	"example.com/rookery/internal/policy"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// nextPuzzle goes from shelf to shelf until one deals a puzzle that is new to the caller.
func nextPuzzle(c *call, r *pb.NextPuzzle) (proto.Message, error) {
	var tried string
	for _, shelf := range rand.New(rand.NewChaCha8(c.digest())).Perm(address.PuzzleShelves) {
		hand, err := rpc.As[*nodev1.PuzzleHand](c.query(address.Shelf(shelf), r))
		if err != nil {
			return nil, err
		}
		if len(hand.Ids) == 0 {
			continue
		}
		untried, err := rpc.As[*nodev1.PuzzleHand](c.query(address.Player(c.player()), hand))
		if err != nil {
			return nil, err
		}
		if len(untried.Ids) > 0 {
			return playPuzzle(c, &pb.PlayPuzzle{Id: untried.Ids[0]})
		}
		tried = cmp.Or(tried, hand.Ids[0])
	}
	if tried == "" {
		return nil, pb.Code_CODE_NOT_FOUND.Errorf("no puzzle has this theme and difficulty")
	}
	puzzle, err := playPuzzle(c, &pb.PlayPuzzle{Id: tried})
	if err != nil {
		return nil, err
	}
	puzzle.Repeat = true
	return puzzle, nil
}

// playPuzzle has the shelf judge the moves, and the caller's actor note the
// attempt. Both steps are idempotent, so neither needs the request's id.
func playPuzzle(c *call, r *pb.PlayPuzzle) (*pb.Puzzle, error) {
	puzzle, err := rpc.As[*pb.Puzzle](c.query(address.ShelfOf(r.Id), r))
	if err != nil {
		return nil, err
	}
	var progress proto.Message = &pb.GetPuzzleProgress{}
	if attempt := policy.PuzzleAttempt(puzzle); attempt != nil {
		progress = attempt
	}
	puzzle.Progress, err = rpc.As[*pb.PuzzleProgress](c.query(address.Player(c.player()), progress))
	return puzzle, err
}
