package admin

import (
	"context"
	"io"
	"maps"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/gateway/internal/rpc"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/address"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
)

// secretBytes is too many to guess, even from the stored hash.
const secretBytes = 25

// staff has the calls about named tokens and the log.
type staff struct {
	actors  rpc.Client
	log     *Log
	entropy io.Reader
}

// commandStaff is command for a kind of actor that the first release lacks.
func commandStaff[T proto.Message](ctx context.Context, s staff, to actor.ID, r proto.Message) (none T, _ error) {
	if err := s.log.available(); err != nil {
		return none, err
	}
	return command[T](ctx, s.actors, to, r)
}

func (staff) GetIdentity(ctx context.Context, _ *adminv1.GetIdentityRequest) (*adminv1.GetIdentityResponse, error) {
	who := identityOf(ctx)
	procedures := slices.DeleteFunc(slices.Sorted(maps.Keys(calls)), func(procedure string) bool { return !who.may(procedure) })
	return &adminv1.GetIdentityResponse{Name: who.name, Roles: who.roles, Root: who.root, Procedures: procedures}, nil
}

func (s staff) CreateAdminToken(ctx context.Context, r *adminv1.CreateAdminTokenRequest) (*adminv1.CreateAdminTokenResponse, error) {
	bits := make([]byte, secretBytes)
	if _, err := io.ReadFull(s.entropy, bits); err != nil {
		return nil, err
	}
	secret := secretPrefix + address.Base32.EncodeToString(bits)
	keep := &nodev1.KeepAdminToken{Token: &adminv1.AdminToken{Name: r.Name, Roles: r.Roles}, Hash: hashOf(secret)}
	token, err := commandStaff[*adminv1.AdminToken](ctx, s, address.AdminTokens(), keep)
	return &adminv1.CreateAdminTokenResponse{Token: token, Secret: secret}, err
}

func (s staff) ListAdminTokens(ctx context.Context, r *adminv1.ListAdminTokensRequest) (*adminv1.ListAdminTokensResponse, error) {
	return commandStaff[*adminv1.ListAdminTokensResponse](ctx, s, address.AdminTokens(), r)
}

func (s staff) RevokeAdminToken(ctx context.Context, r *adminv1.RevokeAdminTokenRequest) (*adminv1.RevokeAdminTokenResponse, error) {
	return commandStaff[*adminv1.RevokeAdminTokenResponse](ctx, s, address.AdminTokens(), r)
}

func (s staff) ListAdminLog(ctx context.Context, r *adminv1.ListAdminLogRequest) (*adminv1.ListAdminLogResponse, error) {
	if strings.HasPrefix(r.Subject, "@") || address.IsName(r.Subject) {
		player, err := resolvePlayer(ctx, s.actors, r.Subject)
		if err != nil {
			return nil, err
		}
		r.Subject = address.Player(player).String()
	}
	page, err := commandStaff[*adminv1.ListAdminLogResponse](ctx, s, address.AdminLog(), r)
	if err != nil {
		return nil, err
	}
	var players []string
	for _, action := range page.Actions {
		if player, ok := strings.CutPrefix(action.Subject, address.PlayerKind+"/"); ok {
			players = append(players, player)
		}
	}
	page.Nicknames = map[string]string{}
	for player, profile := range profilesOf(ctx, s.actors, players) {
		if profile.Nickname != "" {
			page.Nicknames[address.Player(player).String()] = profile.Nickname
		}
	}
	return page, nil
}
