package turbo

import (
	"slices"
	"time"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/turbo/internal/stored"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	day = 24 * time.Hour

	candidatesShown = 5
	gamesShown      = 20
)

// nextCheck is the move at which a team that has made so many is checked.
func (r *room) nextCheck(moves uint32) uint32 {
	first, every := r.rules().FirstCheck, r.rules().CheckEvery
	if moves < first {
		return first
	}
	return first + ((moves-first)/every+1)*every
}

func (r *room) line(team pb.Team) uint32 {
	margin := r.rules().Margin * pb.FullAgreement / 100
	return max(r.crowd.teams[team].average(), margin) - margin
}

func (r *room) played(e *stored.Played, at machine.Moment) {
	team := r.toMove()
	r.Last = &pb.RoundClosed{
		Round: r.Round, Team: team, Move: e.Move, Game: e.Game, Counts: e.Counts, AbsenceCounts: e.AbsenceCounts,
		Votes: r.crowd.turnout(), Candidates: leaders(r.crowd.candidates(), e.Move),
	}
	r.turnDay(at.Wall)
	if e.Counts {
		r.score(team, choiceOf(e.Move), e.AbsenceCounts)
	}
	r.crowd.closeRound()
	r.Phase, r.standings = betweenRounds, nil
	r.side(team).Moves++
	play(r.game, e.Move)
	if r.Moves = append(r.Moves, e.Move); e.Game != nil {
		r.endGame(e.Game)
		r.nextGame()
	}
}

// leaders puts the move that won a tie first, and cuts the list short.
func leaders(ranked []*pb.Candidate, played string) []*pb.Candidate {
	if at := slices.IndexFunc(ranked, func(c *pb.Candidate) bool { return c.Move == played }); at > 0 {
		ranked[0], ranked[at] = ranked[at], ranked[0]
	}
	return ranked[:min(len(ranked), candidatesShown)]
}

// score counts the round for a team. Where absence does not count, as in the
// Marathon, it visits only those who voted.
func (r *room) score(team pb.Team, move choice, absenceCounts bool) {
	c, rules, scoring, capped := &r.crowd, r.rules(), !r.shortHanded(), r.terms().Marathon
	count := func(v *voter) {
		if v.round != r.Round || v.move != move {
			c.measure(v, v.agreed, v.counted+1)
			return
		}
		c.measure(v, v.agreed+pb.FullAgreement, v.counted+1)
		if scoring && !v.expelled && uint32(v.today) < rules.DailyMatches {
			if v.points += rules.MatchPoints; capped {
				v.today++
			}
		}
	}
	if !absenceCounts {
		for _, number := range c.voted {
			count(&c.voters[number])
		}
		return
	}
	for i := range c.voters {
		if v := &c.voters[i]; v.team() == team && !v.out && (v.round == r.Round || v.fromRound <= r.Round) {
			count(v)
		}
	}
}

func (r *room) turnDay(now time.Time) {
	if today := uint32(now.UnixMilli() / day.Milliseconds()); today > r.Day {
		r.Day = today
		for i := range r.crowd.voters {
			r.crowd.voters[i].today = 0
		}
	}
}

func (r *room) endGame(game *pb.RoomGame) {
	r.Games = append(r.Games[max(0, len(r.Games)+1-gamesShown):], game)
	if game.Winner == 0 {
		return
	}
	if r.side(game.Winner).Wins++; r.shortHanded() {
		return
	}
	for i := range r.crowd.voters {
		if v := &r.crowd.voters[i]; v.team() == game.Winner && !v.out && v.round >= r.FirstRound {
			v.points += r.rules().WinPoints
		}
	}
}

// closed makes the cut, if there is one, and tells of the whole round.
func (r *room) closed(e *stored.Closed, at machine.Moment) *pb.RoundClosed {
	last := r.Last
	if last.Checked = e.Line != nil; last.Checked {
		last.Cut = r.cut(last.Team, *e.Line, millis(r.topUpClock(at)))
	}
	last.Figures = r.figures(last.Team)
	return last
}

func (r *room) cut(team pb.Team, line, now uint32) (count uint32) {
	for i := range r.crowd.voters {
		switch v := &r.crowd.voters[i]; {
		case v.team() != team || v.out:
		case v.skipsCheck:
			v.skipsCheck = false
		case v.counted >= pb.MovesToBeChecked && v.agreement() < line:
			v.out, v.outAt = true, now
			count++
		}
	}
	r.crowd.teams[team].stillIn -= count
	return count
}
