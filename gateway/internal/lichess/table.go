package lichess

import (
	"slices"

	"example.com/rookery/gateway/internal/auth"
	"example.com/rookery/internal/policy"
	pb "example.com/rookery/protos/rookery/v1"
)

// endpoint is one line of the table.
type endpoint struct {
	pattern string
	// allows has Lichess's demands of a token, which is nil if there is none. The
	// route table checks each request's scopes as well.
	allows func(*auth.Grant) error
	serve  func(*request) error
}

var table = slices.Concat([]endpoint{
	{"GET /api/account", anyToken, account},
	{"GET /api/account/playing", anyToken, nowPlaying},
	{"POST /api/token/test", anyone, testTokens},
	{"GET /api/stream/event", holding(policy.ChallengeRead, policy.BoardPlay, policy.BotPlay), streamEvents},

	{"POST /api/bot/account/upgrade", anyToken, upgrade},
	{"GET /api/bot/online", anyone, botsOnline},
	{"POST /api/bot/game/{id}/chat", scoped(policy.BotPlay), dropChat},
	{"POST /api/board/game/{id}/chat", anyone, notOffered("typed chat is not offered here")},
	{"POST /api/board/game/{id}/berserk", anyone, notOffered("berserk is not offered here")},
	{"POST /api/board/seek", scoped(policy.BoardPlay, policy.BotPlay), seek},

	{"GET /api/challenge", holding(policy.ChallengeRead, policy.BoardPlay, policy.BotPlay), listChallenges},
	{"POST /api/challenge/{name}", anyToken, createChallenge},
	{"POST /api/challenge/{id}/accept", anyToken, acceptChallenge},
	{"POST /api/challenge/{id}/decline", anyToken, declineChallenge},
	{"POST /api/challenge/{id}/cancel", anyToken, cancelChallenge},
	{"POST /api/challenge/ai", anyone, notOffered("games against the computer are not offered by this API; start one in the browser")},
	{"POST /api/challenge/open", anyone, notOffered("open challenges are not offered by this API; make a link in the browser")},

	{"GET /api/user/{name}", anyone, user},
	{"GET /api/users/status", anyone, usersStatus},
	{"GET /game/export/{id}", anyone, exportGame},
	{"GET /api/games/user/{name}", anyone, exportGames},
}, play("/api/bot", policy.BotPlay), play("/api/board", policy.BoardPlay))

// play has the endpoints that the Bot API and the Board API share.
func play(api, scope string) []endpoint {
	game := "POST " + api + "/game/{id}"
	const noClaims = "claims are not offered here; the server ends a game by itself when a player has left, or the rules draw it"
	return []endpoint{
		{"GET " + api + "/game/stream/{id}", scoped(scope), streamGame},
		{game + "/move/{move}", scoped(scope), move},
		{game + "/abort", scoped(scope), abort},
		{game + "/resign", scoped(scope), resign},
		{game + "/draw/{accept}", scoped(scope), draw},
		{game + "/takeback/{accept}", anyone, notOffered("takebacks are not offered here")},
		{game + "/claim-victory", anyone, notOffered(noClaims)},
		{game + "/claim-draw", anyone, notOffered(noClaims)},
	}
}

func anyone(*auth.Grant) error { return nil }

func anyToken(g *auth.Grant) error {
	if g == nil {
		return errNoToken
	}
	return nil
}

func scoped(anyOf ...string) func(*auth.Grant) error { return demand((*auth.Grant).Require, anyOf) }

// holding is scoped for what an account with bot:play may read before it is a bot.
func holding(anyOf ...string) func(*auth.Grant) error {
	return demand((*auth.Grant).RequireHeld, anyOf)
}

func demand(require func(*auth.Grant, ...string) error, anyOf []string) func(*auth.Grant) error {
	return func(g *auth.Grant) error {
		if g == nil {
			return errNoToken
		}
		return require(g, anyOf...)
	}
}

func notOffered(message string) func(*request) error {
	return func(*request) error { return pb.Code_CODE_NOT_OFFERED.Errorf("%s", message) }
}
