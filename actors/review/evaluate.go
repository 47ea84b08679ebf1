package review

import (
	"context"

	pb "example.com/rookery/protos/rookery/v1"
)

// Evaluate answers a question outside any actor, and so with no limit or record.
// Stockfish searches so many positions.
func Evaluate(ctx context.Context, engines Engines, nodes int, question *pb.Evaluate) (*pb.Evaluation, error) {
	g, err := position(question)
	if err != nil {
		return nil, err
	}
	return (&analyst{Engines: engines, nodes: nodes}).evaluate(ctx, g)
}
