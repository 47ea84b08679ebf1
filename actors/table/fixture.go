package table

import (
	"strconv"
	"time"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/games"
	"example.com/rookery/internal/address"
	pb "example.com/rookery/protos/rookery/v1"
)

// A tournament's game has a result unless neither side came. Its tournament is told.

func (tb *table) inTournament() bool { return tb.Terms.Fixture != nil }

// unplayed reports whether the game was lost by not starting it.
func (tb *table) unplayed() bool { return tb.Ended.GetResult().GetReason() == noShow }

// deserted reports whether Black is away too, when White has made no first move.
// A moment's absence does not count.
func (tb *table) deserted(now time.Duration) bool {
	since := tb.Seats[1].AwaySinceNs
	return tb.game.Len() == 0 && since != 0 && int64(now)-since >= tb.Terms.GraceNs && tb.Seats[0].AwaySinceNs != 0
}

// rated leaves out a no-show, which says nothing of anyone's strength.
func (tb *table) rated() bool { return tb.Terms.Rated && !tb.unplayed() }

func (tb *table) reportResult(t *machine.Turn) {
	if !tb.inTournament() {
		return
	}
	result := pb.TournamentResult_TOURNAMENT_RESULT_DRAWN
	switch white := tb.outcome(0); {
	case tb.Ended.Result == nil:
		result = pb.TournamentResult_TOURNAMENT_RESULT_BOTH_NO_SHOW
	case white == win && tb.unplayed():
		result = pb.TournamentResult_TOURNAMENT_RESULT_BLACK_NO_SHOW
	case white == win:
		result = pb.TournamentResult_TOURNAMENT_RESULT_WHITE_WON
	case white == loss && tb.unplayed():
		result = pb.TournamentResult_TOURNAMENT_RESULT_WHITE_NO_SHOW
	case white == loss:
		result = pb.TournamentResult_TOURNAMENT_RESULT_BLACK_WON
	}
	short := tb.Ended.Result.GetReason() == agreement && tb.game.Len() <= 2*int(tb.Terms.Fixture.ShortDrawMoves)
	t.Send(address.Tournament(tb.Terms.Fixture.Tournament),
		&mail.GameResult{Result: result, EndedMs: tb.EndedMs, Leaver: tb.Ended.Leaver, ShortDraw: short})
}

func (tb *table) answerTime(t *machine.Turn) {
	if !tb.over() {
		t.Send(t.From, &mail.StillPlaying{})
	}
}

func (tb *table) forfeit(t *machine.Turn, player string) {
	for i, s := range tb.Seats {
		if seat := games.Seat(i); s.Player == player && !tb.over() && !tb.isOut(seat) {
			tb.concede(t, seat)
		}
	}
}

func (tb *table) roundTag() string {
	if round := tb.Terms.Fixture.GetRound(); round != 0 {
		return strconv.Itoa(int(round))
	}
	return "-"
}
