package turbo

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"example.com/rookery/actors/internal/calendar"
	"example.com/rookery/actors/internal/hosttest"
	"example.com/rookery/actors/turbo/internal/stored"
	"example.com/rookery/internal/address"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// wantCheck wants the last round's "average line cut".
func (s *script) wantCheck(want string) {
	s.t.Helper()
	c := s.closed()
	s.equal(fmt.Sprint("round ", c.Round), fmt.Sprint(c.Checked, c.Figures.Average, c.Figures.Line, c.Cut), "true "+want)
}

// Fifteen fool's mates, 30 moves a team. The first two of each team match them all.
//
//	White's move    w3      w4                       average   line
//	10             8/10    5/10, out, tops up         82.50   77.50
//	15            13/15    9.33/15, skips the check   87.22   82.22
//	20            17/20    9.33/20, out               82.91   77.91
//	30            27/30    stays at 46.66%            84.16   79.16
//
//	Black's 10th: b3 9/10, b4 7/10 and out, after five wins; average 90, line 85.
func TestWholeEvent(t *testing.T) {
	misses := map[string][]int{"w3": {1, 2, 16}, "b3": {1}, "b4": {1, 2, 3}}
	strays := map[string]string{"w3": "a2a3", "b3": "a7a6", "b4": "b7b6"}
	run(t, func(s *script) {
		players := pairs(4)
		s.signUp(players...)
		s.buy("w4", 100)
		s.open(&adminv1.TurboTerms{Entry: 30})
		s.refused(pb.Code_CODE_ACCOUNT_NEEDED, s.try("guest"))
		s.join(append(players, "w1")...)
		s.begin()
		// What each client reckons from the stream alone.
		reckoned := map[string]*pb.Voter{}
		for _, who := range players {
			reckoned[who] = s.voter(who)
		}

		for round := 1; round <= 60; round++ {
			teamMove, backers := (round+1)/2, map[string][]string{}
			for i := 1 - round%2; i < len(players); i += 2 {
				who, move := players[i], foolsMate[(round-1)%4]
				if slices.Contains(misses[who], teamMove) {
					move = strays[who]
				}
				if !reckoned[who].Out && (who != "w4" || teamMove > 5 && teamMove <= 10) {
					backers[move] = append(backers[move], who)
					reckoned[who].Round, reckoned[who].Move = uint32(round), move
				}
			}
			for move, who := range backers {
				s.back(round, move, who...)
			}
			s.Advance(window)
			for _, own := range reckoned {
				own.Follow(s.closed())
			}

			switch round {
			case 19:
				s.wantCheck("8250 7750 1")
				s.equal("w4's time to top up", s.voter("w4").TopUpInMs, 30_000)
				s.refused(pb.Code_CODE_STILL_IN, s.enter("w3", &pb.TopUp{}))
				s.ok(s.enter("w4", &pb.TopUp{}))
				reckoned["w4"] = s.voter("w4")
				s.equal("w4 returns at", reckoned["w4"].Agreement(), 9333)
				s.equal("w4 paid the entry in bought tokens, and the top-up in earned", s.tokens("w4"), "470+70")
				s.equal("its line in the history", s.own("w4", &pb.GetTokenHistory{}).(*pb.TokenHistory).Changes[0].Reason, pb.TokenReason_TOKEN_REASON_TOP_UP)
			case 20:
				s.wantCheck("9000 8500 1")
				s.vote("VOTE_LATE", "b4 18 2 e7e5") // sent while they were in, and held up
			case 21:
				s.vote("ELIMINATED", "b4 22 1 e7e5")
			case 29:
				s.wantCheck("8722 8222 0")
			case 39:
				s.wantCheck("8291 7791 1")
			case 46:
				s.refused(pb.Code_CODE_TOP_UP_LATE, s.enter("w4", &pb.TopUp{}))
			case 59:
				s.wantCheck("8416 7916 0")
			}
		}

		s.equal("settled", s.room().Settled, true)
		s.equal("standings", s.standings(0, 5), "[1:b1=105 1:b2=105 3:b3=104 4:b4=32 5:w1=30]")
		s.equal("their second page", s.standings(5, 5), "[5:w2=30 7:w3=27 8:w4=5]")
		s.equal("one's own place", s.Must("w3", id, &pb.GetRoomStandings{Limit: 1}).(*pb.RoomStandings).Own.Rank, 7)
		// All start at 1500 ± 350, where a score s moves a rating by 324.6 × (s − ½).
		// The scores are 6½, 5, 4, 2½, 1 and 0 sevenths.
		for who, want := range map[string]string{ // agreement, out, TSR, survived, top 10, won
			"b1": "10000 false 1639 1 1 1", "b3": "9666 false 1570 1 1 0", "b4": "7000 true 1523 0 1 0",
			"w1": "10000 false 1454 1 1 0", "w3": "9000 false 1384 1 1 0", "w4": "4666 true 1338 0 1 0",
		} {
			r := s.record(who)
			for _, v := range []*pb.Voter{s.voter(who), reckoned[who]} {
				s.equal(who, fmt.Sprint(v.Agreement(), v.Out, r.Tsr.Value, r.Survived, r.TopTen, r.Won), want)
			}
		}
		s.equal("the ladder", s.ladder("turbo-2030-01-07"), "[b1=105 b2=105 b3=104 b4=32 w1=30 w2=30 w3=27 w4=5]")
		s.equal("spent", s.Audit().Spent, 9*30)
		s.equal("private notices to a spectator", len(hosttest.All[*pb.Voter](s.watcher.Notices)), 0)

		s.own("b1", &pb.DeleteAccount{})
		s.equal("the ladder without a deleted account", s.ladder(address.TurboLadder)[0], "b2=105")
	})
}

