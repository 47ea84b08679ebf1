package actors_test

import (
	"fmt"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/internal/address"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

const forbidden = pb.Code_CODE_FORBIDDEN

func (l *lobby) becomeBot(who string) error { return l.try(who, "player", who, &pb.BecomeBot{}) }

func (l *lobby) listed(bots bool) (players []string) {
	for _, line := range l.Must("spectator", address.RosterOf(bots), &pb.ListOnline{}).(*pb.OnlineList).Players {
		players = append(players, line.Player)
	}
	return players
}

func TestCrashInBecomingABot(t *testing.T) {
	crashingLobby(t, func(l *lobby) {
		l.ok(l.becomeBot("bob"))
		me := l.me("bob")
		l.equal("bot, wallet and challenges", fmt.Sprint(me.Profile.Bot, me.Wallet == nil, me.Settings.GetAcceptChallenges()), "true true true")
		l.equal("bots online", l.listed(true), "[bob]")
	})
}

func TestBots(t *testing.T) {
	inLobby(t, "who may become one", func(l *lobby) {
		l.signUp("ann", "bob", "cat")
		l.refused(pb.Code_CODE_ACCOUNT_NEEDED, l.becomeBot("guest"))
		name := l.pair("ann", "bob", casualRapid)
		l.refused(forbidden, l.becomeBot("ann"))
		l.lose(name, "ann")
		l.refused(forbidden, l.becomeBot("ann"))

		l.ok(l.seek("cat", ratedBlitz))
		l.refused(forbidden, l.becomeBot("cat"))
		l.Must("cat", address.Seeker("cat"), &pb.CancelSeek{Only: casualRapid})
		l.refused(forbidden, l.becomeBot("cat")) // The cancel was of another seek.
		l.Must("cat", address.Seeker("cat"), &pb.CancelSeek{})
		voter := l.vouch("cat", &pb.BecomeBot{})
		voter.Ratings.Turbo = &pb.TurboRecord{Events: 1}
		_, err := l.Ask("cat", address.Player("cat"), voter)
		l.refused(forbidden, err)
		l.ok(l.becomeBot("cat"))
		l.ok(l.becomeBot("cat"))
	})
	inLobby(t, "it moves to the list of bots", func(l *lobby) {
		l.signUp("bob")
		l.change("bob", &pb.ChangeSettings{Settings: &pb.Settings{ShowOnline: new(true)}})
		l.equal("people and bots", fmt.Sprint(l.listed(false), l.listed(true)), "[bob] []")
		l.ok(l.becomeBot("bob"))
		l.equal("people and bots", fmt.Sprint(l.listed(false), l.listed(true)), "[] [bob]")
		l.depart("bob")
		l.equal("bots", l.listed(true), "[]")
	})
	inLobby(t, "it has no tokens", func(l *lobby) {
		l.signUp("bob")
		l.ok(l.becomeBot("bob"))
		for _, request := range []proto.Message{&pb.ClaimTokens{}, &pb.BuyBoard{Board: "club"}, &pb.SetSpendingControls{}} {
			_, err := l.Ask("bob", address.Player("bob"), request)
			l.refused(forbidden, err)
		}
		for _, request := range []proto.Message{
			&adminv1.CreditPurchaseRequest{Tokens: 5, Reference: "r"}, &adminv1.CorrectTokensRequest{Earned: 5, Reference: "r", Reason: "why"},
		} {
			_, err := l.Ask("", address.Player("bob"), request)
			l.refused(forbidden, err)
		}
		last := l.Must("bob", address.Player("bob"), &pb.GetTokenHistory{}).(*pb.TokenHistory).Changes[0]
		l.equal("the last change", fmt.Sprint(last.Reason, last.Earned, last.EarnedAfter), "TOKEN_REASON_BECAME_BOT -500 0")
	})
	inLobby(t, "it plays only by challenge or link, and never rated", func(l *lobby) {
		l.signUp("ann", "bob")
		overtaken := l.vouch("bob", ratedBlitz)
		l.ok(l.becomeBot("bob"))
		_, err := l.Ask("bob", address.Seeker("bob"), overtaken)
		l.refused(forbidden, err)
		l.refused(forbidden, l.seek("bob", casualRapid))
		l.refused(forbidden, l.try("bob", "quick", "standard", &pb.QuickTable{}))
		_, err = l.enter("bob", &pb.PlayComputer{Room: pb.ComputerRoom_COMPUTER_ROOM_SCHOOL})
		l.refused(forbidden, err)
		solo := &pb.CreateTable{Seats: []*pb.Sitter{{Me: true}, {Computer: &pb.Computer{Level: pb.Level_LEVEL_EASY}}}}
		l.refused(forbidden, l.try("bob", "table", "solo", solo))
		l.change("ann", challengeMe)
		l.refused(forbidden, l.challenge("ann", &pb.Challenge{Opponent: "bob", Rated: true}))
		l.refused(forbidden, l.challenge("bob", &pb.Challenge{Opponent: "ann", Rated: true}))

		l.at("link", "bob", &pb.CreateTable{})
		l.at("link", "ann", &pb.JoinTable{})
		l.equal("the game by link", l.table("link").State.Phase, pb.Phase_PHASE_PLAYING)

		l.ok(l.challenge("ann", &pb.Challenge{Opponent: "bob"}))
		invitation := l.seeker("bob").Received[0]
		l.ok(l.try("bob", "seeker", "bob", &pb.AnswerChallenge{Id: invitation.Id, Accept: true}))
		l.equal("the seat that was drawn", l.table(invitation.Id).Seats[*invitation.Seat].Player, "ann")
	})
}

func TestAChallengerChoosesAColour(t *testing.T) {
	inLobby(t, "in a casual game", func(l *lobby) {
		l.signUp("ann", "bob")
		l.change("bob", challengeMe)
		l.refused(pb.Code_CODE_INVALID, l.challenge("ann", &pb.Challenge{Opponent: "bob", Seat: new(uint32(2))}))
		l.refused(pb.Code_CODE_INVALID, l.challenge("ann", &pb.Challenge{Opponent: "bob", Seat: new(uint32(0)), Rated: true}))
		for _, seat := range []uint32{0, 1, 1, 0, 1, 0} {
			l.ok(l.challenge("ann", &pb.Challenge{Opponent: "bob", Seat: &seat}))
			id := l.seeker("bob").Received[0].Id
			l.ok(l.try("bob", "seeker", "bob", &pb.AnswerChallenge{Id: id, Accept: true}))
			l.equal("the chosen seat", l.table(id).Seats[seat].Player, "ann")
		}
	})
}

func addToken(id string, scopes ...string) *nodev1.AddApiToken {
	return &nodev1.AddApiToken{Id: address.APITokenPrefix + id, Hash: []byte(id), Request: &pb.CreateApiToken{Name: "for " + id, Scopes: scopes}}
}

func TestAPITokens(t *testing.T) {
	ann := address.Player("ann")
	check := func(l *lobby, id, hash string) (*nodev1.ApiGrant, error) {
		result, err := l.AskAs(&nodev1.Caller{Player: "ann", SignIn: address.APITokenPrefix + id}, ann, &nodev1.CheckApiToken{Hash: []byte(hash)})
		grant, _ := result.(*nodev1.ApiGrant)
		return grant, err
	}
	inLobby(t, "do not come back when a closed account is reopened", func(l *lobby) {
		l.signUp("ann")
		l.Must("ann", ann, addToken("one", "board:play"))
		l.Must("", ann, &adminv1.ClosePlayerRequest{Reason: "stolen"})
		l.Must("", ann, &adminv1.ReopenPlayerRequest{Reason: "returned"})
		_, err := check(l, "one", "one")
		l.refused(pb.Code_CODE_UNAUTHENTICATED, err)
	})
	inLobby(t, "are checked by their hashes, until they are revoked", func(l *lobby) {
		l.signUp("ann")
		l.Must("ann", ann, addToken("one", "bot:play", "challenge:read", "bot:play"))
		grant, err := check(l, "one", "one")
		l.ok(err)
		l.equal("scopes", grant.Scopes, "[bot:play challenge:read]")
		_, err = check(l, "one", "two")
		l.refused(pb.Code_CODE_UNAUTHENTICATED, err)
		l.equal("tokens in the export", len(l.Must("ann", ann, &pb.ExportData{}).(*pb.DataExport).ApiTokens), 1)
		l.Must("ann", ann, &pb.RevokeApiToken{Id: address.APITokenPrefix + "one"})
		_, err = check(l, "one", "one")
		l.refused(pb.Code_CODE_UNAUTHENTICATED, err)
	})
	inLobby(t, "have limits", func(l *lobby) {
		l.signUp("ann")
		_, err := l.Ask("ann", ann, addToken("x", "bot:plya"))
		l.refused(pb.Code_CODE_INVALID, err)
		_, err = l.Ask("ann", ann, addToken("line\nbreak"))
		l.refused(pb.Code_CODE_INVALID, err)
		for i := range 20 {
			l.Must("ann", ann, addToken(fmt.Sprint(i)))
		}
		_, err = l.Ask("ann", ann, addToken("more"))
		l.refused(pb.Code_CODE_LIMIT_REACHED, err)
	})
	inLobby(t, "keep their account in use", func(l *lobby) {
		l.signUp("ann")
		l.depart("ann")
		l.Must("ann", ann, addToken("one"))
		for range 3 {
			l.Advance(365 * 24 * time.Hour)
			_, err := check(l, "one", "one")
			l.ok(err)
		}
	})
}

func TestBotsAndAPITokensWaitForClusterVersion2(t *testing.T) {
	l := newLobby(t)
	l.Version = 1
	l.signUp("ann", "bob")
	l.change("bob", challengeMe)
	l.refused(pb.Code_CODE_NOT_OFFERED, l.becomeBot("ann"))
	_, err := l.Ask("ann", address.Player("ann"), addToken("one"))
	l.refused(pb.Code_CODE_NOT_OFFERED, err)
	l.refused(pb.Code_CODE_NOT_OFFERED, l.challenge("ann", &pb.Challenge{Opponent: "bob", Seat: new(uint32(0))}))
}
