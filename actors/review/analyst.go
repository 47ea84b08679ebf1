package review

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/review/internal/grade"
	"example.com/rookery/actors/review/internal/stored"
	"example.com/rookery/games"
	"example.com/rookery/games/engine"
	"example.com/rookery/games/uci"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	builtIn = "Rookery"
	// lineLength is the plies of a line that are kept. The built-in engine has to
	// search for each of its own, and so gives fewer.
	lineLength        = 8
	builtInLineLength = 4
)

// Engines are those of a node, which reviews use while no computer player does.
type Engines struct {
	BuiltIn *engine.Pool
	// Stockfish is nil on a node that has none.
	Stockfish *uci.Pool
}

// Job names the next position to evaluate. A question goes first, since its
// player is looking at it.
func (s *study) Job() string {
	switch {
	case s.asking():
		return s.Question.Variant + "/" + s.Question.Fen
	case len(s.Pending) > 0:
		return fmt.Sprint(s.Pending[0].Id, "#", len(s.Pending[0].Evaluations))
	}
	return ""
}

func (s *study) asking() bool { return s.Question != nil && s.Answer == nil }

func (s *study) Prepare() func(context.Context) (proto.Message, error) {
	g, err := s.next()
	analyst, asking := s.analyst, s.asking()
	return func(ctx context.Context) (proto.Message, error) {
		if err != nil {
			return nil, err
		}
		evaluation, err := analyst.evaluate(ctx, g)
		if asking {
			return &stored.Answered{Evaluation: evaluation}, err
		}
		return &stored.Analysed{Evaluation: evaluation}, err
	}
}

// next returns the game that the job is about.
func (s *study) next() (*games.Game, error) {
	if s.asking() {
		return position(s.Question)
	}
	a := s.Pending[0]
	g, err := opening(s.summary(a.Id).Game)
	for i := 0; err == nil && i < len(a.Evaluations); i++ {
		_, err = replay(g, a.Actions[i])
	}
	return g, err
}

// analyst evaluates positions for all the reviews on a node.
type analyst struct {
	Engines
	nodes, queue int
	load         atomic.Int64 // the evaluations under way, which is one for each player
}

func (a *analyst) full() bool { return a.load.Load() >= int64(a.queue) }

// evaluate uses up g.
func (a *analyst) evaluate(ctx context.Context, g *games.Game) (*pb.Evaluation, error) {
	if result, over := g.Result(); over {
		return final(result), nil
	}
	a.load.Add(1)
	defer a.load.Add(-1)
	found, err := a.search(ctx, g)
	if err != nil {
		return nil, err
	}
	if g.Turn() != 0 {
		found.Score, found.Mate = -found.Score, -found.Mate
	}
	e := &pb.Evaluation{
		Centipawns: int32(found.Score), Mate: int32(found.Mate), Engine: found.Engine,
		Chances: float32(grade.ChancesOf(found.Score, found.Mate)),
	}
	for _, action := range found.Line[:min(len(found.Line), lineLength)] {
		ply, err := play(g, action)
		if err != nil {
			return nil, err
		}
		e.Line = append(e.Line, ply)
	}
	return e, nil
}

func final(result games.Result) *pb.Evaluation {
	switch {
	case len(result.Winners) == 0:
		return &pb.Evaluation{Chances: float32(grade.Even)}
	case result.Winners[0] == 0:
		return &pb.Evaluation{Chances: 100}
	}
	return &pb.Evaluation{}
}

func (a *analyst) search(ctx context.Context, g *games.Game) (uci.Answer, error) {
	if a.Stockfish != nil {
		answer, err := a.Stockfish.Background(ctx, uci.Query{Game: g, Nodes: a.nodes})
		// Only a Stockfish that cannot do the work hands it to the weaker engine.
		if !errors.Is(err, uci.ErrEngine) && !errors.Is(err, uci.ErrUnsupported) {
			return answer, err
		}
	}
	return a.searchBuiltIn(ctx, g.Clone())
}

// searchBuiltIn makes a line by playing on from the best move, at a lower level.
func (a *analyst) searchBuiltIn(ctx context.Context, g *games.Game) (uci.Answer, error) {
	answer := uci.Answer{Engine: builtIn}
	for level := engine.Sharp; len(answer.Line) < builtInLineLength && !g.Over(); level = engine.Tricky {
		choice, err := a.BuiltIn.Background(ctx, g, level, 0)
		if err == nil {
			err = g.Play(choice.Action)
		}
		if err != nil {
			return uci.Answer{}, err
		}
		// It counts a mate in plies, and an answer in the winner's moves.
		switch answer.Line = append(answer.Line, choice.Action); {
		case level != engine.Sharp:
		case choice.Mate > 0:
			answer.Mate = (choice.Mate + 1) / 2
		case choice.Mate < 0:
			answer.Mate = (choice.Mate - 1) / 2
		default:
			answer.Score = choice.Score
		}
	}
	return answer, nil
}
