package tournament

import (
	"fmt"
	"slices"

	"example.com/rookery/actors/internal/engagement"
	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/actors/tournament/internal/prizes"
	"example.com/rookery/actors/tournament/internal/stored"
	pb "example.com/rookery/protos/rookery/v1"
)

// The reasons for a cancellation, or an early end.
const (
	tooFewPlayers = "too-few-players"
	noPairing     = "no-pairing"
	byHost        = "host"
	byOperator    = "operator"
)

func (ev *event) cancelByHost(t *machine.Turn) error {
	err := ev.requireHost(t)
	if err == nil {
		ev.cancel(t, byHost, "its host called it off")
	}
	return err
}

func (ev *event) cancelByOperator(t *machine.Turn) error {
	if ev.Phase == finished {
		return pb.Code_CODE_FORBIDDEN.Errorf("the tournament has finished, and its prizes are final")
	}
	if !ev.over() {
		ev.cancel(t, byOperator, "the operator called it off")
		if ev.Charter.Queue && t.From != timetableID && t.Version() >= engagement.Version {
			t.Send(timetableID, &stored.QueueCancelled{})
		}
	}
	return nil
}

func (ev *event) cancel(t *machine.Turn, reason, explanation string) {
	ev.finish(t, &stored.Ended{Cancelled: true, Reason: reason, Explanation: explanation})
}

// finish is the one way out of an event. It decides every payment, and the
// sweep then makes them.
func (ev *event) finish(t *machine.Turn, ended *stored.Ended) {
	if !ended.Cancelled {
		entries := make([]prizes.Entry, len(ev.Entrants))
		for i, e := range ev.Entrants {
			entries[i] = prizes.Entry{Fee: e.Fee, Left: left(e)}
		}
		eligible := slices.DeleteFunc(ev.eligible(), func(number int) bool { return ev.Entrants[number].Gone })
		ended.Prizes = map[uint32]int64{}
		for i, payout := range sure(prizes.Split(entries, eligible)) {
			if payout.Prize > 0 {
				ended.Prizes[uint32(i)] = payout.Prize
			}
		}
	}
	t.Emit(ended)
	if ev.Code != nil {
		t.Send(ev.codeID(), &mail.ReleaseCode{})
	}
	ev.list(t)
	ev.engageHost(t)
}

// left reports whether a player withdrew before their first game.
func left(e *stored.Entrant) bool { return e.Withdrawn && !e.Paired }

// eligible ranks those who may take a prize. In a Swiss that takes one game
// really played, or byes and forfeits alone could win it.
func (ev *event) eligible() (numbers []int) {
	switch ev.format() {
	case sitAndGo:
		return ev.knockoutEligible()
	case arenaFormat:
		return ev.arenaOf(ev.Entrants).Eligible()
	}
	for _, line := range ev.standings() {
		if line.Played > 0 {
			numbers = append(numbers, int(ev.numbers[line.Player]))
		}
	}
	return numbers
}

// sweep pays the next few entrants what is due to them, and tells them of
// an early start or of the end.
func (ev *event) sweep(t *machine.Turn) {
	before, ranks := min(ev.Swept+stride, uint32(len(ev.Entrants))), map[string]uint32{}
	for _, line := range ev.standings() {
		ranks[line.Player] = line.Rank
	}
	for _, e := range ev.Entrants[ev.Swept:before] {
		pay(t, e.Player, e.Refund, pb.TokenReason_TOKEN_REASON_REFUND)
		pay(t, e.Player, e.PrizeDue, pb.TokenReason_TOKEN_REASON_WINNINGS)
		if !ev.over() && !e.Withdrawn && ev.StartedMs < ev.Charter.StartsMs {
			ev.showPrompt(t, e.Player)
		}
		if !ev.over() || left(e) {
			continue
		}
		news := &pb.Notification{
			Kind:       pb.NotificationKind_NOTIFICATION_KIND_TOURNAMENT_FINISHED,
			Tournament: ev.name, TournamentName: ev.terms().Name, Rank: ranks[e.Player], Amount: e.Prize,
		}
		if ev.Phase == cancelled {
			news.Kind, news.Rank, news.Amount = pb.NotificationKind_NOTIFICATION_KIND_TOURNAMENT_CANCELLED, 0, e.Refund
		}
		t.Send(playerID(e.Player), &mail.Notify{Notification: news})
		t.Send(playerID(e.Player), &mail.WithdrawPrompt{Key: t.Self().String()})
		t.Delete(standingRow(e.Player))
		ev.tell(t, e.Player)
	}
	t.Emit(&stored.Swept{Before: before})
}

func pay(t *machine.Turn, to string, tokens int64, reason pb.TokenReason) {
	if tokens > 0 {
		t.Pay(playerID(to), tokens, &mail.Credit{Earned: tokens, Reason: reason})
	}
}

func (ev *event) Holds() int64 { return ev.Escrow }

func (ev *event) Audit(*machine.Turn) error {
	var stakes int64
	for _, e := range ev.Entrants {
		stakes += e.Fee + e.Refund + e.PrizeDue
	}
	if stakes != ev.Escrow || ev.over() && !ev.Sweeping && ev.Escrow != 0 {
		return fmt.Errorf("its escrow is %d, its entrants' stakes are %d, and it is %v", ev.Escrow, stakes, ev.Phase)
	}
	return nil
}
