package actors_test

import (
	"regexp"
	"testing"
	"time"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/hosttest"
	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/ladder"
	"example.com/rookery/actors/listing"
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
	"example.com/rookery/actors/tournament"
	"example.com/rookery/actors/turbo"
	"example.com/rookery/games/engine"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/address"
	"example.com/rookery/protos/oneof"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

var requestSeeds = []string{
	`"move":{"ply":2,"action":"g1f3"}`, `"premove":{"ply":3,"action":"b8c6"}`, `"resign":{}`, `"undo":{}`, `"say":{}`, `"getPgn":{}`,
	`"makeOffer":{"kind":"OFFER_KIND_DRAW"}`, `"answerOffer":{"offer":1,"accept":true}`,
	`"createTable":{"setup":{"time":{"baseMs":60000,"incrementMs":1000}},"seats":[{"me":true},{"computer":{"level":"LEVEL_EASY"}}]}`,
	`"joinTable":{"seat":1}`, `"arrangeTable":{"setup":{},"computers":{"1":{"level":"LEVEL_EASY"}}}`, `"quickTable":{"setup":{"variant":"standard"}}`, `"listTables":{"limit":5}`,
	`"replay":{"actions":["e2e4","e7e5"]}`, `"seek":{"setup":{"time":{"baseMs":300000}},"rated":true}`, `"challenge":{"opponent":"bob"}`,
	`"createRoom":{"startsInMs":1000,"durationMs":60000,"windowMs":5000}`, `"practiceTurbo":{}`, `"joinRoom":{}`,
	`"vote":{"round":1,"move":"e2e4"}`, `"getRoomStandings":{"limit":3}`,
	`"createTournament":{"time":{"baseMs":60000},"rounds":3,"private":true}`, `"getStandings":{"limit":3}`, `"listTournamentGames":{"limit":3}`,
	`"changeSettings":{"settings":{"language":"pl"}}`, `"setAvatar":{}`, `"buyBoard":{}`, `"claimTokens":{}`, `"setSpendingControls":{"controls":{}}`, `"block":{"player":"bob"}`,
	`"getTokenHistory":{"before":9,"limit":2}`, `"report":{"player":"bob"}`, `"getLeaderboard":{"limit":3}`, `"listOnline":{"limit":3}`,
}

// misdirected is what an actor logs for a request that no gateway would bring it.
var misdirected = regexp.MustCompile(`could not handle a request.*(no such command|mismatched message type)`)

// FuzzRequest gives a request, in either encoding, to actors of most kinds and in
// several states, whichever a gateway would have chosen. None may panic, fail to
// load again, park a letter or lose a token, then or as its timers ring.
func FuzzRequest(f *testing.F) {
	for i, seed := range requestSeeds {
		data, request := []byte(`{`+seed+`}`), &pb.Request{}
		if err := protojson.Unmarshal(data, request); err != nil {
			f.Fatal(seed, err)
		}
		if i%2 == 1 {
			data, _ = proto.Marshal(request)
		}
		f.Add(i%2 == 0, data)
	}
	engines := table.Engines{BuiltIn: engine.NewPool(1, 1)}
	kinds := []machine.Kind{
		table.Kind(table.Config{}, engines), quick.Kind(), listing.Kind(), rules.Kind(table.Rooms(table.Config{}, engines, player.DefaultConfig().RoomXP)),
		player.Kind(player.Config{DefaultTier: pb.Tier_TIER_MAX}), names.Kind(), reports.Kind(), rating.Kind(rating.Config{}), ladder.Kind(),
		seeker.Kind(seeker.Timers{}), pool.Kind(pool.Range{}), roster.Kind(),
		tournament.Kind(tournament.Config{}), turbo.Kind(turbo.Config{}, engines.BuiltIn),
		hosttest.Mailbox(address.RevocationsKind), hosttest.Mailbox(address.CodeKind),
		hosttest.Mailbox(address.AgendaKind), hosttest.Mailbox(address.TurboScheduleKind),
	}
	f.Fuzz(func(t *testing.T, asJSON bool, data []byte) {
		request, unmarshal := &pb.Request{}, proto.UnmarshalOptions{DiscardUnknown: true}.Unmarshal
		if asJSON {
			unmarshal = protojson.Unmarshal
		}
		if len(data) > 16<<10 || unmarshal(data, request) != nil || request.Call == nil {
			return
		}
		l := &lobby{t: t, World: hosttest.New(t, kinds...)}
		targets := l.furnish()
		l.offer(oneof.Get(request), targets)
		l.Outage(time.Second)
		l.Advance(3 * time.Second)
		l.Audit()
		for _, fault := range l.Faults {
			if !misdirected.MatchString(fault) {
				t.Errorf("%v: %s", request, fault)
			}
		}
	})
}

// furnish sets some games going, and returns the actors that a request can reach.
func (l *lobby) furnish() []actor.ID {
	l.HoldJobs = true
	l.signUp("ann", "bob")
	for _, name := range []string{"waiting", "playing"} {
		l.at(name, "ann", &pb.CreateTable{Seats: []*pb.Sitter{{Me: true}, {}}})
	}
	l.at("playing", "bob", &pb.JoinTable{})
	l.play("playing", "e2e4 e7e5")
	l.ok(l.try("ann", address.TournamentKind, "open", &pb.CreateTournament{Rounds: 3, Private: true}))
	l.Must("ann", actorOf(address.RoomKind, "open"), &pb.CreateRoom{StartsInMs: 1000, DurationMs: 60_000, WindowMs: 1000})
	l.ok(l.try("ann", address.RoomKind, "open", &pb.JoinRoom{}))
	l.Tolerant = true
	return []actor.ID{
		actorOf("table", "new"), actorOf("table", "waiting"), actorOf("table", "playing"),
		actorOf(address.TournamentKind, "new"), actorOf(address.TournamentKind, "open"),
		actorOf(address.RoomKind, "new"), actorOf(address.RoomKind, "open"),
		actorOf(address.QuickKind, "standard"), actorOf(address.ListingKind, "0"), actorOf(address.RulesKind, "0"),
		actorOf(address.LadderKind, address.TurboLadder), actorOf(address.RosterKind, address.Sole), actorOf(address.ReportsKind, address.Sole),
		actorOf(address.SeekerKind, ""), actorOf(address.RatingKind, ""), actorOf(address.PlayerKind, ""),
	}
}

// offer has each player make the request of each target, in the forms that a
// gateway uses. A target with no name is the player's own.
func (l *lobby) offer(request proto.Message, targets []actor.ID) {
	for _, who := range []string{"ann", "bob"} {
		vouched := l.vouch(who, request)
		vouched.Opponent = vouched.Standing
		forms := []proto.Message{request, vouched, &nodev1.GetPrice{Request: vouched.Request, Standing: vouched.Standing}}
		switch r := request.(type) {
		case *pb.Seek, *pb.Challenge, *pb.AnswerChallenge:
			forms = forms[1:]
		case *pb.Vote:
			forms = []proto.Message{&nodev1.Ballots{Ballots: []*nodev1.Ballot{{Player: who, Vote: r}}}}
		}
		for _, target := range targets {
			if target.Name == "" {
				target.Name = who
			}
			for _, form := range forms {
				_, _ = l.Ask(who, target, form) // Any refusal will do.
			}
		}
	}
}
