package turbo

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	pb "example.com/rookery/protos/rookery/v1"
)

const (
	white, black = pb.Team_TEAM_WHITE, pb.Team_TEAM_BLACK
	testWindow   = 2 * time.Second
)

// event is a paid one of four voters, as a sound cluster tells it.
type event struct {
	news
	holdings
	closed   []*pb.RoundClosed // by round
	extended *update
	kill     *strike
}

// at is the server's time so many windows into the event.
func at(windows float64) time.Time {
	return time.UnixMilli(0).Add(time.Duration(windows * float64(testWindow)))
}

// sound has voters 0 and 1 as White, who end a pawn up. Voter 1 is wrong in
// their first four moves, is cut at the tenth with 60% against an average of
// 80%, and tops up. A kill cuts into round 2, which is extended by a window.
func sound() *event {
	moves := strings.Fields("e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5a4 g8f6 d2d3 f8e7 b1c3 b7b5 a4b3 d7d6 a2a3 h7h6 h2h3 c6b8 d3d4 b8d7 d4e5")
	averages := []uint32{5000, 5000, 5000, 5000, 6000, 6666, 7142, 7500, 7777, 8000, whole}
	e := &event{closed: []*pb.RoundClosed{nil}, kill: &strike{round: 2, votes: 1, left: time.Second}}
	e.Entries = []entry{{0, "ann", white, 1}, {1, "bob", white, 1}, {2, "cat", black, 1}, {3, "dan", black, 1}}
	e.Updates = []update{{Time: at(1.5), Extended: &pb.RoundExtended{Round: 2, ClosesInMs: 3000}}}
	// Voter 0 changes their first vote, and the two acknowledgements cross.
	e.Votes = []vote{{0, 1, 2, "e2e4", 0}, {0, 1, 1, "c2c4", 0}}
	opens := 0.0
	for i, move := range moves {
		round, first := uint32(i+1), 2*(i%2)
		closed := &pb.RoundClosed{
			Round: round, Team: e.Entries[first].Team, Move: move, Votes: 2, Candidates: []*pb.Candidate{{Move: move, Votes: 2}},
			Counts: true, AbsenceCounts: round != 2, Checked: round == 19 || round == 20, Figures: &pb.TeamFigures{Average: whole},
		}
		second := move
		if closed.Team == white {
			if closed.Figures.Average = averages[i/2]; i < 8 {
				second, closed.Candidates = "g2g3", []*pb.Candidate{{Move: move, Votes: 1}, {Move: "g2g3", Votes: 1}}
			}
		}
		e.Votes = append(e.Votes, vote{first, round, 1, move, 0}, vote{first + 1, round, 1, second, 0})
		e.Updates = append(e.Updates, update{Time: at(opens), Opened: &pb.RoundOpened{Round: round, Legal: []string{move, "g2g3"}, ClosesInMs: 2000}})
		if opens++; round == 2 {
			opens++
		}
		e.Updates, e.closed = append(e.Updates, update{Time: at(opens), Closed: closed}), append(e.closed, closed)
	}
	e.closed[19].Cut, e.extended = 1, &e.Updates[0]
	e.TopUps = []topUp{{Voter: 1, FromRound: 21, Agreement: whole}}
	e.room = &pb.Room{Finished: true, Settled: true, WhitePlayers: 2, BlackPlayers: 2, Moves: moves, Games: []*pb.RoomGame{{Winner: white}}}
	e.places = []*pb.RoomPlace{
		{Rank: 1, Player: "ann", Team: white, Points: 16, Agreement: whole},
		{Rank: 2, Player: "bob", Team: white, Points: 12, Agreement: whole, TopUps: 1},
		{Rank: 3, Player: "cat", Team: black, Points: 10, Agreement: whole},
		{Rank: 3, Player: "dan", Team: black, Points: 10, Agreement: whole},
	}
	for voter, place := range e.places {
		record := &pb.TurboRecord{Tsr: &pb.Rating{Games: 1}, Events: 1, Points: place.Points, Survived: 1, TopTen: 1}
		e.Accounts = append(e.Accounts, account{voter, proto.CloneOf(place), []int64{-30}, record})
	}
	e.Accounts[0].Record.Won, e.Accounts[1].Payments = 1, []int64{-30, -30}
	return e
}

