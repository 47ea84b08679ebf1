package turbo

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/hosttest"
	"example.com/rookery/actors/internal/machine"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

func TestMostPopularMoveIsPlayedAndEachVoteCountsOnce(t *testing.T) {
	inRoom(t, 3, func(s *script) {
		batch := []string{"w1 1 1 e2e4", "w2 1 1 e2e4", "w3 1 1 d2d4", "w3 1 1 d2d4"}
		s.vote("ok ok ok ok", batch...)
		s.vote("ok ok ok ok", batch...)
		s.vote("ok STALE", "w2 1 3 d2d4", "w2 1 2 a2a3")
		s.Advance(window)
		s.wantClosed("d2d4 of 3: d2d4=2 e2e4=1")
		s.vote("ok VOTE_LATE", "w1 1 1 e2e4", "w1 1 2 e2e4")
		s.vote("ok", "b1 2 1 e7e5")
		s.Advance(window)
		// A resend is acknowledged even when the voter's next vote has overtaken it.
		s.vote("ok ok", "w1 3 1 g1f3", "w1 1 1 e2e4")
		s.vote("ok VOTE_LATE", "w1 1 1 e2e4", "w1 1 2 e2e4")
	})
}

func TestBadVotes(t *testing.T) {
	inRoom(t, 2, func(s *script) {
		s.vote("NOT_JOINED NOT_YOUR_TURN ILLEGAL_MOVE NOT_STARTED INVALID",
			"spectator 1 1 e2e4", "b1 1 1 e7e5", "w1 1 1 e2e5", "w1 2 1 e2e4", "w1 0 0 e2e4")
		s.Advance(window)
		if c := s.closed(); c.Votes != 0 || c.Move == "" {
			s.t.Fatalf("with no vote the engine should move, but got %v", c)
		}
	})
}

func TestOpenRoundShowsOnlyTurnout(t *testing.T) {
	inRoom(t, 2, func(s *script) {
		before := s.room()
		s.vote("ok ok", "w1 1 1 e2e4", "w2 1 1 e2e4")
		if after := s.room(); !proto.Equal(before, after) {
			s.t.Errorf("the votes changed the snapshot to %v", after)
		}
		s.Advance(time.Second)
		want := &pb.Turnout{Round: 1, Votes: 2, WhitePlayers: 2, BlackPlayers: 2}
		if got := hosttest.Last[*pb.Turnout](s.watcher.Notices); !proto.Equal(got, want) {
			s.t.Errorf("the turnout is %v", got)
		}
		own, _ := s.Watch("w1", id)
		if hosttest.Last[*pb.Voter](own.Notices).GetMove() != "e2e4" || hosttest.Last[*pb.Voter](s.watcher.Notices) != nil {
			s.t.Errorf("the voter was told %v, and the spectator %v", own.Notices, s.watcher.Notices)
		}
	})
}

func TestOutageReopensTheWindowAndKeepsTheVotes(t *testing.T) {
	inRoom(t, 40, func(s *script) {
		// One batch each, so that the crowd passes through a snapshot.
		for i := 1; i < 40; i++ {
			s.vote("ok ok", fmt.Sprintf("w%d 1 1 a2a3", i), fmt.Sprintf("w%d 1 2 e2e4", i))
		}
		s.Advance(window - time.Millisecond)
		s.Outage(time.Minute)
		s.Advance(window)
		s.vote("ok", "w40 1 1 d2d4")
		s.Advance(time.Millisecond)
		s.wantClosed("e2e4 of 40: e2e4=39 d2d4=1")
	})
}