// A week of fool's mates from Tuesday 00:00: 10,080 rounds and 2,520 games, with
// a restart each day.
// Matches score 100 a day, and Black's last falls on an eighth day.
//
// w3 comes on the third day and on that and the next two votes astray until cut.
// Each top-up lifts w3 to the 100% of w1 and w2, which holds after the last.
func TestWholeMarathon(t *testing.T) {
	t.Parallel()
	const perDay = 24 * 60
	s := newScript(t)
	s.signUp(append(pairs(2), "w3")...)
	s.own("w3", &pb.ClaimTokens{})
	s.Must("", id, &adminv1.OpenTurboEventRequest{Terms: &adminv1.TurboTerms{Marathon: true, Entry: 150}, StartsInMs: millis(12 * time.Hour)})
	s.join(pairs(2)...)
	s.Advance(12 * time.Hour)
	s.AfterCommit = nil

	for round := 1; round <= 7*perDay; round++ {
		day, minute := (round-1)/perDay+1, (round-1)%perDay
		if s.Forgetful = minute < 24; minute == 0 {
			s.Outage(0)
			s.Advance(longestExtension)
			s.Audit()
			if size := len(s.Stored(id).Bytes); size > 8<<10 {
				t.Fatalf("the room stores %d bytes on day %d", size, day)
			}
		}
		backers := []string{"b1"}
		if round%2 == 1 {
			backers = []string{"w1", "w2"}
		} else if round <= 8 {
			backers = append(backers, "b2")
		}
		s.back(round, foolsMate[(round-1)%4], backers...)
		switch {
		case day == 3 && minute == 0:
			s.join("w3")
		case day >= 3 && day <= 5 && minute > 0 && minute < 60 && minute%2 == 0 && !s.voter("w3").Out:
			s.back(round, "a2a3", "w3")
		case day >= 4 && day <= 6 && minute == 0:
			s.ok(s.enter("w3", &pb.TopUp{}))
			s.equal("w3 returns at", s.voter("w3").Agreement(), 10000)
		}
		s.Advance(time.Minute)
	}

	room := s.room()
	s.equal("the room", fmt.Sprint(room.Settled, room.Teams[1].Wins, len(room.Games)), "true 2520 20")
	s.equal("standings", s.standings(0, 0), "[1:b1=13301 2:w1=700 2:w2=700 4:b2=14 5:w3=0]")
	s.equal("b2, who voted four times", fmt.Sprint(s.voter("b2").Agreement(), s.voter("b2").Out), "10000 false")
	s.equal("w3", fmt.Sprint(s.voter("w3").Out, " ", s.tokens("w3")), "false 100+0")
	for who, want := range map[string]string{ // TSR, champion, top 10
		"b1": "1662 true true", "w1": "1541 false true", "b2": "1419 false true", "w3": "1338 false false",
	} {
		avatars := s.me(who).Avatars
		s.equal(who, fmt.Sprint(s.record(who).Tsr.Value, slices.Contains(avatars, "marathon-champion"), slices.Contains(avatars, "marathon-top-10")), want)
	}
	s.equal("the week of its start", s.ladder(address.WeeklyTurboLadder(s.Now().Wall.Add(-calendar.Week))), "[b1=13301 w1=700 w2=700 b2=14]")
	s.equal("spent", s.Audit().Spent, 8*150)
}

