package actors_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"example.com/rookery/actors/internal/hosttest"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/address"
	"example.com/rookery/internal/policy"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

const foolsMate = "f2f3 e7e5 g2g4 d8h4"

var (
	ratedBlitz  = &pb.Seek{Rated: true}
	casualBlitz = &pb.Seek{}
	casualRapid = &pb.Seek{Setup: &pb.Setup{Time: &pb.TimeControl{BaseMs: 600_000}}}
	casual960   = &pb.Seek{Setup: &pb.Setup{Variant: "chess960"}}
	noClock     = &pb.Setup{Time: &pb.TimeControl{}}
	challengeMe = &pb.ChangeSettings{Settings: &pb.Settings{AcceptChallenges: new(true)}}
)

func (l *lobby) games() int { return len(l.Actors("table")) }

func (l *lobby) blitz(who string) *pb.Rating {
	return policy.RatingAt(l.ratings(who), pb.Speed_SPEED_BLITZ)
}

func TestQuickPairing(t *testing.T) {
	inLobby(t, "only the same game is paired", func(l *lobby) {
		l.signUp("ann", "bob", "cat", "dan")
		for who, seek := range map[string]*pb.Seek{"ann": ratedBlitz, "bob": casualBlitz, "cat": casualRapid, "dan": casual960} {
			l.ok(l.seek(who, seek))
		}
		l.Advance(time.Minute)
		l.equal("games", l.games(), 0)
		view := l.table(l.pair("dan", "guest", casual960))
		l.equal("the game", fmt.Sprint(view.Setup.Variant, " ", view.Rated, view.Public), "chess960 false true")
	})
	inLobby(t, "what cannot be rated", func(l *lobby) {
		l.signUp("ann")
		l.refused(pb.Code_CODE_ACCOUNT_NEEDED, l.seek("guest", ratedBlitz))
		for _, setup := range []*pb.Setup{noClock, casual960.Setup, {Variant: "wild"}, {Fen: "4k3/8/8/8/8/8/8/Q3K3 w - - 0 1"}} {
			l.refused(pb.Code_CODE_INVALID, l.seek("ann", &pb.Seek{Setup: setup, Rated: true}))
		}
	})
	inLobby(t, "the range widens", func(l *lobby) {
		l.signUp("ann", "bob")
		l.play(l.pair("ann", "bob", ratedBlitz), foolsMate) // 324 points apart
		l.ok(l.seek("ann", ratedBlitz))
		l.ok(l.seek("bob", ratedBlitz))
		l.Advance(4 * time.Second)
		l.equal("games within 300 points", l.games(), 1)
		l.Advance(time.Second)
		l.equal("games within 350", l.games(), 2)
	})
	inLobby(t, "two tabs have one seek and one game", func(l *lobby) {
		l.signUp("ann", "bob", "cat")
		for _, seek := range []*pb.Seek{casualBlitz, casualBlitz, casualRapid} {
			l.ok(l.seek("ann", seek))
		}
		l.ok(l.seek("cat", casualBlitz))
		l.equal("games", l.games(), 0)

		// Bob's seek is ahead of her change of mind.
		l.HoldMail = true
		l.ok(l.seek("bob", casualRapid))
		l.ok(l.seek("ann", casualBlitz))
		l.HoldMail = false
		l.Settle()
		l.ok(l.seek("ann", casualBlitz))
		l.equal("games", l.games(), 1)
		l.equal("Ann", l.seeker("ann"), &pb.Seeker{Table: l.seeker("bob").Table})
	})
	inLobby(t, "a seek ends when it is withdrawn or its player goes", func(l *lobby) {
		l.signUp("ann", "bob")
		l.ok(l.seek("ann", casualBlitz))
		l.Must("ann", actorOf("seeker", "ann"), &pb.CancelSeek{})
		l.ok(l.seek("bob", casualBlitz))
		l.SetPresence("bob", actorOf("seeker", "bob"), actor.CutOff)
		l.Outage(time.Hour)
		l.depart("bob")
		l.Advance(5*time.Second - time.Millisecond)
		l.equal("Bob still seeks", l.seeker("bob").Seek != nil, true)
		l.Advance(time.Millisecond)
		l.ok(l.seek("guest", casualBlitz))
		l.equal("games", l.games(), 0)
		l.Advance(25 * time.Hour)
		l.equal("seekers", l.Actors("seeker"), "[seeker/ann]")
		_, err := l.Watch("bob", actorOf("seeker", "ann"))
		l.refused(pb.Code_CODE_FORBIDDEN, err)
	})
	inLobby(t, "blocks hold, even those made while waiting", func(l *lobby) {
		l.signUp("ann", "bob", "cat")
		l.ok(l.seek("ann", ratedBlitz))
		l.change("ann", &pb.Block{Player: "bob"})
		l.ok(l.seek("bob", ratedBlitz))
		l.Advance(time.Minute)
		l.equal("games", l.games(), 0)
		l.pair("ann", "cat", ratedBlitz)

		l.ok(l.try("bob", "quick", "wild", &pb.QuickTable{Setup: &pb.Setup{Variant: "wild"}}))
		l.ok(l.try("ann", "quick", "wild", &pb.QuickTable{Setup: &pb.Setup{Variant: "wild"}}))
		l.equal("tables, with one quick table each", l.games(), 3)
	})
	inLobby(t, "a change of blocks that crosses a deletion strands nobody", func(l *lobby) {
		l.signUp("ann", "bob")
		l.change("ann", &pb.Block{Player: "cat"})
		l.ok(l.seek("ann", ratedBlitz))
		// The standing that a deleted account has, ahead of the letter that tells of it.
		l.Must("ann", actorOf("seeker", "ann"), &nodev1.Standing{Player: "ann", Closed: true})
		l.ok(l.seek("bob", ratedBlitz))
		l.Must("bob", actorOf("seeker", "bob"), &pb.CancelSeek{})
		l.equal("Bob", l.seeker("bob"), &pb.Seeker{})
	})
	inLobby(t, "a closed account's seek and challenges end with it", func(l *lobby) {
		l.signUp("ann", "bob")
		l.change("ann", challengeMe)
		l.ok(l.seek("ann", ratedBlitz))
		l.ok(l.challenge("bob", &pb.Challenge{Opponent: "ann"}))
		l.Must("", actorOf("player", "ann"), &adminv1.CloseAccountRequest{})
		l.ok(l.seek("bob", ratedBlitz))
		l.equal("games, and Bob's challenge", fmt.Sprint(l.games(), l.seeker("bob").Sent.End), "0 INVITATION_END_DECLINED")
	})
	inLobby(t, "three games left pause rated pairing", func(l *lobby) {
		l.signUp("ann", "bob")
		for _, moves := range []string{"", "e2e4 e7e5", "e2e4 e7e5"} {
			name := l.pair("ann", "bob", casualBlitz)
			l.SetPresence("bob", actorOf("table", name), actor.Present)
			if moves == "" && l.table(name).Seats[0].Player == "bob" {
				moves = "e2e4"
			}
			l.play(name, moves)
			l.Advance(time.Minute)
		}
		err := l.seek("ann", ratedBlitz)
		l.refused(pb.Code_CODE_PAIRING_PAUSED, err)
		l.equal("it says until when", strings.HasSuffix(err.Error(), "2030-01-07T12:13:00Z"), true)
		l.ok(l.seek("ann", casualBlitz))
		l.ok(l.seek("bob", ratedBlitz))
		l.Advance(10 * time.Minute)
		l.ok(l.seek("ann", ratedBlitz))
	})
}

