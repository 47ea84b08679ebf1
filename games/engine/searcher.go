package engine

import (
	"math/rand/v2"
	"slices"
	"sync"

	"example.com/rookery/games"
	"example.com/rookery/games/internal/board"
)

const (
	maxPly = 64

	// A won game scores won, less the actions that it takes. No evaluation reaches decided.
	won      = 1_000_000
	decided  = won - 2*maxPly
	infinity = won + 1000

	// yieldEvery is in nodes: about a fifth of a millisecond.
	yieldEvery = 512
)

// A frame is one position on the line being searched.
type frame struct {
	board.Position
	key board.Key
	// owed holds the seats that must have a turn before the position counts as
	// calm. With more than two seats, or two moves, the next to act is not enough.
	owed board.Seats
	// spent says that, all against all, one opponent has had this round's free move.
	spent   bool
	passed  bool // a pass led here
	killers [2]board.Move
}

// A searcher sees every game as two camps: the side of the seat that it plays, and
// all the rest. It is scratch memory for one search at a time.
type searcher struct {
	judge
	seen []board.Key
	rand *rand.Rand
	done <-chan struct{}

	nodes, budget int

	frames  [maxPly + 1]frame
	moves   [maxPly][]board.Move
	ranks   [maxPly][]int32
	history [board.MaxSeats][board.Pegasus + 1][256]int32
	table   table
}

var searchers = sync.Pool{New: func() any { return new(searcher) }}

func newSearcher(g *games.Game, seed uint64) *searcher {
	var line board.Line
	g.CopyLine(&line)
	s, _ := searchers.Get().(*searcher)
	*s = searcher{
		judge: newJudge(&line.Position, g.Variant()),
		seen:  line.Seen,
		rand:  rand.New(rand.NewPCG(seed, uint64(g.Len()))),
		moves: s.moves, ranks: s.ranks, table: s.table,
	}
	s.frames[0] = frame{Position: line.Position, key: line.Key()}
	return s
}

func (s *searcher) release() { searchers.Put(s) }

func (s *searcher) exhausted() bool { return s.nodes >= s.budget }

// branch starts the next frame as a copy of this one, and counts the node.
func (s *searcher) branch(ply int) *frame {
	if s.nodes++; s.nodes%yieldEvery == 0 {
		yield()
		select {
		case <-s.done:
			s.budget = 0
		default:
		}
	}
	f, next := &s.frames[ply], &s.frames[ply+1]
	next.Position = f.Position
	next.owed, next.spent, next.passed = f.owed&^board.Only(f.Turn()), f.spent, false
	return next
}

// play makes a move in the next frame, and owes its victim a reply.
func (s *searcher) play(ply int, m board.Move) *frame {
	next := s.branch(ply)
	if victim := victimOf(&next.Position, m); victim != board.Empty {
		next.owed |= board.Only(victim.Seat())
	}
	next.Play(m)
	return next
}

func (s *searcher) pass(ply int) *frame {
	next := s.branch(ply)
	next.Pass()
	next.passed = true
	return next
}

func victimOf(p *board.Position, m board.Move) board.Piece {
	if !m.IsSacrifice() {
		if s := p.Victim(m); s != board.NoSquare {
			return p.At(s)
		}
	}
	return board.Empty
}

// drawn reports whether the position at a ply can be taken for a draw: it has been
// seen before, and so could be seen a third time, or a claim is due.
func (s *searcher) drawn(ply int) bool {
	f := &s.frames[ply]
	switch {
	case f.Acted() || f.Contest == board.Points || f.Contest == board.Pairs:
		return false
	case f.Quiet() >= board.QuietLimit:
		return true
	}
	for back := ply; back > 0; back-- {
		if s.frames[back].passed {
			return false
		}
		if s.frames[back-1].key == f.key {
			return true
		}
	}
	return slices.Contains(s.seen[max(len(s.seen)-f.Quiet(), 0):], f.key)
}
