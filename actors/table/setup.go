package table

import (
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/depict"
	"example.com/rookery/games"
	"example.com/rookery/internal/policy"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	shortestBase     = time.Second
	longestBase      = 3 * time.Hour
	longestIncrement = 3 * time.Minute
	weakestElo       = 1350
	strongestElo     = 2850
)

var (
	daysPerMove = []uint32{1, 2, 3, 5, 7, 14}
	// presets are minutes and seconds of increment, the default first.
	presets = [][2]uint32{{5, 0}, {1, 0}, {1, 1}, {1, 2}, {2, 1}, {3, 0}, {10, 0}, {15, 0}, {25, 0}, {30, 0}, {30, 20}}
)

func preset(p [2]uint32) *pb.TimeControl {
	return &pb.TimeControl{BaseMs: p[0] * 60_000, IncrementMs: p[1] * 1000}
}

// readSetup checks a setup, and returns a copy with its defaults filled in.
func readSetup(asked *pb.Setup) (*pb.Setup, games.Variant, error) {
	v, err := depict.Variant(asked.GetVariant())
	if err != nil {
		return nil, 0, err
	}
	setup := &pb.Setup{Variant: v.String(), NoCrown: asked.GetNoCrown() && v.HasPoints(), Fen: asked.GetFen()}
	if setup.Time, err = readTime(asked.GetTime(), v); err != nil {
		return nil, 0, err
	}
	switch g, err := newGame(setup); {
	case err != nil:
		return nil, 0, invalid.Errorf("%.300v", err)
	case g.Over():
		return nil, 0, invalid.Errorf("the game is already over in that position")
	case setup.Fen != "":
		setup.Fen = g.FEN()
	}
	return setup, v, nil
}

func readTime(asked *pb.TimeControl, v games.Variant) (*pb.TimeControl, error) {
	f := familyOf(v)
	switch {
	case asked == nil && f.chess:
		return preset(presets[0]), nil
	case asked == nil:
		return &pb.TimeControl{MoveMs: millis(f.moveTimers[0])}, nil
	}
	base, increment := duration(asked.BaseMs), duration(asked.IncrementMs)
	live := base != 0 || increment != 0
	switch {
	case !f.chess && (live || asked.Days != 0 || !slices.Contains(f.moveTimers, duration(asked.MoveMs))):
		return nil, invalid.Errorf("the time control of %v is move_ms alone, for one of %v", v, f.moveTimers)
	case f.chess && (asked.MoveMs != 0 || live && asked.Days != 0):
		return nil, invalid.Errorf("the time control of %v is base_ms with increment_ms, or days, or nothing", v)
	case asked.Days != 0 && !slices.Contains(daysPerMove, asked.Days):
		return nil, invalid.Errorf("the days for a move are one of %v, not %d", daysPerMove, asked.Days)
	case live && (base < shortestBase || base > longestBase):
		return nil, invalid.Errorf("a clock starts at %v to %v, not %v", shortestBase, longestBase, base)
	case increment > longestIncrement:
		return nil, invalid.Errorf("the increment is at most %v, not %v", longestIncrement, increment)
	}
	return &pb.TimeControl{BaseMs: asked.BaseMs, IncrementMs: asked.IncrementMs, Days: asked.Days, MoveMs: asked.MoveMs}, nil
}

// QuickSetup checks the setup of a quick table. It returns a form in which
// setups of the same game are equal, and the number of seats.
func QuickSetup(asked *pb.Setup) (_ *pb.Setup, seats int, _ error) {
	setup, v, err := readSetup(asked)
	if err != nil {
		return nil, 0, err
	}
	isPreset := slices.ContainsFunc(presets, func(p [2]uint32) bool { return proto.Equal(preset(p), setup.Time) })
	if setup.Fen != "" || setup.Time.BaseMs != 0 && !isPreset {
		return nil, 0, invalid.Errorf("a quick table has no fen, and its clock is one of the presets %v, in minutes and seconds", presets)
	}
	return setup, v.Seats(), nil
}

// newGame sets up the board. Chess960 shows the usual one until its lot is drawn.
func newGame(setup *pb.Setup) (*games.Game, error) {
	v, err := games.ParseVariant(setup.Variant)
	if err != nil {
		return nil, err
	}
	if v == games.Chess960 && setup.Fen == "" {
		v = games.Standard
	}
	return games.New(games.Setup{Variant: v, FEN: setup.Fen, NoCrown: setup.NoCrown})
}

// SpeedOf classes a time control.
func SpeedOf(control *pb.TimeControl) pb.Speed { return policy.SpeedOf(control) }

// readComputer checks a computer player for a variant, and returns a copy.
func readComputer(c *pb.Computer, v games.Variant) (*pb.Computer, error) {
	stockfish := c.Level == pb.Level_LEVEL_STOCKFISH
	switch {
	case c.Level < pb.Level_LEVEL_EASY || c.Level > pb.Level_LEVEL_STOCKFISH:
		return nil, invalid.Errorf("a computer needs a level")
	case stockfish && !familyOf(v).chess:
		return nil, invalid.Errorf("Stockfish plays only chess, not %v", v)
	case c.Elo != 0 && (!stockfish || c.Elo < weakestElo || c.Elo > strongestElo):
		return nil, invalid.Errorf("only Stockfish takes an elo, from %d to %d", weakestElo, strongestElo)
	}
	return &pb.Computer{Level: c.Level, Elo: c.Elo}, nil
}

func duration(ms uint32) time.Duration { return time.Duration(ms) * time.Millisecond }

// millis rounds up, so that time that is left never shows as none.
func millis(d time.Duration) uint32 {
	return uint32(min((max(d, 0)+time.Millisecond-1)/time.Millisecond, 1<<32-1))
}
