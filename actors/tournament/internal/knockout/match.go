package knockout

import (
	"slices"
	"time"
)

// A Match is up to three games between two players.
type Match struct {
	Round   int      // from 0
	Players [2]int   // either may be Undecided or Nobody
	Results []Result // by leg; a walkover adds none
	Winner  int      // a player, Undecided or Nobody
}

// A Leg is a game's turn within its match. Each follows a draw in the last.
type Leg uint8

// The better seed has White, except in the replay.
const (
	Opener Leg = iota
	Replay
	Decider // Black has less time, and wins a draw
)

// BlackTime returns Black's starting time when White's is base, of which a
// decider gives a percentage.
func (l Leg) BlackTime(base time.Duration, percent uint32) time.Duration {
	if l == Decider {
		return base * time.Duration(percent) / 100
	}
	return base
}

// A GameID names a game of a bracket. No ID is ever due twice.
type GameID struct {
	Match int
	Leg   Leg
}

// A Game is a game to be played.
type Game struct {
	ID           GameID
	White, Black int
}

// A Result is how a game ended.
type Result uint8

// A side that does not show up loses the match.
const (
	WhiteWon Result = iota + 1
	Drawn
	BlackWon
	WhiteNoShow
	BlackNoShow
	BothNoShow
)

// on reports whether the match has its players and no winner yet.
func (m Match) on() bool {
	return m.Winner == Undecided && !slices.Contains(m.Players[:], Undecided)
}

// game returns the next game of the match that has this index.
func (m Match) game(index int) Game {
	g := Game{GameID{index, Leg(len(m.Results))}, slices.Min(m.Players[:]), slices.Max(m.Players[:])}
	if g.ID.Leg == Replay {
		g.White, g.Black = g.Black, g.White
	}
	return g
}

func (m *Match) record(g Game, result Result) {
	m.Results = append(m.Results, result)
	switch result {
	case WhiteWon, BlackNoShow:
		m.Winner = g.White
	case BlackWon, WhiteNoShow:
		m.Winner = g.Black
	case BothNoShow:
		m.Winner = Nobody
	case Drawn:
		if g.ID.Leg == Decider {
			m.Winner = g.Black
		}
	}
}
