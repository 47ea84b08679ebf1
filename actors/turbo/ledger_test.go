package turbo

import (
	"fmt"
	"testing"

	"google.golang.org/protobuf/types/known/anypb"

	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/internal/address"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// crashEverywhere runs a step with the leader dying in each of its commits,
// before and after that lands. Every commit of the step is audited.
func crashEverywhere(t *testing.T, before, step, after func(*script)) {
	t.Parallel()
	for n, commits := 0, 1; n <= commits; n++ {
		for _, landing := range []bool{false, true} {
			t.Run(fmt.Sprintf("commit %d/landing=%v", n, landing), func(t *testing.T) {
				s := newScript(t)
				s.AfterCommit = nil
				before(s)
				s.AfterCommit = func() { s.Audit() }
				start := s.Commits()
				s.CrashAt(n, landing)
				s.Forgetful = n == 0 && landing
				if step(s); n == 0 && !landing {
					commits = s.Commits() - start
				}
				after(s)
			})
		}
	}
}

func paidPair(s *script) {
	s.signUp("w1", "b1")
	s.buy("w1", 20)
	s.open(&adminv1.TurboTerms{Entry: 30, DurationMs: 10_000, FewestPlayers: 2})
}

func TestCrashInEntryAndLeaving(t *testing.T) {
	crashEverywhere(t, paidPair, func(s *script) {
		s.join("w1")
		s.equal("paid", s.tokens("w1"), "490+0")
		s.Must("w1", id, &pb.LeaveRoom{})
	}, func(s *script) {
		s.equal("refunded in kind", fmt.Sprint(s.tokens("w1"), " ", s.room().WhitePlayers), "500+20 0")
	})
}

func TestCrashInTopUpAndCancellation(t *testing.T) {
	crashEverywhere(t, func(s *script) {
		s.signUp("w1", "b1", "w2")
		s.buy("w2", 50)
		s.open(&adminv1.TurboTerms{Entry: 30, FewestPlayers: 2})
		s.join("w1", "b1", "w2")
		s.Advance(span(1000))
		for round := 1; round < 20; round++ {
			s.back(round, foolsMate[(round-1)%4], pairs(1)[1-round%2])
			s.Advance(window)
		}
	}, func(s *script) {
		s.ok(s.enter("w2", &pb.TopUp{}))
		s.equal("paid", s.tokens("w2"), "470+20")
		s.Must("", id, &adminv1.CancelTurboEventRequest{})
	}, func(s *script) {
		s.equal("refunded in kind", []string{s.tokens("w1"), s.tokens("w2")}, "[500+0 500+50]")
		s.equal("cancelled", fmt.Sprint(s.room().Cancelled, s.record("w1").Events, s.Audit().Spent), "true 0 0")
	})
}

func TestCrashInSettlement(t *testing.T) {
	crashEverywhere(t, func(s *script) {
		paidPair(s)
		s.join("w1", "b1")
		s.begin()
		s.lead("e2e4")
		s.back(2, "e7e5", "b1")
	}, func(s *script) { s.Advance(3 * window) }, func(s *script) {
		r := s.record("w1")
		s.equal("once each", fmt.Sprint(r.Events, r.Tsr.Games, s.ladder(address.TurboLadder), s.Audit().Spent), "1 1 [b1=1 w1=1] 60")
	})
}

func TestEntryThatCannotStandComesBack(t *testing.T) {
	run(t, func(s *script) {
		paidPair(s)
		request, _ := anypb.New(&nodev1.PaidJoin{})
		pay := func(tokens int64) error {
			return s.await("w1", &nodev1.Pay{Target: id.String(), Request: request, Price: &nodev1.Price{Tokens: tokens, TakesBought: true}})
		}
		s.refused(pb.Code_CODE_STALE, pay(29))
		s.join("w1", "b1")
		s.refused(pb.Code_CODE_ALREADY_JOINED, pay(30))
		s.equal("paid once", s.tokens("w1"), "490+0")
		s.begin()
		_, err := s.Ask("w1", id, &pb.LeaveRoom{})
		s.refused(pb.Code_CODE_STARTED, err)
	})
}

func TestRefundsGoOutByTheStep(t *testing.T) {
	s := newScript(t)
	s.AfterCommit = nil
	s.open(&adminv1.TurboTerms{Entry: 30})
	request, _ := anypb.New(&nodev1.PaidJoin{})
	const players = 5 * settledAtOnce
	for _, who := range pairs(players / 2) {
		s.Pay(idOf(address.PlayerKind, who), id, 30, &mail.Entry{Request: request, Standing: &nodev1.Standing{Player: who, Account: true}})
	}
	var held []int64
	s.HoldMail, s.AfterCommit = true, func() { held = append(held, s.Audit().Held[address.RoomKind]/30) }
	s.Must("", id, &adminv1.CancelTurboEventRequest{})
	s.equal("entries held after each commit", held, []int{settledAtOnce, 0})
}
