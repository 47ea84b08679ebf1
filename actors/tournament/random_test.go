package tournament

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"example.com/rookery/actors/internal/hosttest"
	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/internal/address"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// Whatever players do, and whenever mail is late or the node dies, every event
// ends and every fee comes out. A panic or a parked letter fails it too.
func TestRandomEventsEndAndPayOut(t *testing.T) {
	t.Parallel()
	formats := []*pb.TournamentTerms{swissOf(3), arenaOf(90 * time.Second), knockoutOf(4), knockoutOf(8)}
	for seed := range uint64(12) {
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
			h, lot := newHall(t, len(field)), rand.New(rand.NewPCG(seed, 0))
			// A real timetable would open events of its own when a cancelled queue wrote to it.
			all := slices.DeleteFunc(kinds(Config{}), func(k machine.Kind) bool { return k.Name == address.TimetableKind })
			h.Replace(append(all, hosttest.Mailbox(address.TimetableKind))...)
			h.open(formats[seed%4], field[:3+lot.IntN(len(field)-2)]...)
			for range 120 {
				h.atRandom(lot)
			}
			h.HoldMail, h.HoldJobs = false, false
			h.Advance(DefaultConfig().QueueWait + 10*time.Minute)
			for _, h.id = range h.Actors(address.TournamentKind) {
				if event := h.event(); !event.Queue && event.Phase != finished && event.Phase != cancelled {
					t.Fatalf("it never ended: %v", event)
				}
			}
			var tokens int64
			for _, who := range field {
				tokens += h.me(who).Wallet.Earned
				h.equal(who+"'s prompts", len(h.me(who).Prompts), 0)
			}
			h.equal("tokens", tokens, 500*len(field))
			h.Audit()
		})
	}
}

// atRandom takes one step, which may well be refused.
func (h *hall) atRandom(lot *rand.Rand) {
	who, events := field[lot.IntN(len(field))], h.Actors(address.TournamentKind)
	h.id = events[lot.IntN(len(events))]
	switch step := lot.IntN(200); {
	case step < 30:
		_ = h.join(who)
	case step < 45:
		_ = h.try(who, h.id, &pb.LeaveTournament{})
	case step < 55:
		_ = h.try(who, h.id, &pb.PauseTournament{Paused: lot.IntN(2) == 0})
	case step < 125:
		for _, game := range h.me(who).Running {
			if step%4 > 0 {
				h.playTo(2, tableID(game.Table))
			}
			if step < 100 {
				_ = h.try(who, tableID(game.Table), &pb.Resign{})
				continue
			}
			for _, seat := range game.Seats {
				_ = h.try(seat.Player, tableID(game.Table), &pb.MakeOffer{Kind: pb.OfferKind_OFFER_KIND_DRAW})
			}
		}
	case step < 145:
		h.HoldMail, h.HoldJobs = lot.IntN(2) == 0, lot.IntN(3) == 0
	case step < 150:
		h.Outage(time.Duration(lot.IntN(20)) * time.Second)
	case step == 150:
		_ = h.try("", h.id, &adminv1.CancelTournamentRequest{})
	default:
		h.Advance(time.Duration(lot.IntN(12_000)) * time.Millisecond)
		h.standings()
	}
}
