package actors_test

import (
	"fmt"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"

	"example.com/rookery/actors/internal/hosttest"
	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/ladder"
	"example.com/rookery/actors/names"
	"example.com/rookery/actors/player"
	"example.com/rookery/actors/pool"
	"example.com/rookery/actors/quick"
	"example.com/rookery/actors/rating"
	"example.com/rookery/actors/reports"
	"example.com/rookery/actors/roster"
	"example.com/rookery/actors/rules"
	"example.com/rookery/actors/seeker"
	"example.com/rookery/actors/table"
	"example.com/rookery/games/engine"
	"example.com/rookery/games/uci"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/address"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// lobby is a world with the real kinds behind finding and playing a game. Its
// methods do what a gateway would.
type lobby struct {
	*hosttest.World
	t      testing.TB
	tables int
}

// newLobby is on a node that has Stockfish, which fails if it is ever asked for a move.
func newLobby(t testing.TB) *lobby {
	stockfish := uci.NewPool(uci.Config{Path: "/no/such/stockfish"})
	t.Cleanup(stockfish.Close)
	return &lobby{t: t, World: hosttest.New(t, lobbyKinds(stockfish)...)}
}

func lobbyKinds(stockfish *uci.Pool) []machine.Kind {
	engines := table.Engines{BuiltIn: engine.NewPool(1, 1), Stockfish: stockfish}
	return []machine.Kind{
		table.Kind(table.Config{}, engines), quick.Kind(), rules.Kind(table.Rooms(table.Config{}, engines, player.DefaultConfig().RoomXP)),
		player.Kind(player.Config{}), names.Kind(), reports.Kind(), rating.Kind(rating.Config{}), ladder.Kind(),
		seeker.Kind(seeker.Timers{}), pool.Kind(pool.Range{}), roster.Kind(),
		hosttest.Mailbox(address.ListingKind), hosttest.Mailbox(address.RevocationsKind), hosttest.Mailbox(address.ReviewKind),
	}
}

// inLobby runs a script as it stands, and again in a forgetful world.
func inLobby(t *testing.T, name string, run func(l *lobby)) {
	for _, forgetful := range []bool{false, true} {
		t.Run(fmt.Sprintf("%s/forgetful=%v", name, forgetful), func(t *testing.T) {
			t.Parallel()
			l := newLobby(t)
			l.Forgetful = forgetful
			run(l)
			l.Audit()
		})
	}
}

// crashingLobby has Ann and Bob sign up, and then runs a flow once for each of
// its commits, with the leader dying there, before and after it lands. The books
// are audited after every commit.
func crashingLobby(t *testing.T, flow func(l *lobby)) {
	t.Parallel()
	run := func(t *testing.T, crash int, landing bool) (commits int) {
		l := newLobby(t)
		l.signUp("ann", "bob")
		before := l.Commits()
		l.AfterCommit = func() { l.Audit() }
		l.CrashAt(crash, landing)
		flow(l)
		return l.Commits() - before
	}
	for n := range run(t, 0, false) {
		for _, landing := range []bool{false, true} {
			t.Run(fmt.Sprintf("commit %d/landing=%v", n+1, landing), func(t *testing.T) { run(t, n+1, landing) })
		}
	}
}

func actorOf(kind, name string) actor.ID { return actor.ID{Kind: kind, Name: name} }

func (l *lobby) equal(what string, got, want any) {
	l.t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		l.t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func (l *lobby) refused(want pb.Code, err error) {
	l.t.Helper()
	if pb.CodeOf(err) != want {
		l.t.Fatalf("got %v, want %v", err, want)
	}
}

func (l *lobby) ok(err error) {
	l.t.Helper()
	if err != nil {
		l.t.Fatal(err)
	}
}

// signUp makes accounts, which watch their seekers.
func (l *lobby) signUp(players ...string) {
	for _, who := range players {
		l.Must(who, actorOf("player", who), &nodev1.OpenAccount{Nickname: who, CodeHash: []byte(who)})
		l.arrive(who)
	}
}

func (l *lobby) arrive(who string) { l.SetPresence(who, actorOf("seeker", who), actor.Present) }
func (l *lobby) depart(who string) { l.SetPresence(who, actorOf("seeker", who), actor.Absent) }

func (l *lobby) me(who string) *pb.Me {
	return l.Must(who, actorOf("player", who), &pb.GetMe{}).(*pb.Me)
}

func (l *lobby) standing(who string) *nodev1.Standing {
	return l.Must(who, actorOf("player", who), &nodev1.GetStanding{}).(*nodev1.Standing)
}

func (l *lobby) ratings(who string) *pb.Ratings {
	return l.Must(who, actorOf("rating", who), &pb.GetRatings{}).(*pb.Ratings)
}

func (l *lobby) seeker(who string) *pb.Seeker {
	return l.View(who, actorOf("seeker", who)).(*pb.Seeker)
}

func (l *lobby) table(name string) *pb.Table {
	l.t.Helper()
	return l.View("spectator", actorOf("table", name)).(*pb.Table)
}

// change is a request that alters a player's settings or blocks.
func (l *lobby) change(who string, request proto.Message) {
	if delivery := l.Must(who, actorOf("player", who), request); delivery != nil {
		l.Must(who, actorOf("player", who), delivery)
		return
	}
	l.Must(who, actorOf("seeker", who), l.standing(who))
	for _, game := range l.me(who).Running {
		l.Must(who, actorOf("table", game.Table), l.standing(who))
	}
}

func (l *lobby) vouch(who string, request proto.Message) *nodev1.Vouched {
	packed, err := anypb.New(request)
	l.ok(err)
	return &nodev1.Vouched{Request: packed, Standing: l.standing(who), Ratings: l.ratings(who)}
}

func (l *lobby) try(who, kind, name string, request proto.Message) error {
	_, err := l.Ask(who, actorOf(kind, name), l.vouch(who, request))
	return err
}

func (l *lobby) at(name, who string, request proto.Message) {
	l.t.Helper()
	l.ok(l.try(who, "table", name, request))
}

func (l *lobby) seek(who string, seek *pb.Seek) error {
	vouched := l.vouch(who, seek)
	if last := l.seeker(who).Table; last != "" && l.table(last).State.Phase != pb.Phase_PHASE_PLAYING {
		vouched.Over = last
	}
	_, err := l.Ask(who, actorOf("seeker", who), vouched)
	return err
}

// pair has two players seek, and returns the one table that they get.
func (l *lobby) pair(a, b string, seek *pb.Seek) string {
	l.t.Helper()
	l.ok(l.seek(a, seek))
	l.ok(l.seek(b, seek))
	name := l.seeker(a).Table
	l.equal("the other's table", l.seeker(b).Table, l.table(name).Id)
	return name
}

func (l *lobby) challenge(who string, challenge *pb.Challenge) error {
	vouched := l.vouch(who, challenge)
	vouched.Opponent = l.standing(challenge.Opponent)
	_, err := l.Ask(who, actorOf("seeker", who), vouched)
	return err
}

func (l *lobby) play(name, moves string) {
	l.t.Helper()
	for move := range strings.FieldsSeq(moves) {
		view := l.table(name)
		l.Must(view.Seats[view.State.Position.Turn].Player, actorOf("table", name), &pb.Move{Ply: view.State.Ply, Action: move})
	}
}

// lose has a player resign a new game of chess as soon as that counts.
func (l *lobby) lose(name, who string) {
	l.t.Helper()
	l.play(name, "a2a3 a7a6")
	l.at(name, who, &pb.Resign{})
}

// enter takes a player into a computer's room.
func (l *lobby) enter(who string, request *pb.PlayComputer) (string, error) {
	l.tables++
	target, vouched := actorOf("table", fmt.Sprint("room", l.tables)), l.vouch(who, request)
	price, err := l.Ask(who, target, &nodev1.GetPrice{Request: vouched.Request, Standing: vouched.Standing})
	if err != nil {
		return "", err
	}
	pending, err := l.Ask(who, actorOf("player", who), &nodev1.Pay{Target: target.String(), Request: vouched.Request, Price: price.(*nodev1.Price)})
	if err != nil {
		return "", err
	}
	return l.Must(who, actorOf("player", who), &nodev1.Await{Number: pending.(*nodev1.Pending).Number}).(*pb.Seated).Table, nil
}