func TestRatedGames(t *testing.T) {
	inLobby(t, "games that overlap both count", func(l *lobby) {
		l.signUp("ann", "bob", "cat")
		daily := &pb.Seek{Setup: &pb.Setup{Time: &pb.TimeControl{Days: 3}}, Rated: true}
		first := l.pair("ann", "bob", daily)
		l.Advance(time.Minute)
		second := l.pair("ann", "cat", daily)
		l.lose(second, "cat")
		l.lose(first, "bob")
		history := l.Must("ann", actorOf("rating", "ann"), &pb.GetRatingHistory{Speed: pb.Speed_SPEED_CORRESPONDENCE}).(*pb.RatingHistory).Changes
		l.equal("the games", []string{history[0].Table, history[1].Table}, []string{first, second})
		l.equal("the second win is worth less", 0 < history[0].Change && history[0].Change < history[1].Change, true)
		l.equal("the sum", history[0].Change+history[1].Change+history[2].Change, l.ratings("ann").Speeds[4].Value)
	})
	inLobby(t, "a rematch is rated, even if it ends before the ratings come", func(l *lobby) {
		l.signUp("ann", "bob")
		first := l.pair("ann", "bob", ratedBlitz)
		l.play(first, foolsMate)
		l.at(first, "ann", &pb.MakeOffer{Kind: pb.OfferKind_OFFER_KIND_REMATCH})
		l.AfterCommit = func() { l.HoldMail = l.games() == 2 }
		l.at(first, "bob", &pb.MakeOffer{Kind: pb.OfferKind_OFFER_KIND_REMATCH})
		second := l.Actors("table")[1].Name
		l.lose(second, "ann")
		l.equal("a rating has come", l.table(second).Seats[0].Rating != nil, false)
		l.AfterCommit, l.HoldMail = nil, false
		l.Settle()
		white := l.table(second).Seats[0]
		l.equal("White", fmt.Sprint(white.Rating.Value, l.blitz(white.Player).Games), "1662 2")
		l.equal("the change shown", white.Rating.Value+white.Rating.GetChange(), l.blitz(white.Player).Value)
	})
	inLobby(t, "casual and cancelled games and links change nothing", func(l *lobby) {
		l.signUp("ann", "bob")
		casual := l.pair("ann", "bob", casualBlitz)
		l.play(casual, foolsMate)
		l.at(l.pair("ann", "bob", ratedBlitz), "ann", &pb.CancelGame{})
		l.at("link", "ann", &pb.CreateTable{})
		l.at("link", "bob", &pb.JoinTable{})
		l.play("link", foolsMate)
		l.equal("rated games", l.ratings("ann").RatedGames, 0)
		l.equal("Ann's games, running and finished", fmt.Sprint(len(l.me("ann").Running), l.me("ann").Games), "0 2")
		l.Advance(60 * 24 * time.Hour)
		l.equal("the tables kept", l.Actors("table"), []string{"table/" + casual, "table/link"})
	})
}

