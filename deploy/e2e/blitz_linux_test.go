package e2e

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/rookery/games"
	"example.com/rookery/gateway/client"
	pb "example.com/rookery/protos/rookery/v1"
)

const thinkTime = 200 * time.Millisecond

// script is a game that goes on for longer than any test.
var script = sync.OnceValue(func() (moves []string) {
	random := rand.New(rand.NewPCG(1, 1))
	game, _ := games.New(games.Setup{})
	for quiet := 0; len(moves) < 1000; quiet++ {
		legal := game.Legal()
		action := legal[random.IntN(len(legal))]
		piece, _ := game.PieceAt(action.From())
		_, captures := game.PieceAt(action.To())
		// Pawns and captures are saved for putting off a draw.
		next, progress := game.Clone(), captures || piece.Kind == games.Pawn
		if progress != (quiet > 80) && random.IntN(200) != 0 || next.Play(action) != nil || next.Over() {
			quiet--
			continue
		}
		if game, moves = next, append(moves, action.String()); progress {
			quiet = 0
		}
	}
	return moves
})

// blitz is a game of 5+0, whose players each move thinkTime after they are shown the position.
type blitz struct {
	id      string
	players [2]*client.Client
	streams [2]*client.Stream
	plies   atomic.Uint32
	calls   errgroup.Group
	// stall is the longest wait from sending a move until the opponent had it, and
	// overcharge the most that a move cost beyond its player's thinking.
	stall, overcharge time.Duration
}

func newBlitz(t *testing.T, urls ...string) *blitz {
	b := &blitz{}
	for seat := range b.players {
		player, err := client.Dial(deadline(t), urls, client.Options{})
		check(t, err)
		t.Cleanup(func() { player.Close() })
		b.players[seat] = player
	}
	var seated pb.Seated
	check(t, b.players[0].Call(deadline(t), &pb.CreateTable{Setup: &pb.Setup{}, Seats: []*pb.Sitter{{Me: true}, {}}}, &seated))
	b.id = seated.Table
	check(t, b.players[1].Call(deadline(t), &pb.JoinTable{Table: b.id}, nil))
	for seat, player := range b.players {
		var err error
		b.streams[seat], err = player.Watch(deadline(t), "table/"+b.id)
		check(t, err)
	}
	return b
}

// move makes the next move, and returns the clocks as the opponent is then shown them. The
// opponent's clock runs from that moment, so it does not wait for the mover's reply; verify does.
func (b *blitz) move(ctx context.Context) ([]uint32, error) {
	ply := b.plies.Load()
	b.calls.Go(func() error {
		ctx, cancel := context.WithTimeout(ctx, patience)
		defer cancel()
		return b.players[ply%2].Call(ctx, &pb.Move{Table: b.id, Ply: ply, Action: script()[ply]}, nil)
	})
	waiting, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for {
		event, err := b.streams[1-ply%2].Next(waiting)
		if err != nil {
			return nil, fmt.Errorf("waiting for ply %d at table %s: %w", ply, b.id, errors.Join(err, b.calls.Wait()))
		}
		if shown, ok := event.Body.(interface{ GetState() *pb.TableState }); ok && shown.GetState().Ply > ply {
			b.plies.Add(1)
			return shown.GetState().Clock.LeftMs, nil
		}
	}
}

func (b *blitz) play(ctx context.Context, stop *atomic.Bool) error {
	for before := []uint32(nil); !stop.Load(); {
		shown, seat := time.Now(), b.plies.Load()%2
		time.Sleep(thinkTime)
		sent := time.Now()
		after, err := b.move(ctx)
		if err != nil {
			return err
		}
		if b.stall = max(b.stall, time.Since(sent)); before != nil {
			// The opponent's clock may have begun to run in what was shown, so each is read from the mover's own moves.
			charged := time.Duration(int64(before[seat])-int64(after[seat])) * time.Millisecond
			b.overcharge = max(b.overcharge, charged-sent.Sub(shown))
			before[seat] = after[seat]
		} else {
			before = slices.Clone(after)
		}
	}
	return nil
}

// verify has a newcomer read the table, which must hold just the moves that were made.
func (b *blitz) verify(t *testing.T, url string) {
	t.Helper()
	check(t, b.calls.Wait())
	reader, err := client.Dial(deadline(t), []string{url}, client.Options{})
	check(t, err)
	defer reader.Close()
	stream, err := reader.Watch(deadline(t), "table/"+b.id)
	check(t, err)
	event, err := stream.Next(deadline(t))
	check(t, err)
	table, held := event.Body.(*pb.Table), []string{}
	for _, ply := range table.Plies {
		held = append(held, ply.Action)
	}
	if table.State.Phase != pb.Phase_PHASE_PLAYING || !slices.Equal(held, script()[:b.plies.Load()]) {
		t.Errorf("after %d moves, table %s is in %v with %d", b.plies.Load(), b.id, table.State.Phase, len(held))
	}
}