func TestTiesAreDrawnByLot(t *testing.T) {
	inRoom(t, 2, func(s *script) {
		firstWon := 0
		for range 20 {
			r := s.room().Round
			team := []string{"", "w", "b"}[r.Team]
			s.vote("ok", fmt.Sprintf("%s1 %d 1 %s", team, r.Round, r.Legal[0]))
			s.vote("ok", fmt.Sprintf("%s2 %d 1 %s", team, r.Round, r.Legal[len(r.Legal)-1]))
			s.Advance(window)
			if c := s.closed(); c.Move != c.Candidates[0].Move {
				s.t.Fatalf("the move played does not lead the list: %v", c)
			} else if c.Move == min(r.Legal[0], r.Legal[len(r.Legal)-1]) {
				firstWon++
			}
		}
		if firstWon < 4 || firstWon > 16 {
			s.t.Errorf("the first move in the alphabet won %d ties of 20", firstWon)
		}
	})
}

func TestPrivateRoomPlaysGamesUntilItsTimeIsUp(t *testing.T) {
	inRoom(t, 2, func(s *script) {
		s.signUp("late")
		s.join("late")
		s.mates(3)
		s.refused(pb.Code_CODE_ENTRY_CLOSED, s.try("too late"))
		s.mates(11)
		s.lead("e2e4", "d7d5", "e4d5", "a7a6")
		room := s.room()
		mate := &pb.RoomGame{Winner: pb.Team_TEAM_BLACK, Reason: "checkmate"}
		judged := &pb.RoomGame{Winner: pb.Team_TEAM_WHITE, Reason: "material"}
		if !room.Finished || len(room.Games) != 15 || !proto.Equal(room.Games[0], mate) || !proto.Equal(room.Games[14], judged) {
			s.t.Fatalf("the event ended as %v", room)
		}
		s.vote("FINISHED", "w1 61 1 e2e4")
		s.equal("a private room's events on record", s.record("late").Events, 0)
		s.Advance(DefaultConfig().Keep)
		if s.Stored(id).Exists {
			s.t.Error("the room was never erased")
		}
	})
}

func TestEmptyRoomSleeps(t *testing.T) {
	inRoom(t, 0, func(s *script) {
		s.Advance(30 * time.Second)
		if s.room().Round != nil {
			s.t.Fatal("a round opened for nobody")
		}
		s.equal("awake", s.Stored(id).Awake, false)
		s.join("w1")
		s.equal("time left", s.room().LeftMs, 270_000)
		s.lead("e2e4")
	})
}

func TestBadRooms(t *testing.T) {
	w := hosttest.New(t, Kind(Config{}, nil))
	for _, create := range []*pb.CreateRoom{{WindowMs: 1}, {WindowMs: 61_000}, {DurationMs: 1 << 31}, {StartsInMs: 1 << 31}} {
		if _, err := w.Ask("host", id, create); pb.CodeOf(err) != pb.Code_CODE_INVALID {
			t.Errorf("%v got %v", create, err)
		}
	}
	if _, err := w.Ask("p", id, &nodev1.Vouched{}); pb.CodeOf(err) != pb.Code_CODE_NOT_FOUND || w.Stored(id).Exists {
		t.Errorf("joining a room that is not there got %v", err)
	}
}

func TestForcedAndEngineMovesCountForNobody(t *testing.T) {
	inRoom(t, 2, func(s *script) {
		s.lead("e2e4", "f7f6", "d1h5", "g7g6")
		s.Advance(window)
		s.equal("counted", []uint32{s.voter("w1").Counted, s.voter("w2").Counted, s.voter("b1").Counted, s.voter("b2").Counted}, "[2 2 1 1]")
		s.equal("standings", s.standings(0, 2), "[1:w1=2 2:b1=1]")
	})
}

func TestLateEntrantMissesNothingBeforeTheirFirstWholeRound(t *testing.T) {
	inRoom(t, 2, func(s *script) {
		s.lead("f2f3", "e7e5")
		s.join("w3")
		s.lead("g2g4", "d8h4")
		s.mates(4)
		s.equal("w2 is out", s.voter("w2").Out, true)
		s.equal("w3", fmt.Sprint(s.voter("w3").Counted, s.voter("w3").Out), "8 false")
	})
}

