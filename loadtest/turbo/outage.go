package turbo

import (
	"slices"
	"time"

	"example.com/rookery/loadtest"
	pb "example.com/rookery/protos/rookery/v1"
)

// slack allows for a time that is stamped a little before its event is stored.
const slack = 50 * time.Millisecond

// strike is where a kill landed.
type strike struct {
	round uint32
	votes int
	left  time.Duration // of the window
}

// aim reports whether a kill now would cut into a window in which between a
// quarter and three quarters of a team have voted, and notes it if so. Nodes
// that can be killed are on this machine, so their clock is ours.
func (l *ledger) aim(now time.Time) bool {
	number := len(l.rounds) - 1
	r, team := l.rounds[number], l.Voters/2
	if number > 2 && len(l.rounds[number-2].outcomes) > 0 {
		team = int(l.rounds[number-2].outcomes[0].Figures.GetStillIn())
	}
	left := r.closesAt.Sub(now)
	if len(r.outcomes) > 0 || left < l.Window/4 || r.votes == 0 || 4*r.votes < team || 4*r.votes > 3*team {
		return false
	}
	l.kill = &strike{uint32(number), r.votes, left}
	return true
}

// afterOutage reports whether the room was seen to recover in this round, or
// lately enough for clients to be still on their way back.
func (l *ledger) afterOutage(r *round) bool {
	return l.Troubled || slices.ContainsFunc(l.rounds[:r.outcomes[0].Round+1], func(earlier *round) bool {
		return r.closesAt.Before(earlier.extendedTo.Add(l.Window + loadtest.Patience))
	})
}

// noteDenied finds those who meant to vote in good time, and could not because
// they were not yet back from the kill. A move that they never got to choose is
// taken for the right one.
func (k *reckoning) noteDenied(r *round, outcome *pb.RoundClosed) {
	if k.kill == nil || outcome.Round < k.kill.round {
		return
	}
	for _, m := range r.misses {
		if p := &k.players[m.Voter]; !m.Own && !p.back && !p.out && p.Team == outcome.Team && r.voteOf(m.Voter) == "" {
			if k.denied++; outcome.Counts && outcome.AbsenceCounts && (m.Move == "" || m.Move == outcome.Move) {
				p.owed += whole
			}
		}
	}
	for voter := range k.players {
		if outcome.Round > k.kill.round && r.voteOf(voter) != "" {
			k.players[voter].back = true
		}
	}
}

// checkOutage sees that the window which the kill cut into got its time back.
func (k *reckoning) checkOutage() {
	if k.kill == nil {
		return
	}
	k.figure("round_at_kill", k.kill.round)
	k.figure("round_votes_at_kill", k.kill.votes)
	k.figure("votes_denied", k.denied)
	number := k.kill.round
	// On a starved machine the signal may land only after the round's due close.
	if r := k.rounds[number]; r.extendedTo.IsZero() && r.closedAt.Before(r.closesAt.Add(slack)) && int(number)+1 < len(k.rounds) {
		number++
	}
	switch r := k.rounds[number]; {
	case r.extendedTo.IsZero():
		k.fault("the kill cut into round %d, which was not extended", k.kill.round)
	case r.gave+slack < k.kill.left:
		k.fault("round %d had %v left at the kill, and was given back %v", number, k.kill.left, r.gave)
	case r.closedAt.Add(slack).Before(r.extendedTo):
		k.fault("round %d closed %v before the end of its extension", number, r.extendedTo.Sub(r.closedAt))
	}
}
