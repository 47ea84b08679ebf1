package turbo

import (
	"fmt"
	"slices"

	"example.com/rookery/loadtest"
	pb "example.com/rookery/protos/rookery/v1"
)

// holdings are what a new spectator reads at the end. They are empty if they
// could not be read, and then only the rounds can be checked.
type holdings struct {
	room   *pb.Room
	places []*pb.RoomPlace
}

// verdict is what the checks found.
type verdict struct {
	loadtest.Findings
	faults []error
}

func (v *verdict) fault(format string, args ...any) {
	v.faults = append(v.faults, fmt.Errorf(format, args...))
}

// count holds a number of things that the cluster has against the number told.
func (v *verdict) count(held, told int) {
	v.Lost, v.Doubled = v.Lost+max(0, told-held), v.Doubled+max(0, held-told)
}

func (v *verdict) figure(name string, value any) {
	v.Figures = append(v.Figures, loadtest.Figure{Name: name, Value: value})
}

// check plays the event through again, and holds the room's account against that.
func (l *ledger) check(held holdings) *verdict {
	v := new(verdict)
	if last := held.room.GetLast(); last != nil {
		l.update(update{Time: l.ended, Closed: last})
	}
	k := newReckoning(l, v)
	var counted, extended, excused, late int
	var game, previous []string // the moves of the last two games
	for number, r := range l.rounds {
		if !r.extendedTo.IsZero() {
			extended++
		}
		for _, m := range r.misses {
			if m.Move != "" && !m.Out {
				late++
			}
		}
		k.checkRefusals(number, r)
		k.topUp(number, r)
		if len(r.outcomes) == 0 {
			if v.Lost += r.votes; number > 0 {
				v.fault("nobody was told how round %d closed", number)
			}
			continue
		}
		outcome := r.outcomes[0]
		r.recount(v)
		k.close(r, outcome)
		if counted += int(outcome.Votes); outcome.Counts && !outcome.AbsenceCounts {
			excused++
		}
		if game = append(game, outcome.Move); outcome.Game != nil {
			previous, game = game, nil
		}
	}
	if room := held.room; room != nil {
		// A game that ends with the last round may stay on the board.
		if !slices.Equal(room.Moves, game) && (game != nil || !slices.Equal(room.Moves, previous)) {
			v.fault("the room holds the moves %v, and broadcast %v", room.Moves, game)
		}
		if !room.Finished || !room.Settled {
			v.fault("the room did not finish and settle")
		}
		v.count(int(room.WhitePlayers+room.BlackPlayers), l.Voters)
		k.judge(game, room)
		k.checkStandings(held.places)
	}
	v.figure("voters", l.Voters)
	v.figure("spectators", l.Spectators)
	v.figure("rounds", len(l.rounds)-1)
	v.figure("rounds_extended", extended)
	v.figure("rounds_excused", excused)
	v.figure("counted", counted)
	v.figure("changed", l.changes)
	v.figure("late", late)
	v.figure("cuts", k.cuts)
	v.figure("topups", k.topUps)
	v.figure("dropped", l.troubled["dropped"])
	v.figure("stalled", l.troubled["stalled"])
	if !l.settled.IsZero() {
		v.figure("settle_ms", l.settled.Sub(l.ended).Milliseconds())
	}
	k.checkOutage()
	return v
}

// recount compares, move by move, the votes acknowledged with those counted.
func (r *round) recount(v *verdict) {
	outcome := r.outcomes[0]
	tally := map[string]int{}
	most := 0
	for voter := range r.ballots {
		if move := r.voteOf(voter); move != "" {
			tally[move]++
			most = max(most, tally[move])
		}
	}
	switch {
	case len(r.outcomes) > 1:
		v.fault("round %d closed both as {%v} and as {%v}", outcome.Round, outcome, r.outcomes[1])
	case tally[outcome.Move] < most:
		v.fault("round %d: %s was played with %d votes, though another move had %d", outcome.Round, outcome.Move, tally[outcome.Move], most)
	}
	for _, candidate := range outcome.Candidates {
		tally[candidate.Move] -= int(candidate.Votes)
	}
	var lost, doubled int
	for _, missing := range tally {
		lost, doubled = lost+max(0, missing), doubled+max(0, -missing)
	}
	missing := r.votes - int(outcome.Votes)
	if lost, doubled = max(lost, missing), max(doubled, -missing); lost+doubled > 0 {
		v.fault("round %d: %d votes were lost, and %d doubled", outcome.Round, lost, doubled)
	}
	v.Lost, v.Doubled = v.Lost+lost, v.Doubled+doubled
}
