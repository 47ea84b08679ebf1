package device

import (
	"context"
	"sync"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/review"
	"example.com/rookery/internal/address"
	pb "example.com/rookery/protos/rookery/v1"
)

func (d *Device) startReview(r *pb.StartReview) (proto.Message, error) {
	if imported := r.GetImported(); imported != nil {
		return d.ask(address.Review(d.owner.Player), imported)
	}
	game, err := d.game(r.GetPlayed())
	if err != nil {
		return nil, err
	}
	return d.ask(address.Review(d.owner.Player), game)
}

// Review is StartReview for a game that was played in the cluster, given as an encoded SavedGame.
func (d *Device) Review(id uint64, encoded []byte) {
	var game pb.SavedGame
	if err := proto.Unmarshal(encoded, &game); err != nil {
		d.reply(id, nil, pb.Code_CODE_MALFORMED.Errorf("%v", err))
		return
	}
	summary, err := d.ask(address.Review(d.owner.Player), &game)
	d.reply(id, summary, err)
}

// depths are the positions that Stockfish searches when a question is asked for
// the first time, the second, and so on. The first is over in a blink.
var depths = []int{10_000, 60_000, 400_000, 2_500_000}

// evaluator gives a live evaluation: a client asks again and again, and gets a
// deeper answer each time.
type evaluator struct {
	engines review.Engines

	mu       sync.Mutex
	question *pb.Evaluate
	repeats  int
	cancel   context.CancelCauseFunc
}

func (e *evaluator) evaluate(question *pb.Evaluate) (proto.Message, error) {
	ctx, nodes := e.begin(question)
	evaluation, err := review.Evaluate(ctx, e.engines, nodes, question)
	if err != nil && ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	return evaluation, err
}

// begin ends the search for any earlier question.
func (e *evaluator) begin(question *pb.Evaluate) (ctx context.Context, nodes int) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.cancel != nil {
		e.cancel(pb.Code_CODE_STALE.Errorf("you have asked again since"))
	}
	if e.repeats++; !proto.Equal(question, e.question) {
		e.question, e.repeats = question, 0
	}
	ctx, e.cancel = context.WithCancelCause(context.Background())
	return ctx, depths[min(e.repeats, len(depths)-1)]
}
