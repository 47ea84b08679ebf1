package tournament

import (
	"testing"
	"time"

	"example.com/rookery/internal/actor"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// attend has players sit at their tables, and make no move.
func (h *hall) attend(players ...string) {
	for _, who := range players {
		h.SetPresence(who, h.tableOf(who), actor.Present)
	}
}

func TestTwoAbsentPlayersBothLose(t *testing.T) {
	inHall(t, 4, func(h *hall) {
		h.begin(knockoutOf(4), 4)
		h.resign("dan")
		h.Advance(30 * time.Second)
		h.equal("result", h.games()[1].Result, pb.TournamentResult_TOURNAMENT_RESULT_BOTH_NO_SHOW)
		h.equal("phase and games", []any{h.event().Phase, h.event().Games}, []any{finished, 2})
		h.wallets(800, 400, 400, 400)
	})
}

func TestSwissWithdrawsThoseWhoMissTwoGamesInARow(t *testing.T) {
	inHall(t, 6, func(h *hall) {
		h.begin(swissOf(5), 6)
		var withdrawn []int
		for range 2 {
			for _, g := range h.inPlay() {
				switch {
				case g.Black == "fay":
					h.attend(g.White)
					h.Must(g.White, tableID(g.Table), &pb.Move{Action: "e2e4"})
				case g.White == "fay":
					h.attend(g.Black)
				default:
					h.resign(max(g.White, g.Black))
				}
			}
			h.Advance(30*time.Second + defaultBreak)
			count := 0
			for _, line := range h.standings() {
				if line.Status == pb.EntrantStatus_ENTRANT_STATUS_WITHDRAWN {
					count++
				}
			}
			withdrawn = append(withdrawn, count)
		}
		h.equal("withdrawn after each round", withdrawn, []int{0, 1})
		h.equal("fay's games, and the round's", []int{len(h.me("fay").Running), len(h.inPlay())}, []int{0, 2})
	})
}

func TestAnAccountThatEndsIsUnpairedAndTakesNoPrize(t *testing.T) {
	inHall(t, 5, func(h *hall) {
		h.open(swissOf(3), field[:5]...)
		h.Must("", playerID("eve"), &adminv1.DeleteAccountRequest{})
		h.equal("players", h.event().Players, 4)
		h.Advance(time.Minute)
		h.favouritesWin(defaultBreak)
		h.favouritesWin(0)
		h.equal("the leader", h.standings()[0].Player, "ann")
		h.Must("", playerID("ann"), &adminv1.CloseAccountRequest{})
		h.Advance(defaultBreak)
		for _, g := range h.inPlay() {
			h.equal("ann is paired", g.White == "ann" || g.Black == "ann", false)
		}
		h.favouritesWin(time.Minute)
		closed := h.Must("", playerID("ann"), &adminv1.GetPlayerRequest{}).(*adminv1.GetPlayerResponse).Me.Wallet.Earned
		h.equal("phase, ann's tokens and bob's", []any{h.event().Phase, closed, h.me("bob").Wallet.Earned}, []any{finished, 400, 800})
	})
}

func TestAnAccountThatEndsAfterWithdrawingTakesNoPrize(t *testing.T) {
	inHall(t, 4, func(h *hall) {
		h.begin(swissOf(3), 4)
		h.favouritesWin(defaultBreak)
		h.favouritesWin(0)
		h.Must("ann", h.id, &pb.LeaveTournament{})
		h.Must("", playerID("ann"), &adminv1.CloseAccountRequest{})
		h.Advance(defaultBreak)
		h.favouritesWin(time.Minute)
		closed := h.Must("", playerID("ann"), &adminv1.GetPlayerRequest{}).(*adminv1.GetPlayerResponse).Me.Wallet.Earned
		h.equal("phase and ann's tokens", []any{h.event().Phase, closed}, []any{finished, 400})
	})
}

func TestAnArenaKeepsTheSettingsThatItBeganWith(t *testing.T) {
	h, config := newHall(t, 2), DefaultConfig()
	config.WinPoints, config.DrawPoints, config.Wave = 7, 3, 9*time.Second
	h.Replace(kinds(config)...)
	h.begin(arenaOf(time.Hour), 2)
	h.resign("bob")
	h.Replace(kinds(DefaultConfig())...)
	h.Advance(8 * time.Second)
	h.equal("games before the wave", len(h.games()), 1)
	h.Advance(time.Second)
	h.draw("ann")
	h.equal("scores", h.scores(), "ann 10, bob 3")
	h.equal("the figures shown", []uint32{h.event().WinPoints, h.event().DrawPoints}, []uint32{7, 3})
}
