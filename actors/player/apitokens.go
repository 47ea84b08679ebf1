package player

import (
	"crypto/subtle"
	"strings"
	"unicode/utf8"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/player/internal/stored"
	"example.com/rookery/internal/policy"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	apiTokenLimit      = 20
	apiTokenNameLength = 40
)

var errAPIToken = pb.Code_CODE_UNAUTHENTICATED.Errorf("no such API token: it is mistyped, or was revoked")

// apiToken finds an account's token by its id, or returns nil.
func apiToken(a *stored.Account, id string) *stored.KeptApiToken {
	for _, kept := range a.GetApiTokens() {
		if kept.Token.Id == id {
			return kept
		}
	}
	return nil
}

func apiTokens(a *stored.Account) (list []*pb.ApiToken) {
	for _, kept := range a.GetApiTokens() {
		list = append(list, kept.Token)
	}
	return list
}

func (p *player) addAPIToken(t *machine.Turn, c *nodev1.AddApiToken) (proto.Message, error) {
	name := strings.TrimSpace(c.Request.GetName())
	scopes, err := policy.ReadScopes(c.Request.GetScopes())
	switch kept := apiToken(p.Account, c.Id); {
	case err != nil:
		return nil, err
	case kept != nil:
		return kept.Token, nil
	case t.Version() < botVersion:
		return nil, errBotVersion
	case name == "" || utf8.RuneCountInString(name) > apiTokenNameLength || !printable(name):
		return nil, invalid.Errorf("an API token needs a name of 1 to %d printable characters", apiTokenNameLength)
	case len(p.Account.ApiTokens) >= apiTokenLimit:
		return nil, limitReached.Errorf("an account may have %d API tokens; revoke one first", apiTokenLimit)
	}
	token := &pb.ApiToken{Id: c.Id, Name: name, Scopes: scopes, CreatedMs: t.Now.Wall.UnixMilli()}
	t.Emit(&stored.KeptApiToken{Token: token, Hash: c.Hash})
	return token, nil
}

func (p *player) checkAPIToken(t *machine.Turn, hash []byte) (proto.Message, error) {
	kept := apiToken(p.Account, signInOf(t))
	if kept == nil || subtle.ConstantTimeCompare(kept.Hash, hash) != 1 {
		return nil, errAPIToken
	}
	if t.Now.Wall.UnixMilli()-kept.Token.UsedMs >= day.Milliseconds() {
		t.Emit(&stored.Used{SignIn: kept.Token.Id})
	}
	return &nodev1.ApiGrant{Scopes: kept.Token.Scopes, Profile: p.profile()}, nil
}

func (p *player) revokeAPIToken(t *machine.Turn, id string) error {
	if apiToken(p.Account, id) == nil {
		return notFound.Errorf("this account has no API token %.40q", id)
	}
	p.endSignIn(t, id)
	return nil
}
