package tournament

import (
	"fmt"
	"testing"
	"time"

	"google.golang.org/protobuf/types/known/anypb"

	"example.com/rookery/actors/internal/hosttest"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

func TestResigningBeforeBothHaveMovedIsANoShow(t *testing.T) {
	inHall(t, 2, func(h *hall) {
		h.begin(arenaOf(time.Hour), 2)
		white := h.games()[0].White
		h.playTo(1, h.tableOf(white))
		h.Must(white, h.tableOf(white), &pb.Resign{})
		h.equal("the result", h.games()[0].Result, pb.TournamentResult_TOURNAMENT_RESULT_WHITE_NO_SHOW)
		winner := h.standings()[0]
		h.equal("played, rated and XP", fmt.Sprint(winner.Played, h.me(winner.Player).RatedGames, h.me(winner.Player).Xp), "0 0 0")
	})
}

func TestShortDrawsWinNothingInAnArena(t *testing.T) {
	inHall(t, 4, func(h *hall) {
		h.begin(arenaOf(time.Minute), 4)
		var opponents []string
		for range 3 {
			for _, g := range h.inPlay() {
				if h.drawAfter(20, g.White); min(g.White, g.Black) == "ann" {
					opponents = append(opponents, max(g.White, g.Black))
				}
			}
			h.Advance(DefaultConfig().Wave)
		}
		h.equal("she met the same player twice running", opponents[0] == opponents[1] || opponents[1] == opponents[2], false)
		h.equal("the first game", []any{h.games()[0].Result, h.games()[0].Unscored}, []any{pb.TournamentResult_TOURNAMENT_RESULT_DRAWN, true})
		h.equal("scores", h.scores(), "ann 0, bob 0, cat 0, dan 0")
		h.Advance(time.Minute)
		h.wallets(500, 500, 500, 500)
	})
}

func TestAClosedAccountComesLast(t *testing.T) {
	for name, terms := range map[string]*pb.TournamentTerms{"Swiss": swissOf(3), "Arena": arenaOf(time.Hour)} {
		t.Run(name, func(t *testing.T) {
			inHall(t, 4, func(h *hall) {
				h.begin(terms, 4)
				h.favouritesWin(defaultBreak)
				h.favouritesWin(0)
				h.equal("the leader", h.standings()[0].Player, "ann")
				h.Must("", playerID("ann"), &adminv1.CloseAccountRequest{})
				lines := h.standings()
				h.equal("the first rank, and the last line", fmt.Sprint(lines[0].Rank, lines[3].Rank, " ", lines[3].Player), "1 4 ann")
			})
		})
	}
}

func TestWatchersHearOfAGameThatOutlastsItsArena(t *testing.T) {
	inHall(t, 2, func(h *hall) {
		h.begin(arenaOf(10*time.Second), 2)
		h.Advance(15 * time.Second)
		watcher := sure(h.Watch("guest", h.id))
		h.resign("bob")
		h.Advance(showEvery)
		h.equal("the snapshot and updates", len(hosttest.All[*pb.Tournament](watcher.Updates)), 2)
	})
}

func TestAMembersSwiss(t *testing.T) {
	inHall(t, 5, func(h *hall) {
		create := func(name string) error {
			request := sure(anypb.New(&pb.CreateTournament{Rounds: 3, Private: true, Name: name}))
			return h.try("eve", h.id, &nodev1.Vouched{Request: request, Standing: &nodev1.Standing{Account: true, Tier: pb.Tier_TIER_PRO}})
		}
		h.refused(pb.Code_CODE_INVALID, create("See example.com"))
		h.equal("a plain name", create("  Eve's   Cup "), nil)
		h.equal("what she hosts", h.me("eve").Engagements[0].GetHosted().Terms.Name, "Eve's Cup")

		h.enter(field[:4]...)
		h.Must("eve", h.id, &pb.StartTournament{})
		now := h.Now().Wall.UnixMilli()
		h.equal("the start, for its host and an entrant", []int64{h.me("eve").Engagements[0].GetHosted().StartsMs, h.me("ann").Prompts[0].Tournament.StartsMs}, []int64{now, now})

		for range 3 {
			h.favouritesWin(defaultBreak)
		}
		h.equal("her engagements at the end", len(h.me("eve").Engagements), 0)
		notices := h.Must("ann", playerID("ann"), &pb.ListNotifications{}).(*pb.NotificationList).Notifications
		h.equal("the name in a notice", notices[0].TournamentName, "Eve's Cup")
	})
}

func TestASeriesOutlivesItsCancelledQueue(t *testing.T) {
	for version, want := range map[uint32]int{1: 0, 2: 1} {
		h := newHall(t, 0)
		h.Version = version
		schedule := func(series ...*adminv1.TournamentSeries) {
			h.Must("", timetableID, &adminv1.SetTournamentScheduleRequest{Series: series})
		}
		queues := func() []*pb.Tournament {
			return h.Must("guest", agendaID, &pb.ListTournaments{Format: sitAndGo}).(*pb.TournamentList).Tournaments
		}
		schedule(&adminv1.TournamentSeries{Terms: knockoutOf(4)})
		h.Must("", eventID(queues()[0].Id), &adminv1.CancelTournamentRequest{})
		h.equal(fmt.Sprint("queues at version ", version), len(queues()), want)
		schedule()
		h.equal("queues with no series", len(queues()), 0)
	}
}