func TestOutagesCutNobody(t *testing.T) {
	for name, fail := range map[string]func(*script){
		"the room's node": func(s *script) { s.Outage(time.Minute) },
		"a gateway":       func(s *script) { s.SetGatewayLost(id, true); s.Advance(time.Second); s.SetGatewayLost(id, false) },
	} {
		t.Run(name, func(t *testing.T) {
			inRoom(t, 2, func(s *script) {
				for round := 1; round <= 18; round++ {
					team := []string{"b", "w"}[round%2]
					if round != 1 { // One more miss would put w2 out.
						s.back(round, foolsMate[(round-1)%4], team+"2")
					}
					s.lead(foolsMate[(round-1)%4])
				}
				s.Advance(window - time.Second)
				fail(s)
				extensions := hosttest.All[*pb.RoundExtended](s.watcher.Updates)
				s.equal("extensions", fmt.Sprint(len(extensions), extensions[0].ClosesInMs), "1 6000")
				s.lead("g2g4")
				w2 := s.voter("w2")
				s.equal("checked, and w2's counted moves and fate", fmt.Sprint(s.closed().Checked, w2.Counted, w2.Out), "true 9 false")
				s.lead("d8h4", "f2f3")
				s.equal("absence counts again", s.closed().AbsenceCounts, true)
			})
		})
	}
}

func TestCrowdHasLongerToGetBack(t *testing.T) {
	t.Parallel()
	for voters, want := range map[int]int{4: 1, 4000: 2} {
		s := newScript(t)
		s.AfterCommit = nil
		s.Must("host", id, &pb.CreateRoom{StartsInMs: 1000})
		s.join(pairs(voters / 2)...)
		s.begin()
		s.Outage(time.Second) // The first round now closes 10 s later.
		s.mates(1)
		excused := 0
		for _, outcome := range hosttest.All[*pb.RoundClosed](s.watcher.Updates) {
			if !outcome.AbsenceCounts {
				excused++
			}
		}
		s.equal(fmt.Sprint("rounds excused among ", voters), excused, want)

		s.Outage(time.Second)
		s.Advance(oneOutage)
		s.SetGatewayLost(id, true)
		s.equal("the window after another failure", s.room().Round.ClosesInMs, 7000)
	}
}

func TestExtensionsAreBounded(t *testing.T) {
	inRoom(t, 2, func(s *script) {
		for range 10 {
			s.Outage(time.Second)
		}
		s.equal("the window", s.room().Round.ClosesInMs, 20_000)
	})
}

func TestRoundGoesOnWithoutABusyEngine(t *testing.T) {
	inRoom(t, 2, func(s *script) {
		s.HoldJobs = true
		legal := s.room().Round.Legal
		s.Advance(window + longestSearch)
		s.equal("a legal move was made", slices.Contains(legal, s.closed().GetMove()), true)
	})
}

func TestOutageOverTheStartCostsNobodyAMiss(t *testing.T) {
	run(t, func(s *script) {
		s.open(nil)
		s.join(pairs(2)...)
		s.Advance(turnoutEvery)
		s.Outage(time.Minute)
		s.equal("the first window", s.room().Round.ClosesInMs, 10_000)
		s.lead("e2e4")
		s.equal("the counted moves of w2, who was not back", s.voter("w2").Counted, 0)
	})
}

func TestOutageOverAWholeEventRefunds(t *testing.T) {
	run(t, func(s *script) {
		paidPair(s)
		s.join("w1", "b1")
		s.Outage(time.Hour)
		s.Advance(time.Minute)
		s.equal("cancelled", fmt.Sprint(s.room().Cancelled, " ", s.tokens("w1"), " ", s.record("w1").Events), "true 500+20 0")
	})
}

func TestALargeCrowdHearsTheTurnoutLessOften(t *testing.T) {
	for voters, want := range map[int]time.Duration{4: 500, 10_000: 500, 30_000: 2500, 1_000_000: 3000} {
		r := &room{crowd: crowd{voters: make([]voter, voters)}}
		if r.turnoutChanged(machine.Moment{Shard: time.Hour}); r.turnoutAt != time.Hour+want*time.Millisecond {
			t.Errorf("%d voters wait %v", voters, r.turnoutAt-time.Hour)
		}
	}
}
