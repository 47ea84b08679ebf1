package tournament

import (
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/rookery/actors/tournament/internal/stored"
	"example.com/rookery/actors/tournament/internal/swiss"
	"example.com/rookery/internal/address"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

func TestSwissPaysByStandings(t *testing.T) {
	inHall(t, 6, func(h *hall) {
		h.begin(swissOf(3), 5)
		h.refused(pb.Code_CODE_ENTRY_CLOSED, h.join("fay"))
		h.equal("prizes", h.event().Prizes, []int{325, 175})
		for range 3 {
			h.favouritesWin(defaultBreak)
		}
		h.equal("phase", h.event().Phase, finished)
		first, second := h.standings()[0], h.standings()[1]
		h.equal("winner", []any{first.Player, first.Points, first.Prize}, "[ann 3 325]")
		h.equal("wallets", []int64{h.me("ann").Wallet.Earned, h.me(second.Player).Wallet.Earned}, []int{725, 575})
		h.equal("her first round", []any{first.Rounds[0].Opponent, first.Rounds[0].Table}, "[cat event-1]")
		h.equal("her rated games and prompts", []int{int(h.me("ann").RatedGames), len(h.me("ann").Prompts)}, []int{3, 0})
		report := h.Must("guest", h.id, &nodev1.WriteTrf{Names: map[string]string{"ann": "Annabel"}}).(*pb.TournamentExport)
		h.equal("named in the report", strings.Contains(report.Text, "Annabel"), true)
		h.Advance(DefaultConfig().Keep)
		h.equal("stored", h.Stored(h.id).Exists, false)
	})
}

func TestABreakBegunByAClockThatWasAheadEndsOnTime(t *testing.T) {
	inHall(t, 4, func(h *hall) {
		h.begin(swissOf(3), 4)
		h.Outage(time.Hour)
		h.favouritesWin(0)
		h.Outage(-time.Hour)
		h.equal("the round in the break", h.event().Round, 1)
		h.Advance(defaultBreak)
		h.equal("the round after it", h.event().Round, 2)
	})
}

func TestWhoLosesEveryGameGetsOneBye(t *testing.T) {
	inHall(t, 5, func(h *hall) {
		h.begin(swissOf(5), 5)
		for range 5 {
			h.favouritesWin(defaultBreak)
		}
		for _, line := range h.standings() {
			byes := slices.DeleteFunc(line.Rounds, func(c *pb.CrossCell) bool { return c.Outcome != pb.CrossOutcome_CROSS_OUTCOME_BYE })
			h.equal(line.Player+" has a second bye", len(byes) > 1, false)
			h.equal(line.Player+" has none", line.Player == "eve" && len(byes) == 0, false)
		}
	})
}

func TestSwissEndsWhenNoPairingIsLeft(t *testing.T) {
	inHall(t, 4, func(h *hall) {
		h.begin(swissOf(5), 4)
		for range 3 {
			h.favouritesWin(defaultBreak)
		}
		h.equal("the end", []any{h.event().Phase, h.event().Round, h.event().Reason}, []any{finished, 3, noPairing})
		h.wallets(800, 400, 400, 400)
	})
}

// Each half of this field has met all of the other, and three cannot pair off.
func TestSixPlayersWithNoFourthRound(t *testing.T) {
	record := swiss.Event{Players: 6, Planned: 5}
	for shift := range 3 {
		var round swiss.Round
		for i := range 3 {
			g := swiss.Game{White: i, Black: 3 + (i+shift)%3, Result: swiss.Drawn}
			if shift == 1 {
				g.White, g.Black = g.Black, g.White
			}
			round.Games = append(round.Games, g)
		}
		record.Rounds = append(record.Rounds, round)
	}
	outcome, err := pairRound(t.Context(), record)
	if ended, _ := outcome.(*stored.Ended); ended.GetReason() != noPairing || ended.Explanation == "" {
		t.Fatalf("got %v, %v", outcome, err)
	}
}

func TestTheNodeDiesWhilePairing(t *testing.T) {
	inHall(t, 4, func(h *hall) {
		h.begin(swissOf(3), 4)
		h.HoldMail, h.HoldJobs = true, true
		h.resign("cat", "dan")
		h.HoldMail = false
		h.Settle()
		h.Advance(defaultBreak)
		h.Outage(time.Second)
		h.equal("games while pairing", len(h.games()), 2)
		h.HoldJobs = false
		h.Advance(time.Second)
		h.equal("tables", len(h.Actors(address.TableKind)), 4)
		for _, who := range field[:4] {
			h.tableOf(who)
		}
	})
}

func TestEveryoneWithdrawsBetweenRounds(t *testing.T) {
	inHall(t, 4, func(h *hall) {
		h.begin(swissOf(3), 4)
		h.resign("cat")
		h.draw("bob")
		h.leave(field[:4]...)
		h.Advance(defaultBreak)
		h.equal("the end", []any{h.event().Phase, h.event().Games, h.event().Reason}, []any{finished, 2, tooFewPlayers})
		h.wallets(800, 400, 400, 400)
	})
}

func TestNoShowsLoseUnratedAndWinNoPrize(t *testing.T) {
	inHall(t, 4, func(h *hall) {
		h.begin(swissOf(3), 4)
		h.refused(notOffered, h.try("ann", h.tableOf("ann"), &pb.CancelGame{}))
		h.attend(h.games()[0].Black)
		h.Advance(30 * time.Second)
		h.equal("result", h.games()[0].Result, pb.TournamentResult_TOURNAMENT_RESULT_WHITE_NO_SHOW)
		h.refused(notOffered, h.try("ann", tableID("event-1"), &pb.MakeOffer{Kind: pb.OfferKind_OFFER_KIND_REMATCH}))
		h.Advance(5 * time.Minute)
		h.equal("phase, rated games and XP", []any{h.event().Phase, h.me("cat").RatedGames, h.me("cat").Xp}, []any{finished, 0, 0})
		h.wallets(500, 500, 500, 500)
	})
}

func TestKnockoutReplaysDrawsAndThenFavoursBlack(t *testing.T) {
	inHall(t, 4, func(h *hall) {
		h.begin(knockoutOf(4), 4)
		h.resign("cat")
		h.draw("ann")
		h.equal("White in the replay", h.inPlay()[0].White, "dan")
		h.draw("ann")
		h.equal("the decider's clocks", h.View("guest", h.tableOf("ann")).(*pb.Table).State.Clock.LeftMs, []int{300_000, 240_000})
		h.draw("ann")
		h.equal("through", h.event().Bracket[0].Winner, "dan")
		h.resign("bob")
		h.wallets(400, 400, 400, 800)
	})
}

func TestKnockoutOfEightWithAWithdrawal(t *testing.T) {
	inHall(t, 8, func(h *hall) {
		h.begin(knockoutOf(8), 8)
		h.leave("ann")
		h.equal("her games", len(h.me("ann").Running), 0)
		for range 3 {
			h.favouritesWin(0)
		}
		h.wallets(400, 920, 400, 680, 400, 400, 400, 400)
	})
}

func TestArenaDeadline(t *testing.T) {
	inHall(t, 4, func(h *hall) {
		h.begin(arenaOf(20*time.Second), 4)
		h.Advance(20*time.Second - time.Millisecond)
		early, late := h.inPlay()[0], h.inPlay()[1]
		// The result is still on its way when time is called.
		h.HoldMail = true
		h.resign(early.Black)
		h.Advance(time.Millisecond)
		h.resign(late.Black)
		h.HoldMail = false
		h.Settle()
		top := h.standings()
		h.equal("scores", []any{h.event().Phase, top[0].Player, top[0].Points, top[1].Points}, []any{finished, early.White, 2, 0})
		h.equal("the late game is rated", h.me(late.White).RatedGames, 1)
		h.wallets(500, 500, 500, 500)
	})
}

func TestArenaPairsPausesAndPays(t *testing.T) {
	inHall(t, 5, func(h *hall) {
		h.begin(arenaOf(20*time.Second), 4)
		h.favouritesWin(DefaultConfig().Wave)
		h.Must("dan", h.id, &pb.PauseTournament{Paused: true})
		h.enter("eve")
		h.favouritesWin(DefaultConfig().Wave)
		h.equal("games of the paused and the late", []int{len(h.me("dan").Running), len(h.me("eve").Running)}, []int{0, 1})
		h.Advance(20 * time.Second)
		before := h.scores()
		h.favouritesWin(time.Minute)
		h.equal("final standings", h.scores(), before)
		h.equal("the winner", []int64{h.me("ann").Wallet.Earned, h.event().Pool, h.me("eve").Wallet.Earned}, []int{725, 500, 400})
	})
}

func TestArenaPausesANoShow(t *testing.T) {
	inHall(t, 2, func(h *hall) {
		h.begin(arenaOf(time.Hour), 2)
		h.attend(h.games()[0].Black)
		h.Advance(5 * time.Minute)
		h.equal("games and status", []any{len(h.games()), h.standings()[1].Status}, []any{1, pb.EntrantStatus_ENTRANT_STATUS_PAUSED})
		h.Must(h.standings()[1].Player, h.id, &pb.PauseTournament{})
		h.Advance(DefaultConfig().Wave)
		h.equal("games", len(h.games()), 2)
	})
}
