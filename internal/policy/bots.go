package policy

import (
	"slices"

	pb "example.com/rookery/protos/rookery/v1"
)

// The refusals of what a bot may not play.
var (
	ErrBot = pb.Code_CODE_FORBIDDEN.Errorf(
		"a bot plays only by challenge or link, and has no part in quick pairing, tournaments, Turbo Live or games against the computer")
	ErrRatedBot = pb.Code_CODE_FORBIDDEN.Errorf("a game with a bot is never rated; ask for a casual one")
)

// The scopes that let an API token do something here.
const (
	BoardPlay       = "board:play"
	BotPlay         = "bot:play"
	ChallengeRead   = "challenge:read"
	ChallengeWrite  = "challenge:write"
	PreferenceWrite = "preference:write"
	PuzzleRead      = "puzzle:read"
	PuzzleWrite     = "puzzle:write"
	TournamentWrite = "tournament:write"
)

var (
	usefulScopes = []string{BoardPlay, BotPlay, ChallengeRead, ChallengeWrite, PreferenceWrite, PuzzleRead, PuzzleWrite, TournamentWrite}
	// idleScopes are the rest of Lichess's. They allow nothing more, but a tool's instructions may ask for them.
	idleScopes = []string{
		"challenge:bulk", "email:read", "engine:read", "engine:write", "follow:read", "follow:write", "msg:write", "preference:read",
		"racer:write", "study:read", "study:write", "team:lead", "team:read", "team:write", "web:mod",
	}
)

// ReadScopes checks the scopes of a new API token, and returns them sorted, once each.
func ReadScopes(asked []string) ([]string, error) {
	for _, scope := range asked {
		if !slices.Contains(usefulScopes, scope) && !slices.Contains(idleScopes, scope) {
			return nil, pb.Code_CODE_INVALID.Errorf("there is no scope %.40q; those of use here are %v", scope, usefulScopes)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(asked))), nil
}