func TestCrashInPairingAndRating(t *testing.T) {
	crashingLobby(t, func(l *lobby) {
		name := l.pair("ann", "bob", ratedBlitz)
		l.equal("games", l.games(), 1)
		l.play(name, foolsMate)
		for seat, want := range []string{"1500 -162 1338 3 1", "1500 162 1662 20 1"} {
			s := l.table(name).Seats[seat]
			me := l.me(s.Player)
			l.equal("rating, change, new rating, XP and games", fmt.Sprint(s.Rating.Value, s.Rating.GetChange(), l.blitz(s.Player).Value, me.Xp, me.RatedGames), want)
		}
	})
}

func TestCrashInAChallenge(t *testing.T) {
	crashingLobby(t, func(l *lobby) {
		l.change("bob", challengeMe)
		l.ok(l.seek("ann", casualRapid))
		l.ok(l.challenge("ann", &pb.Challenge{Opponent: "bob", Rated: true}))
		l.ok(l.try("bob", "seeker", "bob", &pb.AnswerChallenge{Id: l.seeker("bob").Received[0].Id, Accept: true}))
		ann := l.seeker("ann")
		l.equal("games, rated, and Ann's seek", fmt.Sprint(l.games(), l.table(ann.Table).Rated, ann.Seek != nil), "1 true false")
		l.equal("Bob", l.seeker("bob"), &pb.Seeker{Table: ann.Table, Ended: []*pb.Invitation{ann.Sent}})
	})
}

func TestChallenges(t *testing.T) {
	toBob := &pb.Challenge{Opponent: "bob"}
	inLobby(t, "who may be challenged", func(l *lobby) {
		l.signUp("ann", "bob", "cat")
		l.refused(pb.Code_CODE_FORBIDDEN, l.challenge("ann", toBob))
		l.change("bob", challengeMe)
		l.refused(pb.Code_CODE_INVALID, l.challenge("bob", toBob))
		l.refused(pb.Code_CODE_ACCOUNT_NEEDED, l.challenge("guest", &pb.Challenge{Opponent: "bob", Rated: true}))
		l.change("bob", &pb.Block{Player: "cat"})
		l.change("cat", challengeMe)
		l.refused(pb.Code_CODE_FORBIDDEN, l.challenge("cat", toBob))
		l.refused(pb.Code_CODE_FORBIDDEN, l.challenge("bob", &pb.Challenge{Opponent: "cat"}))
		l.ok(l.challenge("ann", toBob))
		l.refused(pb.Code_CODE_LIMIT_REACHED, l.challenge("ann", &pb.Challenge{Opponent: "cat"}))
		for i := range 10 {
			l.ok(l.challenge(fmt.Sprint("guest", i), toBob))
		}
		l.equal("Bob's challenges", len(l.seeker("bob").Received), 8)
	})
	for _, c := range []struct {
		name, end string
		act       func(l *lobby, id string)
	}{
		{"declined", "DECLINED", func(l *lobby, id string) { l.ok(l.try("bob", "seeker", "bob", &pb.AnswerChallenge{Id: id})) }},
		{"blocked", "DECLINED", func(l *lobby, _ string) { l.change("bob", &pb.Block{Player: "ann"}) }},
		{"withdrawn", "WITHDRAWN", func(l *lobby, _ string) { l.ok(l.try("ann", "seeker", "ann", &pb.CancelChallenge{})) }},
		{"left", "WITHDRAWN", func(l *lobby, _ string) { l.depart("ann"); l.Advance(5 * time.Second) }},
		{"ignored", "EXPIRED", func(l *lobby, _ string) { l.Advance(time.Minute) }},
	} {
		inLobby(t, c.name, func(l *lobby) {
			l.signUp("ann", "bob")
			l.change("bob", challengeMe)
			l.ok(l.challenge("ann", toBob))
			id := l.seeker("bob").Received[0].Id
			c.act(l, id)
			l.equal("the end", l.seeker("ann").Sent.End, "INVITATION_END_"+c.end)
			l.refused(pb.Code_CODE_STALE, l.try("bob", "seeker", "bob", &pb.AnswerChallenge{Id: id, Accept: true}))
		})
	}
}

