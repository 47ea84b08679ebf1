package policy

import pb "example.com/rookery/protos/rookery/v1"

// ExportedReview is a review as an export has it.
func ExportedReview(review *pb.Review) *pb.ExportedReview {
	s := review.Summary
	short := &pb.ExportedReview{Id: s.Id, Game: s.Game, Date: s.Date, ExpiresMs: s.ExpiresMs, Fen: review.Fen, Accuracy: review.Accuracy}
	for _, move := range review.Moves {
		short.Moves = append(short.Moves, move.Ply)
	}
	for _, e := range review.Evaluations {
		opinion := &pb.ExportedEvaluation{Centipawns: e.Centipawns, Mate: e.Mate, Chances: e.Chances, Engine: e.Engine}
		for _, ply := range e.Line {
			opinion.Line = append(opinion.Line, ply.San)
		}
		short.Evaluations = append(short.Evaluations, opinion)
	}
	return short
}
