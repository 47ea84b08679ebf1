package puzzles

import (
	"errors"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/depict"
	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/games"
	"example.com/rookery/games/puzzle"
	pb "example.com/rookery/protos/rookery/v1"
)

var verdicts = map[puzzle.Verdict]pb.PuzzleVerdict{
	puzzle.Open:   pb.PuzzleVerdict_PUZZLE_VERDICT_OPEN,
	puzzle.Wrong:  pb.PuzzleVerdict_PUZZLE_VERDICT_WRONG,
	puzzle.Solved: pb.PuzzleVerdict_PUZZLE_VERDICT_SOLVED,
}

func (s *shelf) play(t *machine.Turn, request *pb.PlayPuzzle) (proto.Message, error) {
	if pb.PuzzleHelp_name[int32(request.Help)] == "" {
		return nil, pb.Code_CODE_INVALID.Errorf("the help is a hint, the solution or none")
	}
	p, ours, err := s.find(t, request.Id)
	if err != nil {
		return nil, err
	}
	attempt, err := p.Try(request.Moves)
	if errors.Is(err, puzzle.ErrEnded) {
		return nil, pb.Code_CODE_FINISHED.Errorf("%v", err)
	} else if err != nil {
		return nil, pb.Code_CODE_ILLEGAL_MOVE.Errorf("%.300v", err)
	}
	reply := &pb.Puzzle{
		Id: p.ID, Rating: uint32(p.Rating), Estimated: ours, Difficulty: string(p.Difficulty()),
		Themes: respell[string](p.Themes), Verdict: verdicts[attempt.Verdict],
	}
	switch {
	case attempt.Verdict != puzzle.Open:
	case request.Help == pb.PuzzleHelp_PUZZLE_HELP_HINT:
		reply.Hint = attempt.Rest[0].From().String()
	case request.Help == pb.PuzzleHelp_PUZZLE_HELP_SOLUTION:
		attempt.Played, reply.Verdict = append(attempt.Played, attempt.Rest...), pb.PuzzleVerdict_PUZZLE_VERDICT_SHOWN
	}
	if reply.Steps, err = steps(p, attempt.Played, reply.Verdict == pb.PuzzleVerdict_PUZZLE_VERDICT_OPEN); err != nil {
		return nil, err
	}
	reply.Solver = reply.Steps[1].Position.Turn
	return reply, nil
}

func steps(p puzzle.Puzzle, moves []games.Action, open bool) ([]*pb.PuzzleStep, error) {
	game, err := p.Start()
	if err != nil {
		return nil, err
	}
	list := []*pb.PuzzleStep{{Board: depict.Board(game), Position: depict.Position(game, false)}}
	for i, move := range moves {
		ply, err := depict.Judge(game, game.Turn(), move)
		if err == nil {
			err = game.Apply(move)
		}
		if err != nil {
			return nil, err
		}
		list = append(list, &pb.PuzzleStep{Ply: ply, Board: depict.Board(game), Position: depict.Position(game, open && i == len(moves)-1)})
	}
	return list, nil
}
