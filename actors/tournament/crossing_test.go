package tournament

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"google.golang.org/protobuf/types/known/anypb"

	"example.com/rookery/actors/internal/hosttest"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

func TestAQueuesPromptOutlivesASlowDeal(t *testing.T) {
	inHall(t, 4, func(h *hall) {
		h.open(&pb.TournamentTerms{Format: sitAndGo, Size: 4}, field[:3]...)
		h.Forgetful, h.HoldMail = false, true
		for _, who := range []string{"dan", "ann"} { // Ann is back before the knockout is there.
			h.Must(who, playerID(who), &nodev1.Pay{Target: h.id.String(), Request: sure(anypb.New(&nodev1.Vouched{}))})
		}
		h.HoldMail = false
		h.Settle()
		queueing := func(who string) bool {
			return slices.ContainsFunc(h.me(who).Prompts, func(p *pb.Prompt) bool { return p.Tournament.Queue })
		}
		h.equal("in the queue", h.event().Players, 1)
		h.equal("ann and dan are shown the queue", []bool{queueing("ann"), queueing("dan")}, "[true false]")
	})
}

func TestAWalkoverIsToldToItsWinner(t *testing.T) {
	inHall(t, 4, func(h *hall) {
		h.begin(knockoutOf(4), 4)
		ann := sure(h.Watch("ann", h.id))
		h.leave("dan")
		h.equal("ann", hosttest.Last[*pb.Participation](ann.Notices).Status, pb.EntrantStatus_ENTRANT_STATUS_WAITING)
	})
}

func TestAKnockoutOfNoShowsPaysNobody(t *testing.T) {
	inHall(t, 4, func(h *hall) {
		h.begin(knockoutOf(4), 4)
		h.Advance(5 * time.Minute)
		h.equal("phase", h.event().Phase, finished)
		h.wallets(500, 500, 500, 500)
	})
}

func TestABlockReachesLaterGames(t *testing.T) {
	inHall(t, 2, func(h *hall) {
		h.open(swissOf(3), "ann", "bob")
		h.Must("ann", playerID("ann"), &pb.Block{Player: "bob"})
		h.Must("ann", eventID("erased"), h.standing("ann"))
		h.Advance(time.Minute)
		ann := sure(h.Watch("ann", h.tableOf("ann")))
		h.Must("bob", h.tableOf("bob"), &pb.Say{Phrase: pb.Phrase_PHRASE_HELLO})
		h.equal("what ann heard", len(hosttest.All[*pb.Said](ann.Notices)), 0)
	})
}

func TestAMemberCannotFillTheAgenda(t *testing.T) {
	inHall(t, 1, func(h *hall) {
		who := &nodev1.Vouched{Request: sure(anypb.New(&pb.CreateTournament{Rounds: 3})), Standing: h.standing("ann")}
		who.Standing.Tier = pb.Tier_TIER_PRO
		mayHost := func(host, name string) error { return h.try(host, agendaID, &nodev1.MayHost{Tournament: name}) }
		for i := range hostedLimit {
			name := fmt.Sprint("event", i)
			h.equal(name, mayHost("ann", name), nil)
			h.Must("ann", eventID(name), who)
		}
		h.refused(pb.Code_CODE_LIMIT_REACHED, mayHost("ann", "another"))
		h.equal("a resend, and another host", []error{mayHost("ann", "event0"), mayHost("an", "another")}, "[<nil> <nil>]")
		h.Must("ann", eventID("event0"), &pb.CancelTournament{})
		h.equal("once one is over", mayHost("ann", "another"), nil)
	})
}
