package turbo

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"

	"example.com/rookery/actors/internal/hosttest"
	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/ladder"
	"example.com/rookery/actors/names"
	"example.com/rookery/actors/player"
	"example.com/rookery/actors/rating"
	"example.com/rookery/actors/reports"
	"example.com/rookery/games/engine"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/address"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

const window = 5 * time.Second

var (
	id = address.Room("r")
	// foolsMate is the game that most scripts play over and over.
	foolsMate = []string{"f2f3", "e7e5", "g2g4", "d8h4"}
)

// script is a room among real players, ratings and ladders, audited at every
// commit. Players join in turn, so w1, w2, … are White and b1, b2, … Black.
type script struct {
	*hosttest.World
	t       *testing.T
	watcher *hosttest.Watcher
}

func kinds(config Config) []machine.Kind {
	return []machine.Kind{
		Kind(config, engine.NewPool(1, 1)), player.Kind(player.Config{}), names.Kind(), reports.Kind(), rating.Kind(rating.Config{}), ladder.Kind(),
		hosttest.Mailbox(scheduleID.Kind), hosttest.Mailbox(address.SeekerKind), hosttest.Mailbox(address.RevocationsKind),
		hosttest.Mailbox(address.ReviewKind),
	}
}

func newScript(t *testing.T) *script {
	w := hosttest.New(t, kinds(Config{})...)
	w.AfterCommit = func() { w.Audit() }
	return &script{World: w, t: t}
}

// run runs a test as it is, and again with actors that forget and messages that come twice.
func run(t *testing.T, test func(*script)) {
	t.Parallel()
	for _, forgetful := range []bool{false, true} {
		t.Run(fmt.Sprint("forgetful=", forgetful), func(t *testing.T) {
			s := newScript(t)
			if s.Forgetful = forgetful; forgetful {
				s.AfterCommit = nil
			}
			test(s)
			s.Audit()
		})
	}
}

// inRoom runs a test at the first round of a private room of five minutes.
func inRoom(t *testing.T, perTeam int, test func(*script)) {
	run(t, func(s *script) {
		s.Must("host", id, &pb.CreateRoom{StartsInMs: 1000})
		s.join(pairs(perTeam)...)
		s.begin()
		test(s)
	})
}

func pairs(n int) (players []string) {
	for i := 1; i <= n; i++ {
		players = append(players, fmt.Sprint("w", i), fmt.Sprint("b", i))
	}
	return players
}

// open makes an official event that starts in a second.
func (s *script) open(terms *adminv1.TurboTerms) {
	s.Must("", id, &adminv1.OpenTurboEventRequest{Terms: terms, StartsInMs: 1000})
}

func (s *script) begin() {
	s.watcher, _ = s.Watch("spectator", id)
	s.Advance(time.Second)
}

