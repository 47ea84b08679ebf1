package review

import (
	"example.com/rookery/actors/internal/depict"
	"example.com/rookery/actors/review/internal/grade"
	"example.com/rookery/actors/review/internal/stored"
	pb "example.com/rookery/protos/rookery/v1"
)

var judgements = map[grade.Judgement]pb.Judgement{
	grade.Best:       pb.Judgement_JUDGEMENT_BEST,
	grade.Good:       pb.Judgement_JUDGEMENT_GOOD,
	grade.Inaccuracy: pb.Judgement_JUDGEMENT_INACCURACY,
	grade.Mistake:    pb.Judgement_JUDGEMENT_MISTAKE,
	grade.Blunder:    pb.Judgement_JUDGEMENT_BLUNDER,
}

// report judges the moves as far as their positions have been evaluated.
func report(summary *pb.ReviewSummary, a *stored.Analysis) (*pb.Review, error) {
	g, err := opening(summary.Game)
	if err != nil {
		return nil, err
	}
	r := &pb.Review{Summary: summary, Fen: g.FEN(), Evaluations: a.Evaluations, Complete: len(a.Evaluations) > len(a.Actions)}
	var judged []grade.Move
	for i, action := range a.Actions {
		seat := g.Turn()
		ply, err := replay(g, action)
		if err != nil {
			return nil, err
		}
		move := &pb.ReviewedMove{Ply: ply, Fen: g.FEN()}
		r.Moves = append(r.Moves, move)
		if i+1 >= len(a.Evaluations) {
			continue
		}
		before, after := a.Evaluations[i], a.Evaluations[i+1]
		m := grade.Move{
			Seat: seat, Before: grade.Chances(before.Chances), After: grade.Chances(after.Chances),
			Best: len(before.Line) > 0 && before.Line[0].Action == action,
		}
		move.Judgement, move.Loss, judged = judgements[m.Judgement()], float32(m.Loss()), append(judged, m)
	}
	if r.Complete {
		r.Accuracy = []float32{float32(grade.Accuracy(judged, 0)), float32(grade.Accuracy(judged, 1))}
		r.KeyMoments = depict.Numbers(grade.KeyMoments(judged))
	}
	return r, nil
}