func (e *event) check() *verdict {
	l := newLedger(Config{Voters: 4, Window: testWindow, Paid: true})
	l.add(e.news)
	l.kill = e.kill
	return l.check(e.holdings)
}

// deny has voter 1 kept from voting in rounds 3, 5 and 7, which leaves their
// agreement as it was. Had those votes matched they would have stayed in.
func (e *event) deny(how miss) {
	for _, round := range []uint32{3, 5, 7} {
		e.Votes = slices.DeleteFunc(e.Votes, func(v vote) bool { return v.Voter == 1 && v.Round == round })
		e.closed[round].Votes, e.closed[round].Candidates = 1, e.closed[round].Candidates[:1]
		how.Voter, how.Round = 1, round
		e.Misses = append(e.Misses, how)
	}
}

func TestASoundEventPasses(t *testing.T) {
	v := sound().check()
	const want = "{0 0 [{voters 4} {spectators 0} {rounds 21} {rounds_extended 1} {rounds_excused 1} {counted 42} {changed 1} {late 0} " +
		"{cuts 1} {topups 1} {dropped 0} {stalled 0} {round_at_kill 2} {round_votes_at_kill 1} {votes_denied 0}]}"
	if got := fmt.Sprint(v.Findings); got != want || len(v.faults) > 0 {
		t.Errorf("got %s, with faults %v", got, v.faults)
	}
}