func TestPlayersOnline(t *testing.T) {
	inLobby(t, "those who are there and chose to be seen", func(l *lobby) {
		listed := func() (players []string) {
			for request := (&pb.ListOnline{Limit: 1}); ; {
				page := l.Must("dan", actorOf("roster", address.Sole), request).(*pb.OnlineList)
				for _, line := range page.Players {
					players = append(players, line.Player)
				}
				if request.After = page.Next; page.Next == "" {
					return players
				}
			}
		}
		show := func(who string, shown bool) {
			l.change(who, &pb.ChangeSettings{Settings: &pb.Settings{ShowOnline: &shown}})
		}
		l.signUp("ann", "bob", "cat", "dan", "eve")
		for _, who := range []string{"ann", "bob", "cat", "dan"} {
			show(who, true)
		}
		l.equal("online", listed(), "[ann bob cat]")
		l.depart("ann")
		show("bob", false)
		l.Must("cat", actorOf("player", "cat"), &pb.DeleteAccount{})
		l.equal("online", listed(), "[]")
		l.change("guest", challengeMe)
		l.Advance(72 * time.Hour)
		l.arrive("ann")
		l.equal("seekers are not kept for those who left unlisted", len(l.Actors("seeker")), 4)
		l.equal("online, days later", listed(), "[ann]")
	})
	inLobby(t, "a guest whose settings have expired is not listed", func(l *lobby) {
		l.change("guest", &pb.ChangeSettings{Settings: &pb.Settings{ShowOnline: new(true)}})
		l.Advance(181 * 24 * time.Hour)
		l.equal("players kept", l.Actors("player"), "[]")
		l.arrive("guest")
		l.equal("online", l.Must("ann", actorOf("roster", address.Sole), &pb.ListOnline{}), &pb.OnlineList{})
	})
}

