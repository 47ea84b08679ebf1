package tournaments

import (
	"cmp"
	"fmt"
	"slices"

	pb "example.com/rookery/protos/rookery/v1"
)

const (
	sitAndGo    = pb.TournamentFormat_TOURNAMENT_FORMAT_SIT_AND_GO
	arenaFormat = pb.TournamentFormat_TOURNAMENT_FORMAT_ARENA
	swissFormat = pb.TournamentFormat_TOURNAMENT_FORMAT_SWISS

	win  = pb.GameOutcome_GAME_OUTCOME_WIN
	draw = pb.GameOutcome_GAME_OUTCOME_DRAW
	loss = pb.GameOutcome_GAME_OUTCOME_LOSS
)

var (
	// outcomes are White's and Black's.
	outcomes = map[pb.TournamentResult][2]pb.GameOutcome{
		pb.TournamentResult_TOURNAMENT_RESULT_WHITE_WON:     {win, loss},
		pb.TournamentResult_TOURNAMENT_RESULT_DRAWN:         {draw, draw},
		pb.TournamentResult_TOURNAMENT_RESULT_BLACK_WON:     {loss, win},
		pb.TournamentResult_TOURNAMENT_RESULT_WHITE_NO_SHOW: {loss, win},
		pb.TournamentResult_TOURNAMENT_RESULT_BLACK_NO_SHOW: {win, loss},
		pb.TournamentResult_TOURNAMENT_RESULT_BOTH_NO_SHOW:  {loss, loss},
	}
	scores    = map[pb.GameOutcome]float64{win: 1, draw: 0.5}
	winPoints = map[pb.TournamentFormat]float64{arenaFormat: 2, swissFormat: 1}
)

// told is what one player was told.
type told struct {
	player        string
	games         map[string]toldGame // by table
	events        map[string]bool
	fees, refunds int
	// turnedAway is set if they came too late, and so may have paid and been refunded.
	turnedAway bool
}

type toldGame struct {
	event   string
	round   uint32
	outcome pb.GameOutcome
}

// held is what the cluster holds. The payments are in the order of the players.
type held struct {
	events   []heldEvent
	payments [][]*pb.TokenChange
}

type heldEvent struct {
	*pb.Tournament
	standings []*pb.Entrant
	games     []*pb.TournamentGame
}

type verdict struct {
	lost, doubled, unfinished, prizes int
	games                             [4]int
	faults                            []string
}

func (v *verdict) fault(count *int, format string, args ...any) {
	*count++
	v.faults = append(v.faults, fmt.Sprintf(format, args...))
}

// compare finds a figure that is short to be lost, and one that is over doubled.
func (v *verdict) compare(got, want float64, what string) {
	if got < want {
		v.fault(&v.lost, "%s: %v, not %v", what, got, want)
	} else if got > want {
		v.fault(&v.doubled, "%s: %v, not %v", what, got, want)
	}
}

func check(records []*told, h held) (v verdict) {
	byPlayer, due := map[string]*told{}, map[string]map[string]int64{}
	for _, r := range records {
		byPlayer[r.player], due[r.player] = r, map[string]int64{}
	}
	for _, e := range h.events {
		if e.Phase != pb.TournamentPhase_TOURNAMENT_PHASE_FINISHED {
			v.fault(&v.unfinished, "%s is %v", e.Id, e.Phase)
			continue
		}
		v.games[e.Terms.Format] += len(e.games)
		var paid int64
		for _, line := range e.standings {
			if r := byPlayer[line.Player]; r != nil {
				v.checkGames(e, line, r)
				due[r.player]["tournament/"+e.Id] = line.Prize
			}
			paid += line.Prize
		}
		if paid > 0 || e.Terms.Format != arenaFormat {
			v.compare(float64(paid), float64(fee*len(e.standings)), "the prizes of "+e.Id)
			continue
		}
		// An Arena that was too short for anyone to qualify refunds them all.
		for _, line := range e.standings {
			if due[line.Player] != nil {
				due[line.Player][refundKey] += fee
			}
		}
	}
	for i, r := range records {
		v.checkPayments(r, due[r.player], h.payments[i])
	}
	return v
}

// checkGames compares a player's games and points in an event with what they saw.
func (v *verdict) checkGames(e heldEvent, line *pb.Entrant, r *told) {
	listed, rounds, points := map[string]bool{}, map[uint32]bool{}, 0.0
	for _, game := range e.games {
		side := slices.Index([]string{game.White, game.Black}, r.player)
		if side < 0 {
			continue
		}
		switch seen, played := r.games[game.Table]; {
		case !played || listed[game.Table]:
			v.fault(&v.doubled, "%s has a game at %s that they did not play", r.player, game.Table)
		case outcomes[game.Result][side] != seen.outcome:
			v.fault(&v.lost, "%s saw %v at %s, which is recorded as %v", r.player, seen.outcome, game.Table, game.Result)
		case game.Unscored && e.Terms.Format != arenaFormat:
			v.fault(&v.lost, "the game at %s did not score", game.Table)
		case !game.Unscored:
			points += scores[seen.outcome]
		}
		listed[game.Table] = true
	}
	for at, seen := range r.games {
		switch {
		case seen.event != e.Id:
			continue
		case rounds[seen.round] && e.Terms.Format == swissFormat:
			v.fault(&v.doubled, "%s had two games in round %d", r.player, seen.round)
		case !listed[at]:
			v.fault(&v.lost, "%s lacks the game at %s", e.Id, at)
		}
		rounds[seen.round] = true
	}
	for _, cell := range line.Rounds {
		if cell.Outcome == pb.CrossOutcome_CROSS_OUTCOME_BYE {
			points++
		}
	}
	v.compare(line.Points, points*winPoints[e.Terms.Format], "the points of "+r.player)
}

// refundKey holds, among a player's prizes by event, the refunds due to them.
const refundKey = ""

func (v *verdict) checkPayments(r *told, due map[string]int64, payments []*pb.TokenChange) {
	var fees int64
	got := map[string]int64{}
	for _, p := range payments {
		switch p.Reason {
		case pb.TokenReason_TOKEN_REASON_ENTRY:
			fees -= p.Earned
		case pb.TokenReason_TOKEN_REASON_REFUND:
			got[refundKey] += p.Earned
		case pb.TokenReason_TOKEN_REASON_WINNINGS:
			got[p.Subject] += p.Earned
			due[p.Subject] += 0 // so that a prize from nowhere is compared too
			v.prizes++
		}
	}
	if r.turnedAway && fees == int64(fee*(r.fees+1)) {
		fees, due[refundKey] = fees-fee, due[refundKey]+fee
	}
	v.compare(float64(fees), float64(fee*r.fees), "the fees of "+r.player)
	due[refundKey] += int64(fee * r.refunds)
	for subject, want := range due {
		v.compare(float64(got[subject]), float64(want), fmt.Sprintf("paid to %s by %s", r.player, cmp.Or(subject, "refunds")))
	}
}
