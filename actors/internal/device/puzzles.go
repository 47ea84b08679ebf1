package device

import (
	"cmp"
	"math/rand/v2"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/internal/address"
	"example.com/rookery/internal/policy"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// nextPuzzle prefers one that the owner has not tried here.
func (d *Device) nextPuzzle(r *pb.NextPuzzle) (*pb.Puzzle, error) {
	var suitable, untried []string
	for _, shelf := range rand.Perm(address.PuzzleShelves) {
		hand, err := as[*nodev1.PuzzleHand](d.ask(address.Shelf(shelf), r))
		if err != nil {
			return nil, err
		}
		suitable = append(suitable, hand.Ids...)
		if hand, err = as[*nodev1.PuzzleHand](d.ask(address.Player(d.owner.Player), hand)); err != nil {
			return nil, err
		}
		if untried = hand.Ids; len(untried) > 0 {
			break
		}
	}
	id := cmp.Or(append(untried, suitable...)...)
	if id == "" {
		return nil, pb.Code_CODE_NOT_FOUND.Errorf("no puzzle has this theme and difficulty")
	}
	puzzle, err := d.playPuzzle(&pb.PlayPuzzle{Id: id})
	if err == nil {
		puzzle.Repeat = len(untried) == 0
	}
	return puzzle, err
}

func (d *Device) playPuzzle(r *pb.PlayPuzzle) (*pb.Puzzle, error) {
	puzzle, err := as[*pb.Puzzle](d.ask(address.ShelfOf(r.Id), r))
	if err != nil {
		return nil, err
	}

	var progress proto.Message = &pb.GetPuzzleProgress{}
	if attempt := policy.PuzzleAttempt(puzzle); attempt != nil {
		progress = attempt
	}
	puzzle.Progress, err = as[*pb.PuzzleProgress](d.ask(address.Player(d.owner.Player), progress))
	return puzzle, err
}
