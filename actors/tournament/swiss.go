package tournament

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/tournament/internal/stored"
	"example.com/rookery/actors/tournament/internal/swiss"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

var (
	swissResults  = [...]swiss.Result{swiss.Pending, swiss.WhiteWon, swiss.Drawn, swiss.BlackWon, swiss.WhiteNoShow, swiss.BlackNoShow, swiss.BothNoShow}
	crossOutcomes = map[swiss.Outcome]pb.CrossOutcome{
		swiss.Playing:     pb.CrossOutcome_CROSS_OUTCOME_PLAYING,
		swiss.Win:         pb.CrossOutcome_CROSS_OUTCOME_WIN,
		swiss.Draw:        pb.CrossOutcome_CROSS_OUTCOME_DRAW,
		swiss.Loss:        pb.CrossOutcome_CROSS_OUTCOME_LOSS,
		swiss.ForfeitWin:  pb.CrossOutcome_CROSS_OUTCOME_FORFEIT_WIN,
		swiss.ForfeitLoss: pb.CrossOutcome_CROSS_OUTCOME_FORFEIT_LOSS,
		swiss.Bye:         pb.CrossOutcome_CROSS_OUTCOME_BYE,
	}
)

// record is the Swiss so far. It shares nothing with the state.
func (ev *event) record() swiss.Event {
	record := swiss.Event{Players: len(ev.Entrants), Planned: int(ev.terms().Rounds), Rounds: make([]swiss.Round, len(ev.Rounds))}
	for i, byes := range ev.Rounds {
		for _, number := range byes.Players {
			record.Rounds[i].Byes = append(record.Rounds[i].Byes, int(number))
		}
	}
	for number := uint32(1); number <= ev.Games; number++ {
		b := ev.Boards[number]
		round := &record.Rounds[b.Round-1]
		round.Games = append(round.Games, swiss.Game{White: int(b.White), Black: int(b.Black), Result: swissResults[b.Result]})
	}
	for i, e := range ev.Entrants {
		if e.Withdrawn {
			record.Withdrawn = append(record.Withdrawn, i)
		}
	}
	return record
}

// Job changes its name with each withdrawal, so a round is never made for a
// field that has changed meanwhile.
func (ev *event) Job() string {
	if !ev.Pairing {
		return ""
	}
	withdrawn := 0
	for _, e := range ev.Entrants {
		if e.Withdrawn {
			withdrawn++
		}
	}
	return fmt.Sprintf("round %d without %d", len(ev.Rounds)+1, withdrawn)
}

func (ev *event) Prepare() func(context.Context) (proto.Message, error) {
	record, pairers := ev.record(), ev.pairers
	return func(ctx context.Context) (proto.Message, error) {
		select {
		case pairers <- struct{}{}:
			defer func() { <-pairers }()
			return pairRound(ctx, record)
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// pairRound returns the next round, or why the event ends early.
func pairRound(ctx context.Context, record swiss.Event) (proto.Message, error) {
	round, err := record.Pair(ctx)
	switch {
	case errors.Is(err, swiss.ErrTooFew):
		return &stored.Ended{Cancelled: len(record.Rounds) == 0, Reason: tooFewPlayers, Explanation: swiss.ErrTooFew.Error()}, nil
	case errors.Is(err, swiss.ErrNoPairing):
		return &stored.Ended{Reason: noPairing, Explanation: swiss.ErrNoPairing.Error()}, nil
	case err != nil:
		return nil, err
	}
	paired := &stored.Paired{Byes: &stored.Byes{}}
	for _, g := range round.Games {
		paired.Boards = append(paired.Boards, &stored.Board{White: uint32(g.White), Black: uint32(g.Black), Round: uint32(len(record.Rounds) + 1)})
	}
	for _, number := range round.Byes {
		paired.Byes.Players = append(paired.Byes.Players, uint32(number))
	}
	return paired, nil
}

func (ev *event) swissStandings() (lines []*pb.Entrant) {
	standings := sure(ev.record().Standings())
	byNumber := make([]*pb.Entrant, len(standings))
	for i, s := range standings {
		line := ev.line(s.Player, i+1)
		line.Points, line.Played = s.Points.Float(), uint32(s.Played)
		line.Buchholz, line.SonnebornBerger = s.Buchholz.Float(), s.SonnebornBerger.Float()
		for _, cell := range s.Rounds {
			line.Rounds = append(line.Rounds, &pb.CrossCell{Outcome: crossOutcomes[cell.Outcome], White: cell.Color == swiss.White})
		}
		lines, byNumber[s.Player] = append(lines, line), line
	}
	lines = ev.demoteGone(lines)
	for number, b := range ev.Boards {
		sides, at := [2]*pb.Entrant{byNumber[b.White], byNumber[b.Black]}, ev.tableOf(number)
		for i, line := range sides {
			cell := line.Rounds[b.Round-1]
			cell.Opponent, cell.OpponentRank, cell.Table = sides[1-i].Player, sides[1-i].Rank, at
		}
	}
	return lines
}

func (ev *event) field() (*nodev1.Field, error) {
	switch {
	case ev.format() != swissFormat:
		return nil, notOffered.Errorf("only a Swiss has a TRF report; export its PGN")
	case len(ev.Rounds) == 0:
		return nil, pb.Code_CODE_NOT_STARTED.Errorf("no round has been paired")
	}
	return &nodev1.Field{Players: slices.Sorted(maps.Keys(ev.numbers))}, nil
}

func (ev *event) trf(named map[string]string) (proto.Message, error) {
	if _, err := ev.field(); err != nil {
		return nil, err
	}
	report := swiss.Report{Name: ev.terms().Name, TimeControl: clockName(ev.terms().Setup.Time), Start: time.UnixMilli(ev.StartedMs).UTC()}
	if ev.over() {
		report.End = time.UnixMilli(ev.EndedMs).UTC()
	}
	for _, e := range ev.Entrants {
		report.Entrants = append(report.Entrants, swiss.Entrant{Name: named[e.Player], Rating: int(e.Rating)})
	}
	text, err := ev.record().TRF(report)
	if err != nil {
		return nil, notOffered.Errorf("there is no report yet: %v", err)
	}
	return &pb.TournamentExport{Text: string(text)}, nil
}
