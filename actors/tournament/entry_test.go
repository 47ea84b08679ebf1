package tournament

import (
	"fmt"
	"testing"
	"time"

	"google.golang.org/protobuf/types/known/anypb"

	"example.com/rookery/actors/internal/hosttest"
	"example.com/rookery/internal/address"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

func TestEntryAndRefunds(t *testing.T) {
	inHall(t, 4, func(h *hall) {
		h.open(swissOf(3), field[:4]...)
		h.refused(pb.Code_CODE_ALREADY_ENTERED, h.join("ann"))
		h.refused(pb.Code_CODE_ACCOUNT_NEEDED, h.join("guest"))
		h.leave("bob")
		h.wallets(400, 500, 400, 400)
		h.Advance(time.Minute)
		h.equal("three run free", []any{h.event().Phase, h.event().Pool}, []any{running, 0})
		h.wallets(500, 500, 500, 500)
	})
}

func TestOnePlayerIsCancelled(t *testing.T) {
	inHall(t, 1, func(h *hall) {
		h.begin(arenaOf(time.Hour), 1)
		h.equal("phase", h.event().Phase, cancelled)
		h.wallets(500)
	})
}

func TestCancellingInPlayRefunds(t *testing.T) {
	inHall(t, 4, func(h *hall) {
		h.begin(swissOf(3), 4)
		h.refused(pb.Code_CODE_FORBIDDEN, h.try("ann", h.id, &pb.CancelTournament{}))
		h.Must("", h.id, &adminv1.CancelTournamentRequest{})
		h.favouritesWin(time.Minute)
		h.equal("games", len(h.games()), 2)
		h.wallets(500, 500, 500, 500)
	})
}

func TestPaidEntryMayNeedRatedGames(t *testing.T) {
	h, terms := newHall(t, 1), swissOf(3)
	terms.RatedGames = 1
	h.open(terms)
	h.refused(pb.Code_CODE_TOO_FEW_RATED_GAMES, h.join("ann"))
}

func TestAQueueHidesItsPlayersAndGivesUp(t *testing.T) {
	inHall(t, 2, func(h *hall) {
		h.open(knockoutOf(4), "ann", "bob")
		h.equal("players and lines", []int{int(h.event().Players), len(h.standings()), len(h.event().Leaders)}, []int{2, 0, 0})
		h.Advance(DefaultConfig().QueueWait)
		h.wallets(500, 500)
	})
}

func TestBadTerms(t *testing.T) {
	h := newHall(t, 0)
	for _, terms := range []*pb.TournamentTerms{
		nil, swissOf(2), swissOf(12), knockoutOf(6), arenaOf(0),
		{Format: swissFormat, Rounds: 3, Setup: &pb.Setup{Variant: "chess960"}},
		{Format: swissFormat, Rounds: 3, Setup: &pb.Setup{Time: &pb.TimeControl{Days: 1}}},
		{Format: swissFormat, Rounds: 3, Fee: -1},
		{Format: swissFormat, Rounds: 3, Name: "two\nlines"},
	} {
		h.refused(invalid, h.try("", h.id, &adminv1.OpenTournamentRequest{Terms: terms}))
	}
}

func (h *hall) listed() []*pb.Tournament {
	return h.Must("guest", address.Agenda(), &pb.ListTournaments{}).(*pb.TournamentList).Tournaments
}

func TestAMembersPrivateSwiss(t *testing.T) {
	inHall(t, 2, func(h *hall) {
		who := &nodev1.Vouched{Request: sure(anypb.New(&pb.CreateTournament{Rounds: 3, Private: true})), Standing: h.standing("ann")}
		h.refused(pb.Code_CODE_MEMBERSHIP_NEEDED, h.try("ann", h.id, who))
		who.Standing.Tier = pb.Tier_TIER_PRO
		h.Must("ann", h.id, who)
		found := h.Must("bob", address.Code(h.event().Code), &pb.GetTournament{}).(*pb.Tournament)
		h.equal("found, and listed", []any{found.Id, len(h.listed())}, "[event 0]")
		h.enter("ann", "bob")
		h.Must("ann", h.id, &pb.StartTournament{})
		h.equal("a public table", h.View("guest", h.tableOf("bob")).(*pb.Table).Public, false)
		h.wallets(500, 500)
	})
}

func TestTheScheduleRunsAndLeavesNothingBehind(t *testing.T) {
	inHall(t, 1, func(h *hall) {
		schedule := address.Timetable()
		h.Must("", schedule, &adminv1.GetTournamentScheduleRequest{})
		h.Advance(3 * time.Hour)
		h.equal("listed", len(h.listed()), len(defaultSchedule()))
		h.id = eventID(h.listed()[0].Id)
		h.enter("ann")
		h.Must("", schedule, &adminv1.SetTournamentScheduleRequest{})
		h.wallets(500)
		h.Advance(2 * day)
		h.equal("listed and stored", []int{len(h.listed()), len(h.Actors(address.TournamentKind))}, []int{0, 0})
	})
}

func TestALargeFieldIsServedByCursorAndShownBriefly(t *testing.T) {
	t.Parallel()
	h := newHall(t, 0)
	h.open(arenaOf(10 * time.Second))
	watcher := sure(h.Watch("guest", h.id))
	for i := range 2*stride + 6 {
		h.signUp(fmt.Sprint("player", i))
		h.enter(fmt.Sprint("player", i))
	}
	h.Advance(71 * time.Second)
	last := hosttest.Last[*pb.Tournament](watcher.Updates)
	h.equal("the last update", []any{last.Phase, len(last.Leaders), len(watcher.Updates) < 8}, []any{finished, leaders, true})
	h.equal("tables and tokens", []int{len(h.Actors(address.TableKind)), int(h.me("player69").Wallet.Earned)}, []int{stride + 3, 500})
	page := h.Must("guest", h.id, &pb.GetStandings{Player: "player69"}).(*pb.Standings)
	h.equal("the last page", []int{int(page.Offset), len(page.Entrants)}, []int{50, 20})
	h.Audit()
}

func TestCrashesInEntry(t *testing.T) {
	crashing(t, 1, func(h *hall) { h.open(swissOf(3)) }, func(h *hall) {
		h.enter("ann")
		h.wallets(400)
		h.leave("ann")
		h.wallets(500)
	})
}

func TestCrashesAsAQueueFills(t *testing.T) {
	crashing(t, 4, func(h *hall) { h.open(knockoutOf(4), field[:3]...) }, func(h *hall) {
		h.enter("dan")
		h.equal("events and tables", []int{len(h.Actors(address.TournamentKind)), len(h.Actors(address.TableKind))}, []int{2, 2})
		h.wallets(400, 400, 400, 400)
	})
}

func TestCrashesBetweenRounds(t *testing.T) {
	crashing(t, 3, func(h *hall) { h.begin(swissOf(3), 3) }, func(h *hall) {
		h.favouritesWin(defaultBreak + 2*time.Second)
		h.equal("round and tables", []int{int(h.event().Round), len(h.Actors(address.TableKind))}, []int{2, 2})
		h.tableOf("ann")
	})
}

func TestCrashesInThePayOut(t *testing.T) {
	crashing(t, 4, func(h *hall) {
		h.begin(knockoutOf(4), 4)
		h.favouritesWin(0)
	}, func(h *hall) {
		h.resign("bob")
		h.wallets(800, 400, 400, 400)
	})
}