func (s *script) equal(what string, got, want any) {
	s.t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		s.t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func (s *script) refused(want pb.Code, err error) {
	s.t.Helper()
	s.equal(fmt.Sprint("the refusal ", err), pb.CodeOf(err), want)
}

func (s *script) ok(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func idOf(kind, name string) actor.ID { return actor.ID{Kind: kind, Name: name} }

func (s *script) own(who string, command proto.Message) proto.Message {
	s.t.Helper()
	return s.Must(who, idOf(address.PlayerKind, who), command)
}

// await, enter and try do what a gateway does.
func (s *script) await(who string, command proto.Message) error {
	pending, err := s.Ask(who, idOf(address.PlayerKind, who), command)
	if err == nil {
		_, err = s.AskAs(&nodev1.Caller{Player: who}, idOf(address.PlayerKind, who), &nodev1.Await{Number: pending.(*nodev1.Pending).Number})
	}
	return err
}

func (s *script) enter(who string, request proto.Message) error {
	packed, _ := anypb.New(request)
	price, err := s.Ask(who, id, &nodev1.GetPrice{Request: packed, Standing: s.standing(who)})
	if err != nil {
		return err
	}
	return s.await(who, &nodev1.Pay{Target: id.String(), Request: packed, Price: price.(*nodev1.Price)})
}

func (s *script) try(who string) error {
	reply, err := s.Ask(who, id, &nodev1.Vouched{Standing: s.standing(who)})
	if _, paid := reply.(*nodev1.Price); paid {
		return s.enter(who, &nodev1.PaidJoin{Tsr: s.record(who).Tsr})
	}
	return err
}

func (s *script) join(players ...string) {
	s.t.Helper()
	for _, who := range players {
		s.ok(s.try(who))
	}
}

func (s *script) signUp(players ...string) {
	s.t.Helper()
	for _, who := range players {
		s.ok(s.await(who, &nodev1.OpenAccount{Nickname: "the" + who, CodeHash: []byte(who)}))
	}
}

func (s *script) standing(who string) *nodev1.Standing {
	return s.own(who, &nodev1.GetStanding{}).(*nodev1.Standing)
}

func (s *script) me(who string) *pb.Me { return s.own(who, &pb.GetMe{}).(*pb.Me) }

// tokens is "earned+bought".
func (s *script) tokens(who string) string {
	wallet := s.me(who).Wallet
	return fmt.Sprint(wallet.Earned, "+", wallet.Bought)
}

func (s *script) buy(who string, tokens int64) {
	s.Must("", idOf(address.PlayerKind, who), &adminv1.CreditPurchaseRequest{Tokens: tokens, Reference: "order"})
}

func (s *script) record(who string) *pb.TurboRecord {
	return s.Must(who, idOf(address.RatingKind, who), &pb.GetRatings{}).(*pb.Ratings).Turbo
}

func (s *script) voter(who string) *pb.Voter { return s.Must(who, id, &pb.GetVoter{}).(*pb.Voter) }
func (s *script) room() *pb.Room             { return s.View("spectator", id).(*pb.Room) }
func (s *script) closed() *pb.RoundClosed    { return hosttest.Last[*pb.RoundClosed](s.watcher.Updates) }

// vote casts one batch of "player round revision move", and wants these outcomes.
func (s *script) vote(want string, votes ...string) {
	s.t.Helper()
	batch := &nodev1.Ballots{}
	for _, text := range votes {
		b := &nodev1.Ballot{Vote: &pb.Vote{}}
		_, err := fmt.Sscan(text, &b.Player, &b.Vote.Round, &b.Vote.Revision, &b.Vote.Move)
		s.ok(err)
		batch.Ballots = append(batch.Ballots, b)
	}
	verdicts := s.Must("", id, batch).(*nodev1.Verdicts)
	got := make([]string, len(votes))
	for i := range votes {
		got[i] = "ok"
		if why := verdicts.Refused[uint32(i)]; why != nil {
			got[i] = strings.TrimPrefix(why.Code.String(), "CODE_")
		}
	}
	s.equal(fmt.Sprint(votes), strings.Join(got, " "), want)
}

// back has players vote for a move.
func (s *script) back(round int, move string, players ...string) {
	s.t.Helper()
	batch := &nodev1.Ballots{}
	for _, who := range players {
		batch.Ballots = append(batch.Ballots, &nodev1.Ballot{Player: who, Vote: &pb.Vote{Round: uint32(round), Revision: 1, Move: move}})
	}
	if refused := s.Must("", id, batch).(*nodev1.Verdicts).Refused; len(refused) > 0 {
		s.t.Fatalf("%v for %s in round %d: %v", players, move, round, refused)
	}
}

// lead has w1 or b1 alone vote for each move, and waits for the window to close.
func (s *script) lead(moves ...string) {
	s.t.Helper()
	for _, move := range moves {
		round := s.room().Round
		s.back(int(round.Round), move, pairs(1)[round.Team-white])
		s.Advance(span(round.ClosesInMs))
	}
}

// mates leads so many games of fool's mate.
func (s *script) mates(games int) {
	s.t.Helper()
	for range games {
		s.lead(foolsMate...)
	}
}

func (s *script) wantClosed(want string) {
	s.t.Helper()
	parts := []string{fmt.Sprintf("%s of %d:", s.closed().GetMove(), s.closed().GetVotes())}
	for _, c := range s.closed().GetCandidates() {
		parts = append(parts, fmt.Sprintf("%s=%d", c.Move, c.Votes))
	}
	s.equal("the round", strings.Join(parts, " "), want)
}

// standings is a page as "rank:player=points".
func (s *script) standings(offset, limit uint32) (places []string) {
	for _, p := range s.Must("", id, &pb.GetRoomStandings{Offset: offset, Limit: limit}).(*pb.RoomStandings).Places {
		places = append(places, fmt.Sprintf("%d:%s=%d", p.Rank, p.Player, p.Points))
	}
	return places
}

func (s *script) ladder(name string) (places []string) {
	for _, p := range s.Must("", idOf(address.LadderKind, name), &pb.GetLeaderboard{}).(*pb.Leaderboard).Places {
		places = append(places, fmt.Sprintf("%s=%d", p.Player, p.Score))
	}
	return places
}