func TestThreeTopUpsAndNoMore(t *testing.T) {
	run(t, func(s *script) {
		s.open(&adminv1.TurboTerms{DurationMs: 600_000})
		s.join(pairs(2)...)
		s.begin()
		for range topUpLimit {
			s.mates(5)
			s.ok(s.enter("w2", &pb.TopUp{}))
		}
		s.mates(5)
		s.refused(pb.Code_CODE_LIMIT_REACHED, s.enter("w2", &pb.TopUp{}))
		s.equal("fewer top-ups rank higher", s.standings(2, 2), "[3:b2=0 4:w2=0]")
	})
}

func TestEngineStandsInForTooFew(t *testing.T) {
	run(t, func(s *script) {
		s.signUp("w1", "b1", "w2")
		s.buy("b1", 10)
		s.open(&adminv1.TurboTerms{Entry: 30, DurationMs: 20_000})
		s.join("w1", "b1", "w2")
		s.begin()
		s.equal("the engine's team", s.room().Engine, black)
		s.back(1, "e2e4", "w1", "b1")
		s.Advance(window)
		s.equal("the engine has replied", s.room().Round.Round, 3)
		s.equal("the entry is back once entries close", s.tokens("b1"), "500+10")
		s.Advance(time.Minute)
		s.equal("afterwards", fmt.Sprint(s.room().Settled, s.standings(0, 1), s.record("w1").Events, s.Audit().Spent), "true [1:w1=0] 0 0")
	})
}

func TestTeamsFormWhenEnoughHaveCome(t *testing.T) {
	run(t, func(s *script) {
		s.open(nil)
		s.join("w1", "b1", "w2")
		s.begin()
		b1, _ := s.Watch("b1", id)
		s.lead("e2e4")
		s.join("b2")
		room := s.room()
		s.equal("the room", fmt.Sprint(room.Engine, room.WhitePlayers, room.BlackPlayers, len(room.Moves)), "TEAM_UNSPECIFIED 2 2 0")
		s.equal("b1 was told", hosttest.Last[*pb.Voter](b1.Notices).Team, black)
		s.mates(1)
		s.equal("standings", s.standings(0, 2), "[1:b1=7 2:w1=2]")
	})
}

func TestPractice(t *testing.T) {
	run(t, func(s *script) {
		_, err := s.Ask("w1", id, &pb.PracticeTurbo{})
		s.refused(pb.Code_CODE_INVALID, err)
		s.Must("w1", id, &pb.PracticeTurbo{Level: pb.TurboLevel_TURBO_LEVEL_ONE})
		s.refused(pb.Code_CODE_FORBIDDEN, s.try("other"))
		s.begin()
		s.Advance(practiceWait)
		s.lead("e2e4")
		rounds := hosttest.All[*pb.RoundClosed](s.watcher.Updates)
		s.equal("the crowd's votes, and the engine's", fmt.Sprint(rounds[0].Votes, rounds[1].Votes), "25 0")
		s.equal("counted", s.voter("w1").Counted, 1)
	})
}

func TestBossSlayer(t *testing.T) {
	for _, c := range []struct {
		level  pb.TurboLevel
		moves  []string
		earned bool
	}{
		{pb.TurboLevel_TURBO_LEVEL_BOSS, []string{"e2e4", "f7f6", "d2d4", "g7g5", "d1h5"}, true},
		{pb.TurboLevel_TURBO_LEVEL_BOSS, foolsMate, false},
		{pb.TurboLevel_TURBO_LEVEL_THREE, []string{"e2e4", "f7f6", "d2d4", "g7g5", "d1h5"}, false},
	} {
		s := newScript(t)
		s.HoldJobs = true // The script stands in for the searches.
		s.Must("w1", id, &pb.PracticeTurbo{Level: c.level})
		s.Advance(practiceWait)
		for i, move := range c.moves {
			if i%2 == 0 {
				s.lead(move)
			}
			s.Must("", id, &stored.Advice{Moves: []string{move}})
		}
		s.equal("settled, and the avatar", fmt.Sprint(s.room().Settled, slices.Contains(s.me("w1").Avatars, "boss-slayer")), fmt.Sprint(true, c.earned))
	}
}
