package witness

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"time"

	"example.com/rookery/games"
	"example.com/rookery/games/pgn"
	"example.com/rookery/gateway/client"
	"example.com/rookery/loadtest"
	"example.com/rookery/loadtest/chaos/check"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	gamePlies = 50
	// Each player has two sessions. Their first watches, and their second loses replies.
	players, tableSessions = 2, 4
)

// table is the record of one game.
type table struct {
	Name     string
	History  []check.TableOp
	Watchers [][]check.Update

	id string
	mu sync.Mutex
}

func (s *Scenario) playTable(ctx context.Context, random *rand.Rand, until time.Time) error {
	sessions, err := s.gather(ctx, random, tableSessions, players)
	if err != nil {
		return err
	}
	var watching sync.WaitGroup
	defer watching.Wait()
	defer dismiss(sessions)
	t, streams, err := seat(ctx, sessions[:players])
	if err != nil {
		return fmt.Errorf("seating a table: %w", err)
	}
	s.mu.Lock()
	s.tables = append(s.tables, t)
	s.mu.Unlock()

	ends := make(chan error, players)
	for i, stream := range streams {
		watching.Go(func() { ends <- t.watch(ctx, stream, i, s.Began) })
	}
	race(ctx, sessions, until, func(c *session) bool { return t.turn(ctx, c) })

	// A stream that has fallen silent never brings the end.
	ctx, cancel := context.WithTimeout(ctx, loadtest.Patience)
	defer cancel()
	err = sessions[0].Call(ctx, &pb.Resign{Table: t.id}, nil)
	for i := 0; i < players && err == nil; i++ {
		select {
		case err = <-ends:
		case <-ctx.Done():
			err = ctx.Err()
		}
	}
	if err != nil {
		return fmt.Errorf("seeing %s to its end: %w", t.Name, err)
	}
	return nil
}

func seat(ctx context.Context, sides []*session) (t *table, streams []*client.Stream, _ error) {
	ctx, cancel := context.WithTimeout(ctx, loadtest.Patience)
	defer cancel()
	var seated pb.Seated
	create := &pb.CreateTable{Setup: &pb.Setup{Time: &pb.TimeControl{BaseMs: 10 * 60_000}}, Seats: []*pb.Sitter{{Me: true}, {}}}
	if err := sides[0].Call(ctx, create, &seated); err != nil {
		return nil, nil, err
	}
	t = &table{Name: "table/" + seated.Table, id: seated.Table, Watchers: make([][]check.Update, players)}
	for _, c := range sides {
		stream, err := c.Watch(ctx, t.Name)
		if err != nil {
			return nil, nil, err
		}
		streams = append(streams, stream)
	}
	return t, streams, sides[1].Call(ctx, &pb.JoinTable{Table: t.id, Seat: new(uint32(1))}, nil)
}

// watch records a stream until it shows that the game is over.
func (t *table) watch(ctx context.Context, stream *client.Stream, watcher int, began time.Time) error {
	for {
		event, err := stream.Next(ctx)
		if err != nil {
			return err
		}
		if !event.Notice {
			t.Watchers[watcher] = append(t.Watchers[watcher], check.Update{At: time.Since(began), Seq: event.Seq, Snapshot: event.Snapshot, Body: event.Body})
		}
		if body, ok := event.Body.(interface{ GetState() *pb.TableState }); ok && body.GetState().GetPhase() > pb.Phase_PHASE_PLAYING {
			return nil
		}
	}
}

// turn reads the game, and moves if it can. It reports whether there is more to play.
func (t *table) turn(ctx context.Context, c *session) bool {
	read, game := t.read(ctx, c, c.scenario.patience())
	switch {
	case read.Outcome == check.Unknown:
		return true
	case game == nil || game.Len() >= gamePlies:
		return false
	case int(game.Turn()) != c.number%players:
		return true
	}
	action, ok := quietMove(c.random, game)
	if !ok {
		return true // Only the time ends such a game.
	}
	if c.number >= players {
		c.mayLoseReply()
	}
	move := check.TableOp{Ply: game.Len(), Action: action}
	move.Call = c.write(ctx, func(ctx context.Context) error {
		return c.Call(ctx, &pb.Move{Table: t.id, Ply: uint32(move.Ply), Action: action}, nil)
	})
	move.Dialled = time.Duration(c.dialled.Load())
	t.note(move)
	return true
}

// quietMove picks one that does not end the game.
func quietMove(random *rand.Rand, game *games.Game) (string, bool) {
	legal := game.Legal()
	for _, i := range random.Perm(len(legal)) {
		if next := game.Clone(); legal[i].Type() != games.ClaimAction && next.Play(legal[i]) == nil && !next.Over() {
			return legal[i].String(), true
		}
	}
	return "", false
}

// read asks the table itself for its game, and notes the answer if one came. One
// that is no game counts as a refusal.
func (t *table) read(ctx context.Context, c *session, limit time.Duration) (op check.TableOp, game *games.Game) {
	var reply pb.Pgn
	op.Call = c.scenario.timed(ctx, c.number, limit, func(ctx context.Context) error { return c.Call(ctx, &pb.GetPgn{Table: t.id}, &reply) })
	if op.Outcome == check.Unknown {
		return op, nil
	}
	game, err := parse(reply.Text)
	if err != nil {
		op.Outcome = check.Refused
	} else {
		for _, action := range game.Actions() {
			op.Plies = append(op.Plies, action.String())
		}
	}
	t.note(op)
	return op, game
}

func parse(text string) (*games.Game, error) {
	for record, err := range pgn.NewReader(strings.NewReader(text)).All() {
		if err != nil {
			return nil, err
		}
		game, err := games.New(games.Setup{Variant: games.Standard})
		for i := 0; i < len(record.Actions) && err == nil; i++ {
			err = game.Apply(record.Actions[i])
		}
		if err != nil {
			return nil, err
		}
		return game, nil
	}
	return nil, errors.New("there is no game")
}

func (t *table) note(op check.TableOp) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.History = append(t.History, op)
}

// readAgain returns the plies that a newcomer finds.
func (t *table) readAgain(ctx context.Context, s *Scenario) ([]string, error) {
	c, err := s.dial(ctx, s.run.Random(0), tableSessions, len(t.History), "")
	if err != nil {
		return nil, err
	}
	defer c.Close()
	op, _ := t.read(ctx, c, loadtest.Patience)
	if op.Outcome == check.Unknown {
		return nil, check.Progress.Violation("%s cannot be read", t.Name)
	}
	return op.Plies, nil
}