func TestChecksFindPlantedFaults(t *testing.T) {
	without := func(e *event, unwanted func(update) bool) { e.Updates = slices.DeleteFunc(e.Updates, unwanted) }
	for _, c := range []struct {
		fault         string
		lost, doubled int
		says          string
		plant         func(*event)
	}{
		{"a vote is lost", 1, 0, "1 votes were lost", func(e *event) { e.closed[4].Votes, e.closed[4].Candidates[0].Votes = 1, 1 }},
		{"a vote is doubled", 0, 1, "1 doubled", func(e *event) { e.closed[4].Votes, e.closed[4].Candidates[0].Votes = 3, 3 }},
		{"only the total is high", 0, 2, "2 doubled", func(e *event) { e.closed[4].Votes = 4 }},
		{"a change is lost", 1, 1, "round 1: 1 votes", func(e *event) { e.closed[1].Candidates[0].Move = "c2c4" }},
		{"an entry is lost", 1, 0, "", func(e *event) { e.room.BlackPlayers-- }},
		{"a round is lost", 2, 0, "how round 4 closed", func(e *event) { without(e, func(u update) bool { return u.Closed == e.closed[4] }) }},
		{"the loser is played", 0, 0, "another move had 2", func(e *event) { e.closed[4].Move = "a7a5" }},
		{"a round closes twice", 0, 0, "closed both", func(e *event) { e.room.Last = &pb.RoundClosed{Round: 21} }},
		{"the board forgets", 0, 0, "holds the moves", func(e *event) { e.room.Moves = e.room.Moves[:20] }},
		{"it is never settled", 0, 0, "finish and settle", func(e *event) { e.room.Settled = false }},
		{"the wrong team wins", 0, 0, "on material", func(e *event) { e.room.Games[0].Winner = black }},
		{"the other team votes", 1, 0, "of the other team", func(e *event) { e.Votes = append(e.Votes, vote{2, 9, 1, "d2d3", 0}) }},

		{"a forced move counts", 0, 0, "round 1: the room has counts true", func(e *event) { e.Updates[1].Opened.Legal = []string{"e2e4"} }},
		{"the average is wrong", 0, 0, "average 7143", func(e *event) { e.closed[13].Figures.Average++ }},
		{"a check is left out", 0, 0, "round 20: the room has", func(e *event) { e.closed[20].Checked = false }},
		{"one too many is cut", 0, 0, "cut 2", func(e *event) { e.closed[19].Cut++ }},
		{"one who is in is refused", 0, 0, "and was in", func(e *event) { e.Misses = []miss{{Voter: 0, Round: 21, Out: true}} }},
		{"one is refused before their cut", 0, 0, "and was in", func(e *event) { e.Misses = []miss{{Voter: 1, Round: 19, Out: true}} }},
		{"one is refused after their top-up", 0, 0, "and was in", func(e *event) { e.Misses = []miss{{Voter: 1, Round: 21, Out: true}} }},
		{"none: one is refused between the two", 0, 0, "", func(e *event) { e.Misses = []miss{{Voter: 1, Round: 20, Out: true}} }},
		{"one who is out votes", 0, 2, "though out", func(e *event) { e.TopUps = nil }},
		{"one who is in tops up", 2, 0, "when they were in", func(e *event) { e.TopUps = append(e.TopUps, topUp{Voter: 2, FromRound: 21, Agreement: whole}) }},
		{"a top-up is above the average", 0, 0, "came back at 10001", func(e *event) { e.TopUps[0].Agreement++ }},
		{"a top-up is below it", 0, 0, "came back at 9999", func(e *event) { e.TopUps[0].Agreement-- }},

		{"a top-up is lost", 1, 0, "voter 1 stands", func(e *event) { e.Accounts[1].Place.TopUps = 0 }},
		{"a point is lost", 0, 0, "voter 0 stands", func(e *event) { e.places[0].Points-- }},
		{"a tie is split", 0, 0, "voter 3 stands", func(e *event) { e.places[3].Rank = 4 }},
		{"the pages are out of order", 0, 0, "out of order", func(e *event) { slices.Reverse(e.places) }},
		{"a line is repeated", 0, 0, "5 lines", func(e *event) { e.places = append(e.places, e.places[3]) }},
		{"an entry is paid twice", 0, 1, "paid 60", func(e *event) { e.Accounts[0].Payments = []int64{-30, -30} }},
		{"a top-up is refunded", 1, 0, "paid 30", func(e *event) { e.Accounts[1].Payments = []int64{-30, -30, 30} }},
		{"a result is lost", 1, 0, "voter 2's record", func(e *event) { e.Accounts[2].Record = nil }},
		{"a result is doubled", 0, 1, "voter 2's record", func(e *event) { e.Accounts[2].Record.Events++ }},
		{"a badge is unearned", 0, 0, "voter 2's record", func(e *event) { e.Accounts[2].Record.Won++ }},

		{"the window is not extended", 0, 0, "not extended", func(e *event) { e.Updates = e.Updates[1:] }},
		{"the extension is short", 0, 0, "was given back 500ms", func(e *event) { e.extended.Extended.ClosesInMs = 500 }},
		{"the extension is not kept", 0, 0, "before the end of its extension", func(e *event) { e.extended.Time = at(2) }},
		{"absence is excused for good", 0, 0, "no outage shortly", func(e *event) { e.closed[21].AbsenceCounts = false }},
		{"the outage causes a cut", 0, 0, "no chance to cast", func(e *event) { e.deny(miss{}) }},
		{"none: the voter's own line failed", 0, 0, "", func(e *event) { e.deny(miss{Own: true}) }},
		{"none: the votes were wrong anyway", 0, 0, "", func(e *event) { e.deny(miss{Move: "g2g3"}) }},
	} {
		e := sound()
		c.plant(e)
		v := e.check()
		err := errors.Join(v.faults...)
		if v.Lost != c.lost || v.Doubled != c.doubled || (err == nil) != (c.says == "") || err != nil && !strings.Contains(err.Error(), c.says) {
			t.Errorf("%s: %d lost, %d doubled, faults %v; want %d, %d, %q", c.fault, v.Lost, v.Doubled, err, c.lost, c.doubled, c.says)
		}
	}
}

func TestKillIsAimedAtTheMiddleOfAVote(t *testing.T) {
	l := newLedger(Config{Voters: 16, Window: testWindow})
	l.update(update{Time: at(0), Opened: &pb.RoundOpened{Round: 1, ClosesInMs: 2000}})
	for voter, want := range []bool{false, false, true, true, true, true, true, false} {
		if l.aim(at(0.5)) != want || l.aim(at(0.9)) {
			t.Errorf("with %d of 8 votes in, want an aim of %v in mid-window and none at its end", voter, want)
		}
		l.round(1).cast(vote{Voter: voter, Revision: 1})
	}
}
