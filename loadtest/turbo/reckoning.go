package turbo

import (
	"example.com/rookery/games"
	pb "example.com/rookery/protos/rookery/v1"
)

// The rules of agreement and points are written out again here, so that a
// mistake in the room's does not check itself.
const (
	whole                  = 10_000 // agreement is in hundredths of a percent
	margin                 = 500
	firstCheck, checkEvery = 10, 5
	winPoints              = 5
	maxTopUps              = 3
)

// reckoning is the load test's own account of agreement, cuts and points.
type reckoning struct {
	*ledger
	*verdict
	players              []player
	teams                map[pb.Team]*team
	cuts, topUps, denied int
}

type team struct {
	moves int
	// sum is of the agreements of those who have one, and figures their number.
	sum, figures int
}

func (t *team) average() uint32 { return uint32(t.sum / max(t.figures, 1)) }

// averageWithout is that of the team's other players, were their sum moved by so much.
func (t *team) averageWithout(p *player, shift int) uint32 {
	return uint32((t.sum - int(p.agreement()) + shift) / max(t.figures-1, 1))
}

type player struct {
	entry
	agreed, counted    uint32
	points, topUps     uint32
	out, skipsCheck    bool
	voted, votedInGame bool
	// back is set once they have voted again after a kill, and owed is the
	// agreement that they missed until then through no fault of their own.
	back bool
	owed uint32
}

func (p *player) agreement() uint32 { return p.agreed / max(p.counted, 1) }

func newReckoning(l *ledger, v *verdict) *reckoning {
	k := &reckoning{ledger: l, verdict: v, teams: map[pb.Team]*team{}}
	for _, e := range l.entries {
		k.players, k.teams[e.Team] = append(k.players, player{entry: e}), &team{}
	}
	return k
}

// checkRefusals sees that those who were refused as out were so when the round opened.
func (k *reckoning) checkRefusals(number int, r *round) {
	for _, m := range r.misses {
		if m.Out && !k.players[m.Voter].out {
			k.fault("voter %d was refused as out in round %d, and was in", m.Voter, number)
		}
	}
}

// topUp brings back those who topped up while a round was open. Each moves the
// average at which the next returns, in an order that no client knows, so what
// one was told must lie within what the others could have made of it.
func (k *reckoning) topUp(number int, r *round) {
	shift := func(t topUp) int { return int(t.Agreement) - int(k.players[t.Voter].agreement()) }
	up, down := map[pb.Team]int{}, map[pb.Team]int{}
	for _, t := range r.topUps {
		side := k.players[t.Voter].Team
		up[side], down[side] = up[side]+max(0, shift(t)), down[side]+min(0, shift(t))
	}
	for _, t := range r.topUps {
		p := &k.players[t.Voter]
		side := k.teams[p.Team]
		least, most := side.averageWithout(p, down[p.Team]-min(0, shift(t))), side.averageWithout(p, up[p.Team]-max(0, shift(t)))
		switch {
		case !p.out || p.topUps == maxTopUps:
			k.fault("voter %d topped up in round %d, when they were in or had no top-up left", t.Voter, number)
		case t.Agreement < least || t.Agreement > most:
			k.fault("voter %d came back at %d in round %d, when the average was %d to %d", t.Voter, t.Agreement, number, least, most)
		}
		p.out, p.skipsCheck, p.FromRound = false, true, t.FromRound
		p.agreed, p.owed = t.Agreement*p.counted, 0
		p.topUps++
		k.topUps++
	}
	for _, t := range k.teams {
		t.sum = 0
	}
	for voter := range k.players {
		k.teams[k.players[voter].Team].sum += int(k.players[voter].agreement())
	}
}

func (k *reckoning) close(r *round, outcome *pb.RoundClosed) {
	t := k.teams[outcome.Team]
	if t == nil {
		k.fault("round %d was played by %v, which nobody joined", outcome.Round, outcome.Team)
		return
	}
	counts := r.votes > 0 && len(r.opened.GetLegal()) != 1
	absenceCounts := counts && outcome.AbsenceCounts
	if counts && !absenceCounts && !k.afterOutage(r) {
		k.fault("round %d excused those who did not vote, with no outage shortly before", outcome.Round)
	}
	k.noteDenied(r, outcome)
	t.sum, t.figures = 0, 0
	for voter := range k.players {
		p, vote := &k.players[voter], r.voteOf(voter)
		playing := p.Team == outcome.Team && !p.out
		if vote != "" && !playing {
			k.fault("voter %d had a vote taken in round %d, though out or of the other team", voter, outcome.Round)
		}
		if vote != "" {
			p.voted, p.votedInGame = true, true
		}
		if playing && (vote != "" && counts || absenceCounts && outcome.Round >= p.FromRound) {
			if p.counted++; vote == outcome.Move {
				p.agreed, p.points = p.agreed+whole, p.points+1
			}
		}
		if p.Team == outcome.Team && p.counted > 0 {
			t.sum, t.figures = t.sum+int(p.agreement()), t.figures+1
		}
	}
	t.moves++
	if outcome.Game != nil {
		k.endGame(outcome.Game.Winner)
	}
	average := t.average()
	checked, cut := t.moves >= firstCheck && t.moves%checkEvery == 0, 0
	if checked {
		cut = k.cut(outcome, max(average, margin)-margin)
	}
	if said := outcome.Figures.GetAverage(); outcome.Counts != counts || said != average || outcome.Checked != checked || int(outcome.Cut) != cut {
		k.fault("round %d: the room has counts %v, average %d, checked %v, cut %d; the votes make it %v, %d, %v, %d",
			outcome.Round, outcome.Counts, said, outcome.Checked, outcome.Cut, counts, average, checked, cut)
	}
}

func (k *reckoning) cut(outcome *pb.RoundClosed, line uint32) (cut int) {
	for voter := range k.players {
		p := &k.players[voter]
		if p.Team != outcome.Team || p.out {
			continue
		}
		if !p.skipsCheck && p.counted >= firstCheck && p.agreement() < line {
			p.out = true
			if cut++; (p.agreed+p.owed)/p.counted >= line {
				k.fault("voter %d was cut in round %d for a vote that the outage gave them no chance to cast", voter, outcome.Round)
			}
		}
		p.skipsCheck = false
	}
	k.cuts += cut
	return cut
}

func (k *reckoning) endGame(winner pb.Team) {
	for voter := range k.players {
		p := &k.players[voter]
		if p.Team == winner && p.votedInGame && !p.out {
			p.points += winPoints
		}
		p.votedInGame = false
	}
}

// judge ends the game that was in play when time ran out, on material.
func (k *reckoning) judge(moves []string, room *pb.Room) {
	if len(moves) == 0 {
		return
	}
	game, err := games.New(games.Setup{Variant: games.Standard})
	for i := 0; i < len(moves) && err == nil; i++ {
		var action games.Action
		if action, err = games.ParseAction(moves[i]); err == nil {
			err = game.Apply(action)
		}
	}
	if err != nil {
		k.fault("the moves %v are no game: %v", moves, err)
		return
	}
	var winner pb.Team
	if lead := game.Material(0) - game.Material(1); lead > 0 {
		winner = pb.Team_TEAM_WHITE
	} else if lead < 0 {
		winner = pb.Team_TEAM_BLACK
	}
	if len(room.Games) == 0 || room.Games[len(room.Games)-1].Winner != winner {
		k.fault("the room's games are %v, and on material the last goes to %v", room.Games, winner)
	}
	k.endGame(winner)
}
