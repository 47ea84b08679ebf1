package mine

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"example.com/rookery/games"
	"example.com/rookery/games/puzzle"
	"example.com/rookery/games/uci"
)

// Scores are in hundredths of a pawn.
const (
	mateScore = 10_000
	ahead     = 40
	careless  = 150 // what a move that is played may lose
	decided   = 600 // a game this lopsided is given up
	opening   = 12  // plies that are not scanned
	spacing   = 6   // plies between two puzzles of a game, so that they do not share an idea
	maxPlies  = 140
	maxTries  = 2 // blunders verified in one position
)

var (
	// stroll picks a move where no puzzle is wanted.
	stroll = probe{Lines: 6, Depth: 2}
	// scan scores every move at once, which costs far less than waiting for blunders to be played.
	scan = probe{Lines: 40, Depth: 5, Nodes: 40_000}
)

// worth puts mates and scores on one scale.
func worth(a uci.Answer) int {
	switch {
	case a.Mate > 0:
		return mateScore - a.Mate
	case a.Mate < 0:
		return -mateScore - a.Mate
	}
	return a.Score
}

// play has the engine play itself once, fast and loosely, and returns the puzzles that blunders
// along the way would have left.
func (m *miner) play(ctx context.Context, number int) (finds []puzzle.Find, err error) {
	m.chance = rand.New(rand.NewPCG(uint64(m.seed), uint64(number)))
	if err := m.engine.Forget(ctx); err != nil {
		return nil, err
	}
	game, err := games.New(games.Setup{})
	if err != nil {
		return nil, err
	}
	var last uci.Answer
	for next := opening; !game.Over() && game.Len() < maxPlies; {
		probe := stroll
		// A side that is already better has many good moves, so its opponent's blunders are no use.
		if game.Len() >= next && worth(last) <= ahead && (!m.promotions || promotionLooms(game)) {
			probe = scan
		}
		ranking, err := m.engine.Rank(ctx, game, probe)
		if err != nil {
			return nil, err
		}
		if best := worth(ranking.Lines[0]); max(best, -best) > decided {
			break
		}
		if probe == scan {
			find, ok, err := m.prospect(ctx, game, ranking.Lines)
			if err != nil {
				return nil, err
			}
			if ok {
				find.Seed, find.Game = m.seed, number
				finds, next = append(finds, find), game.Len()+spacing
			}
		}
		last = m.choose(ranking.Lines)
		if err := game.Play(last.Action); err != nil {
			return nil, err
		}
	}
	return finds, nil
}

// choose picks one of the better moves. The side that is ahead is the careless one, which keeps the
// game close.
func (m *miner) choose(lines []uci.Answer) uci.Answer {
	best := worth(lines[0])
	floor := min(best-20, max(best-careless, -60))
	n := 1
	for n < min(len(lines), stroll.Lines) && worth(lines[n]) >= floor {
		n++
	}
	return lines[m.chance.IntN(n)]
}

// prospect verifies the blunders among a position's moves that take longest to punish.
func (m *miner) prospect(ctx context.Context, game *games.Game, lines []uci.Answer) (puzzle.Find, bool, error) {
	type lure struct {
		slip  games.Action
		moves int
	}
	var lures []lure
	// Puzzles of one move would outnumber all others, so most positions offer none.
	luck := m.chance.IntN(200)
	for _, line := range lines {
		moves := punishment(game, line)
		wanted := moves > 1 || moves == 1 && (luck < 2 || luck < 16 && line.Mate < 0 || luck < 60 && promotes(line, 1))
		if m.promotions {
			wanted = promotes(line, moves)
		}
		if wanted {
			lures = append(lures, lure{line.Action, moves})
		}
	}
	m.chance.Shuffle(len(lures), func(i, j int) { lures[i], lures[j] = lures[j], lures[i] })
	slices.SortStableFunc(lures, func(a, b lure) int { return cmp.Compare(b.moves, a.moves) })
	for _, l := range lures[:min(len(lures), maxTries)] {
		if find, ok, err := m.verify(ctx, game, l.slip, l.moves); ok || err != nil {
			return find, ok, err
		}
	}
	return puzzle.Find{}, false, nil
}

// punishment counts the moves in which a line's first move is mated or loses material, or returns 0.
func punishment(game *games.Game, line uci.Answer) int {
	if worth(line) > -winning || len(line.Line) < 2 {
		return 0
	}
	if line.Mate < 0 {
		return -line.Mate
	}
	for moves := 1; 2*moves <= len(line.Line) && moves <= maxSolverMoves; moves++ {
		if leadAfter(game, line.Line, 2*moves+1) <= lead(game, game.Turn())-spoils {
			return moves
		}
	}
	return 0
}

// promotes reports whether one of the first answers to a line's first move is a promotion.
func promotes(line uci.Answer, answers int) bool {
	for i := 1; i < min(2*answers, len(line.Line)); i += 2 {
		if line.Line[i].Promotion() != 0 {
			return true
		}
	}
	return false
}

// promotionLooms reports whether the side that waits has a pawn within two steps of promoting.
func promotionLooms(game *games.Game) bool {
	return slices.ContainsFunc(game.Pieces(), func(p games.Piece) bool {
		steps := p.Square.Rank()
		if p.Seat == games.White {
			steps = 7 - steps
		}
		return p.Kind == games.Pawn && p.Seat != game.Turn() && steps <= 2
	})
}
