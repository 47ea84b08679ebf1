package routes

import (
	"slices"
	"testing"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/gateway/internal/auth"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/policy"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

func holderOf(bot bool, scopes ...string) *auth.Session {
	who := &auth.Session{Player: "ann", Grant: &auth.Grant{Scopes: scopes}}
	who.Grant.Bot.Store(bot)
	return who
}

func TestScopes(t *testing.T) {
	every := []string{
		policy.BoardPlay, policy.BotPlay, policy.ChallengeRead, policy.ChallengeWrite, policy.PreferenceWrite, policy.PuzzleWrite, policy.TournamentWrite,
	}
	for name, c := range map[string]struct {
		who              *auth.Session
		allowed, refused []proto.Message
	}{
		"no scope": {holderOf(false),
			[]proto.Message{&pb.GetMe{}, &pb.Watch{Stream: "table/t"}, &pb.FindPlayer{}, &pb.ListGames{}, &pb.ExportGame{}},
			[]proto.Message{&pb.Move{}, &pb.Vote{}, &pb.Challenge{}, &pb.BecomeBot{}, &pb.ChangeSettings{}, &pb.Watch{Stream: "seeker/ann"}}},
		"challenge:write": {holderOf(false, policy.ChallengeWrite), []proto.Message{&pb.Challenge{}}, []proto.Message{&pb.Move{}, &pb.Seek{}}},
		"bot:play for a person": {holderOf(false, policy.BotPlay),
			[]proto.Message{&pb.BecomeBot{}}, []proto.Message{&pb.Move{}, &pb.Seek{}, &pb.AnswerChallenge{}}},
		"bot:play for a bot": {holderOf(true, policy.BotPlay), []proto.Message{&pb.Move{}, &pb.AnswerChallenge{}, &pb.JoinTable{}}, nil},
		"every scope": {holderOf(false, every...), []proto.Message{&pb.Move{}}, []proto.Message{
			&pb.CreateApiToken{}, &pb.ListApiTokens{}, &pb.RevokeApiToken{}, &pb.ReplaceRecoveryCode{}, &pb.Recover{}, &pb.RevokeSignIn{},
			&pb.DeleteAccount{}, &pb.ExportData{}, &pb.BuyBoard{}, &pb.Evaluate{},
		}},
	} {
		for _, request := range slices.Concat(c.allowed, c.refused) {
			if err := Permit(c.who, request); (err == nil) != slices.Contains(c.allowed, request) {
				t.Errorf("%s: %T{%v} got %v", name, request, request, err)
			}
		}
	}
}

func TestNeitherAMissingScopeNorABotReachesARoom(t *testing.T) {
	f := &fakeCluster{answer: func(actor.ID, proto.Message) (proto.Message, *pb.Error) { return &nodev1.Standing{Bot: true}, nil }}
	router, client := connect(t, f)
	_, asBot := router.Call(client, 1, &pb.PracticeTurbo{})
	client.Session = holderOf(false)
	_, unscoped := router.Call(client, 2, &pb.Vote{Room: "r"})
	if pb.CodeOf(asBot) != pb.Code_CODE_FORBIDDEN || pb.CodeOf(unscoped) != pb.Code_CODE_FORBIDDEN || !slices.Equal(f.calls, []string{"player GetStanding"}) {
		t.Errorf("got %v and %v, by the calls %q", asBot, unscoped, f.calls)
	}
}
