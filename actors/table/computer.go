package table

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/table/internal/stored"
	"example.com/rookery/games"
	"example.com/rookery/games/engine"
	"example.com/rookery/games/uci"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	builtIn = "Rookery"
	// A search may take a share of its clock, within bounds.
	clockShare      = 40
	shortestThought = 10 * time.Millisecond
	longestThought  = time.Second
	// With less than this on its clock, the built-in engine plays at its fastest.
	timeTrouble = 10 * time.Second
	// The built-in engine is charged by the position, whatever the machine's load.
	positionTime = time.Microsecond
)

// Engines are a node's computer players.
type Engines struct {
	BuiltIn *engine.Pool
	// Stockfish is nil on a node that has none.
	Stockfish *uci.Pool
}

// name is the engine that is expected to play for a computer. Stockfish tells
// its full name with its first move.
func (e Engines) name(c *pb.Computer) string {
	if e.usesStockfish(c) {
		return "Stockfish"
	}
	return builtIn
}

func (e Engines) usesStockfish(c *pb.Computer) bool {
	return c.GetLevel() == pb.Level_LEVEL_STOCKFISH && e.Stockfish != nil
}

func beyondBuiltIn(elo uint32) bool { return strengthOf(elo) > engine.MaxElo }

// tooWeakFor reports whether the node has no engine that plays chess at a strength.
func (e Engines) tooWeakFor(elo uint32) bool { return e.Stockfish == nil && beyondBuiltIn(elo) }

// search is all that choosing a move needs, apart from the table.
type search struct {
	game     *games.Game
	computer *pb.Computer // nil for a stand-in
	left     time.Duration
	seed     uint64
	backlog  backlog
}

// allowance is the most that a search may take, and so the most that it is charged.
func (s search) allowance() time.Duration {
	return min(max(s.left/clockShare, shortestThought), longestThought)
}

func (e Engines) think(ctx context.Context, s search) (proto.Message, error) {
	if e.usesStockfish(s.computer) {
		query := stockfishQuery(s.computer.Elo, s.backlog)
		query.Game, query.MoveTime = s.game, s.allowance()
		answer, took, err := e.Stockfish.TimedSearch(ctx, query)
		if err == nil {
			spent := min(took, s.allowance())
			return &stored.Thought{Action: answer.Action.String(), Engine: answer.Engine, SeesMate: answer.Mate > 0, SpentNs: int64(spent)}, nil
		}
		// A busy or stopping node must not be a way to get a weaker opponent.
		if errors.Is(err, uci.ErrQueueFull) || errors.Is(err, uci.ErrClosed) {
			return nil, err
		}
	}
	choice, err := e.BuiltIn.Search(ctx, s.game, s.level(), s.seed)
	if err != nil {
		return nil, err
	}
	spent := min(time.Duration(choice.Nodes)*positionTime, s.allowance())
	thought := &stored.Thought{Action: choice.Action.String(), Engine: builtIn, SeesMate: choice.Mate > 0, SpentNs: int64(spent)}
	if s.computer.GetLevel() == pb.Level_LEVEL_STOCKFISH && beyondBuiltIn(s.computer.Elo) {
		thought.ReducedTo = engine.MaxElo
	}
	return thought, nil
}

// level is the built-in engine's nearest to what was asked for.
func (s search) level() engine.Level {
	switch level := s.computer.GetLevel(); {
	case s.computer == nil || s.left < timeTrouble || level == pb.Level_LEVEL_EASY:
		return engine.Easy
	case level == pb.Level_LEVEL_TRICKY:
		return engine.Tricky
	case level == pb.Level_LEVEL_STOCKFISH:
		return engine.Rated(int(s.computer.Elo))
	}
	return engine.Sharp
}

// Job names the position in which the computer is to move.
func (tb *table) Job() string {
	if tb.Phase != playing || !automatic(tb.onTurn()) {
		return ""
	}
	return fmt.Sprint(tb.Undos, "/", tb.game.Len())
}

func (tb *table) Prepare() func(context.Context) (proto.Message, error) {
	seed := fnv.New64a()
	seed.Write([]byte(tb.name + tb.Job()))
	seat, engines := tb.onTurn(), tb.engines
	s := search{game: tb.game.Clone(), computer: proto.CloneOf(seat.Computer), left: longestBase, seed: seed.Sum64()}
	if seat.Allowance != nil {
		s.left = time.Duration(seat.Allowance.LeftNs)
	}
	queue, processes := tb.queueFor(seat.Computer), 1
	if engines.usesStockfish(seat.Computer) {
		processes = engines.Stockfish.Size()
	}
	return func(ctx context.Context) (proto.Message, error) {
		found, leave := queue.join(processes)
		defer leave()
		s.backlog = found
		return engines.think(ctx, s)
	}
}

func (tb *table) playThought(t *machine.Turn, thought *stored.Thought) error {
	action, err := games.ParseAction(thought.Action)
	if err != nil {
		return err
	}
	seat := tb.game.Turn()
	// The wait for an engine is the server's, so only the search is charged.
	played, err := tb.judge(t, seat, action, timing{spent: min(tb.elapsed(t).spent, time.Duration(thought.SpentNs))})
	if err != nil {
		return err
	}
	if played.Allowance.GetLeftNs() < 0 {
		tb.timeOut(t)
		return nil
	}
	switch s := tb.Seats[seat]; {
	case s.StandIn:
		played.Ply.Proxy = pb.Proxy_PROXY_STAND_IN
	case s.Engine != thought.Engine || thought.ReducedTo != 0:
		t.Emit(&stored.EngineChanged{Seat: uint32(seat), Engine: thought.Engine, ReducedTo: thought.ReducedTo})
	}
	played.SeesMate = thought.SeesMate
	tb.play(t, played)
	return nil
}

// playSafely moves for a seat whose time has run out.
func (tb *table) playSafely(t *machine.Turn) {
	action, err := engine.Safe(tb.game)
	must(err)
	tb.playFor(t, tb.game.Turn(), action, pb.Proxy_PROXY_TIMEOUT)
}
