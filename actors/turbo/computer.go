package turbo

import (
	"context"
	"fmt"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/turbo/internal/stored"
	"example.com/rookery/games/engine"
)

// longestSearch is how long a round waits for a busy engine.
const longestSearch = 10 * time.Second

func (r *room) Job() string {
	if r.Phase != thinking {
		return ""
	}
	return fmt.Sprint("round ", r.Round)
}

func (r *room) Prepare() func(context.Context) (proto.Message, error) {
	engines, game, lot, levels := r.engines, r.game.Clone(), r.lot(), []engine.Level{engine.Tricky}
	if r.practice() {
		levels = r.practiceSearches()
	}
	return func(ctx context.Context) (proto.Message, error) {
		advice := &stored.Advice{}
		for _, level := range levels {
			found, err := engines.Search(ctx, game, level, lot.Uint64())
			if err != nil {
				return nil, err
			}
			advice.Moves = append(advice.Moves, found.Action.String())
		}
		return advice, nil
	}
}

// giveUpSearch goes on with a move that takes no search.
func (r *room) giveUpSearch(t *machine.Turn) {
	action, err := engine.Safe(r.game)
	if err != nil {
		panic(err) // Only a finished game has none.
	}
	r.heed(t, []string{action.String()})
}

// heed ends a round that was waiting for the engine.
func (r *room) heed(t *machine.Turn, advice []string) {
	move := advice[0]
	switch {
	case !r.practice():
	case r.toMove() == r.Engine:
		move = r.practiceReply(t, move)
	default:
		if r.simulate(t, advice); r.crowd.turnout() > 0 {
			move = r.winner()
		}
	}
	r.move(t, move)
	r.next(t)
}
