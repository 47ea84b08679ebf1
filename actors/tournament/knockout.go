package tournament

import (
	"cmp"
	"slices"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/actors/tournament/internal/knockout"
	"example.com/rookery/actors/tournament/internal/stored"
	pb "example.com/rookery/protos/rookery/v1"
)

var knockoutResults = [...]knockout.Result{0, knockout.WhiteWon, knockout.Drawn, knockout.BlackWon, knockout.WhiteNoShow, knockout.BlackNoShow, knockout.BothNoShow}

func gameID(b *stored.Board) knockout.GameID {
	return knockout.GameID{Match: int(b.Match), Leg: knockout.Leg(b.Leg)}
}

func (ev *event) bracket() knockout.Bracket {
	steps := make([]knockout.Step, len(ev.Steps))
	for i, step := range ev.Steps {
		if b := ev.Boards[step.Game]; b != nil {
			steps[i] = knockout.Ended(gameID(b), knockoutResults[b.Result])
		} else {
			steps[i] = knockout.Withdrew(int(step.Player))
		}
	}
	return sure(knockout.Play(len(ev.Entrants), steps))
}

// advanceBracket starts the games that have come due, or ends the event.
func (ev *event) advanceBracket(t *machine.Turn) {
	bracket, next := ev.bracket(), &stored.Paired{}
	for _, g := range bracket.Due() {
		if ev.Entrants[g.White].Game == 0 {
			next.Boards = append(next.Boards, &stored.Board{
				White: uint32(g.White), Black: uint32(g.Black),
				Round: uint32(bracket.Matches[g.ID.Match].Round + 1), Match: uint32(g.ID.Match), Leg: uint32(g.ID.Leg),
			})
		}
	}
	if bracket.Over() {
		ev.finish(t, &stored.Ended{})
	} else if len(next.Boards) > 0 {
		ev.pair(t, next)
	}
}

// forfeit follows a withdrawal, which has lost the match whatever its table says.
func (ev *event) forfeit(t *machine.Turn, e *stored.Entrant) {
	if b := ev.Boards[e.Game]; b != nil {
		t.Send(tableID(ev.tableOf(e.Game)), &mail.ForfeitGame{Player: e.Player})
		t.Emit(&stored.Settled{Game: e.Game})
		for _, side := range ev.sides(b) {
			ev.tell(t, side.Player)
		}
	}
	ev.advanceBracket(t)
}

// knockoutEligible names nobody if every game was a no-show, so that a prize
// takes some play.
func (ev *event) knockoutEligible() []int {
	for _, b := range ev.Boards {
		if b.Result <= pb.TournamentResult_TOURNAMENT_RESULT_BLACK_WON {
			return ev.bracket().Eligible()
		}
	}
	return nil
}

func (ev *event) knockoutStandings() (lines []*pb.Entrant) {
	for number, place := range ev.bracket().Places() {
		lines = append(lines, ev.line(number, place))
	}
	for _, b := range ev.Boards {
		if b.Result != noResult && b.Result <= pb.TournamentResult_TOURNAMENT_RESULT_BLACK_WON {
			lines[b.White].Played++
			lines[b.Black].Played++
		}
	}
	slices.SortStableFunc(lines, func(a, b *pb.Entrant) int { return cmp.Compare(a.Rank, b.Rank) })
	return lines
}

func (ev *event) showBracket() (matches []*pb.BracketMatch) {
	name := func(number int) string {
		if number < 0 {
			return ""
		}
		return ev.Entrants[number].Player
	}
	for _, m := range ev.bracket().Matches {
		matches = append(matches, &pb.BracketMatch{
			Round: uint32(m.Round + 1), Players: []string{name(m.Players[0]), name(m.Players[1])},
			Over: m.Winner != knockout.Undecided, Winner: name(m.Winner),
		})
	}
	for number := uint32(1); number <= ev.Games; number++ {
		match := matches[ev.Boards[number].Match]
		match.Games = append(match.Games, ev.game(number))
	}
	return matches
}