func TestStandingAtTables(t *testing.T) {
	inLobby(t, "a table for four needs Max", func(l *lobby) {
		four, me, easy := &pb.Setup{Variant: "four"}, &pb.Sitter{Me: true}, &pb.Sitter{Computer: &pb.Computer{Level: pb.Level_LEVEL_EASY}}
		l.HoldJobs = true
		l.refused(pb.Code_CODE_MEMBERSHIP_NEEDED, l.try("ann", "table", "a", &pb.CreateTable{Setup: four}))
		l.at("solo", "ann", &pb.CreateTable{Setup: four, Seats: []*pb.Sitter{me, me, easy, easy}})
		member := l.vouch("bob", &pb.CreateTable{Setup: four})
		member.Standing.Tier = pb.Tier_TIER_MAX
		l.Must("bob", actorOf("table", "b"), member)
		l.at("b", "ann", &pb.JoinTable{})
	})
	inLobby(t, "blocks and the chat setting", func(l *lobby) {
		l.change("ann", &pb.Block{Player: "cat"})
		l.at("link", "ann", &pb.CreateTable{})
		l.refused(pb.Code_CODE_FORBIDDEN, l.try("cat", "table", "link", &pb.JoinTable{}))
		l.at("link", "bob", &pb.JoinTable{})
		ann, err := l.Watch("ann", actorOf("table", "link"))
		l.ok(err)
		heard := func() int {
			l.Advance(5 * time.Second)
			l.at("link", "bob", &pb.Say{Phrase: pb.Phrase_PHRASE_HELLO})
			return len(hosttest.All[*pb.Said](ann.Notices))
		}
		l.change("ann", &pb.ChangeSettings{Settings: &pb.Settings{QuickChat: new(false)}})
		l.equal("heard with chat off", heard(), 0)
		l.change("ann", &pb.ChangeSettings{Settings: &pb.Settings{QuickChat: new(true)}})
		l.equal("heard with it on", heard(), 1)
		l.change("ann", &pb.Block{Player: "bob"})
		l.equal("heard after a block", heard(), 1)
		l.lose("link", "ann")
		l.equal("XP for an early resignation", l.me("bob").Xp, 0)
		l.refused(pb.Code_CODE_FORBIDDEN, l.try("bob", "table", "link", &pb.MakeOffer{Kind: pb.OfferKind_OFFER_KIND_REMATCH}))
	})
	inLobby(t, "chat switched off between games stays off in the rematch", func(l *lobby) {
		rematch := &pb.MakeOffer{Kind: pb.OfferKind_OFFER_KIND_REMATCH}
		first := l.pair("ann", "bob", casualBlitz)
		l.play(first, foolsMate)
		for _, who := range []string{"ann", "bob"} {
			l.change(who, &pb.ChangeSettings{Settings: &pb.Settings{QuickChat: new(false)}})
		}
		l.at(first, "ann", rematch)
		l.at(first, "bob", &pb.AnswerOffer{Offer: 1, Accept: true})
		second := l.table(first).State.Rematch
		for listener, speaker := range map[string]string{"ann": "bob", "bob": "ann"} {
			watcher, err := l.Watch(listener, actorOf("table", second))
			l.ok(err)
			l.at(second, speaker, &pb.Say{Phrase: pb.Phrase_PHRASE_HELLO})
			l.equal(listener+" heard", len(hosttest.All[*pb.Said](watcher.Notices)), 0)
		}
	})
	inLobby(t, "a start with its counters wound on gives no XP", func(l *lobby) {
		l.HoldJobs = true
		seats := []*pb.Sitter{{Me: true}, {Computer: &pb.Computer{Level: pb.Level_LEVEL_STOCKFISH}}}
		l.at("late", "ann", &pb.CreateTable{Setup: &pb.Setup{Fen: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 41"}, Seats: seats})
		l.at("late", "ann", &pb.MakeOffer{Kind: pb.OfferKind_OFFER_KIND_DRAW})
		l.equal("games and XP", fmt.Sprint(l.me("ann").Games, l.me("ann").Xp), "1 0")

		l.at("drawn", "ann", &pb.CreateTable{Setup: &pb.Setup{Variant: "chess960"}})
		l.at("drawn", "bob", &pb.JoinTable{})
		l.play("drawn", "a2a3 a7a6")
		l.at("drawn", "ann", &pb.MakeOffer{Kind: pb.OfferKind_OFFER_KIND_DRAW})
		l.at("drawn", "bob", &pb.MakeOffer{Kind: pb.OfferKind_OFFER_KIND_DRAW})
		l.equal("XP from a start drawn by lot", l.me("ann").Xp, 8)
	})
	inLobby(t, "a draw agreed alone at the start gives no XP", func(l *lobby) {
		seats := []*pb.Sitter{{Me: true}, {Computer: &pb.Computer{Level: pb.Level_LEVEL_SHARP}}}
		l.at("duel", "ann", &pb.CreateTable{Setup: &pb.Setup{Variant: "duel-chaos"}, Seats: seats})
		l.at("duel", "ann", &pb.MakeOffer{Kind: pb.OfferKind_OFFER_KIND_DRAW})
		l.equal("games and XP", fmt.Sprint(l.me("ann").Games, l.me("ann").Xp), "1 0")
	})
	inLobby(t, "a composed position gives no XP", func(l *lobby) {
		beast := &pb.Sitter{Computer: &pb.Computer{Level: pb.Level_LEVEL_STOCKFISH}}
		l.at("mine", "ann", &pb.CreateTable{Setup: &pb.Setup{Fen: "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"}, Seats: []*pb.Sitter{{Me: true}, beast}})
		l.play("mine", "a1a8")
		l.equal("games and XP", fmt.Sprint(l.me("ann").Games, l.me("ann").Xp), "1 0")
	})
}
