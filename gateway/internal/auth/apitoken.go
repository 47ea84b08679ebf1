package auth

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/gateway/internal/rpc"
	"example.com/rookery/internal/address"
	"example.com/rookery/internal/policy"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// An API token is this prefix, a player's id, which says where to check it, and
// 160 secret bits. The account stores its hash, so it outlives the signing keys.
const apiTokenPrefix = "rk_"

var (
	apiTokenForm = regexp.MustCompile(`^` + apiTokenPrefix + `([a-z2-7]{16})[a-z2-7]{32}$`)

	errAPITokenForm = pb.Code_CODE_UNAUTHENTICATED.Errorf("no such API token: one is %s and then 48 letters and digits", apiTokenPrefix)
)

// Grant is what an API token may do. It allows nothing until CheckSignIn has filled it in.
type Grant struct {
	Scopes []string
	// Profile is the account's, as of the check.
	Profile *pb.Profile
	// Bot is set at the check, or when this session makes the account a bot.
	Bot atomic.Bool

	hash []byte
}

// Require refuses a token that has none of the scopes. Since only a bot may play
// by an engine, bot:play does not count for any other account.
func (g *Grant) Require(anyOf ...string) error {
	has := func(scope string) bool { return slices.Contains(g.Scopes, scope) }
	counts := func(scope string) bool { return has(scope) && (scope != policy.BotPlay || g.Bot.Load()) }
	if !slices.ContainsFunc(anyOf, counts) && slices.ContainsFunc(anyOf, has) {
		return pb.Code_CODE_FORBIDDEN.Errorf("the scope %s is for bots, and this account has not become one", policy.BotPlay)
	}
	return g.RequireHeld(anyOf...)
}

// RequireHeld is Require that counts bot:play for any account.
func (g *Grant) RequireHeld(anyOf ...string) error {
	if !slices.ContainsFunc(anyOf, func(scope string) bool { return slices.Contains(g.Scopes, scope) }) {
		return pb.Code_CODE_FORBIDDEN.Errorf("missing scope: this needs an API token with %s", strings.Join(anyOf, " or "))
	}
	return nil
}

func hashAPIToken(token string) (id string, hash []byte) {
	sum := sha256.Sum256([]byte(token))
	return address.APITokenPrefix + address.Base32.EncodeToString(sum[:])[:address.NameLength], sum[:]
}

// readAPIToken fills in whom a token claims to be.
func (who *Session) readAPIToken(token string) error {
	parts := apiTokenForm.FindStringSubmatch(strings.TrimSpace(token))
	if parts == nil {
		return errAPITokenForm
	}
	who.Player, who.Grant = parts[1], &Grant{}
	who.SignIn, who.Grant.hash = hashAPIToken(parts[0])
	return nil
}

// IdentifyProgram is Identify for a transport that takes only API tokens, and has no sessions.
func IdentifyProgram(token string) (*Session, error) {
	who := &Session{}
	return who, who.readAPIToken(token)
}

func (a *Authenticator) checkAPIToken(ctx context.Context, caller *nodev1.Caller, grant *Grant) error {
	granted, err := rpc.As[*nodev1.ApiGrant](a.Actors.Command(ctx, address.Player(caller.Player), caller, &nodev1.CheckApiToken{Hash: grant.hash}))
	grant.Scopes, grant.Profile = granted.GetScopes(), granted.GetProfile()
	grant.Bot.Store(grant.Profile.GetBot())
	return err
}

// IssueAPIToken makes the API token of a request, and has store keep its hash.
// As with a recovery code, a resend gets the same one, on any node.
func (a *Authenticator) IssueAPIToken(ctx context.Context, c *nodev1.Caller, store func(id string, hash []byte) (proto.Message, error)) (*pb.ApiToken, error) {
	derive := func(key []byte) string {
		return apiTokenPrefix + c.Player + signature(key, fmt.Sprintf("api token %s %s %s %d", c.Player, c.SignIn, c.Session, c.Request))
	}
	keys := a.Keys.Known()
	kept, err := rpc.As[*pb.ApiToken](store(hashAPIToken(derive(keys[0]))))
	if err != nil {
		return nil, err
	}
	if kept == nil {
		return nil, pb.Code_CODE_INVALID.Errorf("this session has used the id %d already", c.Request)
	}
	made := func(key []byte) bool {
		id, _ := hashAPIToken(derive(key))
		return id == kept.Id
	}
	if !slices.ContainsFunc(keys, made) {
		// The first try may have been at a node that had a newer key.
		if keys, err = a.latestKeys(ctx); err != nil {
			return nil, err
		}
	}
	at := slices.IndexFunc(keys, made)
	if at < 0 {
		return nil, errors.New("no signing key gives the API token that was kept")
	}
	kept.Token = derive(keys[at])
	return kept, nil
}
