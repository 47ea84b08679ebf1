// Package strain has the load tests that time ordinary games between people
// while something else strains the cluster: a sick node, or many games against
// the computer. They report what the people felt, and do not judge its speed.
package strain

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/rookery/gateway/client"
	"example.com/rookery/loadtest"
	"example.com/rookery/loadtest/seat"
	pb "example.com/rookery/protos/rookery/v1"
)

// The bystanders are a light load, with moves enough for a p99 at each table.
const (
	bystanderTables = 10
	bystanderPace   = 100 * time.Millisecond
	pliesInAGame    = 200
)

// bystanders are pairs of people who play game after game.
type bystanders struct {
	run     *loadtest.Run
	clients []*client.Client

	mu    sync.Mutex
	moves []move
}

// move runs from when it was due until its player was shown it.
type move struct {
	pair       int
	due, shown time.Time
}

func (b *bystanders) connect(ctx context.Context, run *loadtest.Run) (err error) {
	b.run = run
	b.clients, err = run.Connect(ctx, 2*bystanderTables)
	return err
}

func (*bystanders) Target() string { return "" }
func (*bystanders) MidPlay() bool  { return false }

func (b *bystanders) play(ctx context.Context, until time.Time) {
	var pairs sync.WaitGroup
	for pair := range bystanderTables {
		pairs.Go(func() {
			styles := [2]seat.Style{b.style(pair, 0, until), b.style(pair, 1, until)}
			for time.Now().Before(until) {
				if err := b.playGame(ctx, b.clients[2*pair:], styles); err != nil {
					b.run.Error(err)
					return
				}
			}
		})
	}
	pairs.Wait()
}

func (b *bystanders) style(pair, side int, until time.Time) seat.Style {
	return seat.Style{Random: b.run.Random(2*pair + side), Pace: bystanderPace, Plies: pliesInAGame, Until: until, OnMove: func(due time.Time) {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.moves = append(b.moves, move{pair, due, time.Now()})
	}}
}

func (b *bystanders) playGame(ctx context.Context, players []*client.Client, styles [2]seat.Style) error {
	var seated pb.Seated
	err := b.run.Call(ctx, players[0], time.Now(), &pb.CreateTable{Seats: []*pb.Sitter{{Me: true}, {}}}, &seated)
	if err == nil {
		err = b.run.Call(ctx, players[1], time.Now(), &pb.JoinTable{Table: seated.Table}, nil)
	}
	if err != nil {
		return fmt.Errorf("seating two people: %w", err)
	}
	var sides errgroup.Group
	for side, style := range styles {
		sides.Go(func() error {
			_, err := seat.Play(ctx, b.run, players[side], seated.Table, style)
			return err
		})
	}
	return sides.Wait()
}

// felt is what the moves that were due in a span of time took.
type felt struct{ p99, worstTableP99, longest time.Duration }

func feel(moves []move, from, to time.Time) (f felt, _ error) {
	var all []time.Duration
	byPair := map[int][]time.Duration{}
	for _, m := range moves {
		if !m.due.Before(from) && m.due.Before(to) {
			all, byPair[m.pair] = append(all, m.shown.Sub(m.due)), append(byPair[m.pair], m.shown.Sub(m.due))
		}
	}
	if len(all) == 0 {
		return f, fmt.Errorf("no move between people was due in a span of %v", to.Sub(from).Round(time.Second))
	}
	for _, took := range byPair {
		f.worstTableP99 = max(f.worstTableP99, percentile(took, 99))
	}
	f.p99, f.longest = percentile(all, 99), slices.Max(all)
	return f, nil
}

// feel records an error, rather than report a span with no moves as a quick one.
func (b *bystanders) feel(from, to time.Time) felt {
	f, err := feel(b.moves, from, to)
	if err != nil {
		b.run.Error(err)
	}
	return f
}

// percentile is by nearest rank. It sorts times, which must not be empty.
func percentile(times []time.Duration, percent int) time.Duration {
	slices.Sort(times)
	return times[(len(times)*percent+99)/100-1]
}

func inMilliseconds(name string, d time.Duration) loadtest.Figure {
	return loadtest.Figure{Name: name + "_ms", Value: float64(d.Microseconds()/100) / 10}
}
