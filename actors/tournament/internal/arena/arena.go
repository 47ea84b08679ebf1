// Package arena pairs, scores and ranks an Arena: an event of fixed length in
// which players meet again as soon as they are free. An [Arena] is a plain
// tally, whose size follows the players and not the games.
package arena

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"
)

// Rules are an event's figures.
type Rules struct {
	// What a game scores.
	Win, Draw int
	// Short is the longest event in which two games are enough for a prize.
	Short time.Duration
}

// An Arena is the state of one event. A player is an index into Players; a
// newcomer is appended, at any time, with only a rating.
type Arena struct {
	Rules
	Length  time.Duration
	Players []Player
}

// A Player is one entrant's tally.
type Player struct {
	Rating int // the caller may keep it current
	Points int

	// Of the games really played: those that neither side lost as a no-show.
	Wins, Draws, Losses int
	OpponentRatings     int // their sum
	ColorDifference     int // Whites less Blacks

	// The latest game, played or not. The rest means nothing until Paired.
	Paired       bool
	LastOpponent int
	LastWhite    bool
}

// A Game is two players and their colours.
type Game struct{ White, Black int }

// A Result is how a game ended.
type Result uint8

// A side that does not show up loses.
const (
	WhiteWon Result = iota + 1
	Drawn
	BlackWon
	WhiteNoShow
	BlackNoShow
	BothNoShow
	// ShortDraw was agreed too early to score, or to count as played.
	ShortDraw
)

// Record enters a game that ended so long after the start of the event, and
// reports whether it counts. From Length on, nothing changes the tally.
func (a *Arena) Record(g Game, result Result, ended time.Duration) (bool, error) {
	if err := a.check([]int{g.White, g.Black}); err != nil {
		return false, err
	}
	if result < WhiteWon || result > ShortDraw {
		return false, fmt.Errorf("unknown result %d", result)
	}
	if ended >= a.Length {
		return false, nil
	}
	white, black := &a.Players[g.White], &a.Players[g.Black]
	white.Paired, white.LastOpponent, white.LastWhite = true, g.Black, true
	black.Paired, black.LastOpponent, black.LastWhite = true, g.White, false
	switch result {
	case WhiteWon:
		white.Points += a.Win
		white.Wins++
		black.Losses++
	case BlackWon:
		black.Points += a.Win
		black.Wins++
		white.Losses++
	case Drawn:
		white.Points += a.Draw
		black.Points += a.Draw
		white.Draws++
		black.Draws++
	case WhiteNoShow:
		black.Points += a.Win
	case BlackNoShow:
		white.Points += a.Win
	}
	if result <= BlackWon {
		white.OpponentRatings += black.Rating
		black.OpponentRatings += white.Rating
		white.ColorDifference++
		black.ColorDifference--
	}
	return true, nil
}

// check refuses a list that names a stranger, or anyone twice.
func (a *Arena) check(players []int) error {
	sorted := slices.Sorted(slices.Values(players))
	for i, p := range sorted {
		if p < 0 || p >= len(a.Players) {
			return fmt.Errorf("player %d is not in the Arena", p)
		}
		if i > 0 && sorted[i-1] == p {
			return fmt.Errorf("player %d is named twice", p)
		}
	}
	return nil
}

// Played returns the number of games really played.
func (p Player) Played() int { return p.Wins + p.Draws + p.Losses }

// Performance returns the mean, over the games played, of the opponent's rating
// plus 400 for a win or less 400 for a loss. Without a game it is 0.
func (p Player) Performance() int {
	if p.Played() == 0 {
		return 0
	}
	return int(math.Round(float64(p.OpponentRatings+400*(p.Wins-p.Losses)) / float64(p.Played())))
}

// Standings returns all players from first place to last: by points,
// performance and order of entry.
func (a *Arena) Standings() []int {
	order, performance := make([]int, len(a.Players)), make([]int, len(a.Players))
	for i, p := range a.Players {
		order[i], performance[i] = i, p.Performance()
	}
	slices.SortFunc(order, func(p, q int) int {
		return cmp.Or(
			cmp.Compare(a.Players[q].Points, a.Players[p].Points),
			cmp.Compare(performance[q], performance[p]),
			cmp.Compare(p, q),
		)
	})
	return order
}

// GamesForPrize returns how many games a prize winner must really have played.
func (a *Arena) GamesForPrize() int {
	if a.Length <= a.Short {
		return 2
	}
	return 3
}

// Eligible returns the standings of those who may take a prize.
func (a *Arena) Eligible() []int {
	return slices.DeleteFunc(a.Standings(), func(p int) bool { return a.Players[p].Played() < a.GamesForPrize() })
}
