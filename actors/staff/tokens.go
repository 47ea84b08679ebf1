// Package staff keeps the admin API's named tokens, and the log of what is done
// through that API. Each is one actor that has only rows. Gateways turn to them
// only from cluster version 2.
package staff

import (
	"bytes"
	"cmp"
	"encoding/hex"
	"regexp"
	"slices"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/emptypb"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/internal/address"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	tokenLimit = 1000
	// A token is under its name, and that name under the hash of its secret.
	nameRows, hashRows = "n/", "h/"
)

var nameForm = regexp.MustCompile(`^[a-z0-9][a-z0-9._@-]{0,39}$`)

// TokensKind describes the keeper of tokens to the host.
func TokensKind() machine.Kind {
	return machine.Kind{Name: address.AdminTokensKind, Open: func(string, []byte) (machine.Machine, error) { return tokens{}, nil }}
}

// onlyRows is a machine with no other state, and so no events.
type onlyRows struct{}

func (onlyRows) Apply(proto.Message, machine.Moment) proto.Message { return nil }
func (onlyRows) Snapshot() proto.Message                           { return &emptypb.Empty{} }

type tokens struct{ onlyRows }

func (tokens) Decide(t *machine.Turn, command proto.Message) (proto.Message, error) {
	switch c := command.(type) {
	case *nodev1.KeepAdminToken:
		return keep(t, c)
	case *nodev1.FindAdminToken:
		name, kept := &wrapperspb.StringValue{}, &nodev1.KeepAdminToken{}
		if !t.Get(hashRow(c.Hash), name) || !t.Get(nameRows+name.Value, kept) {
			return nil, pb.Code_CODE_NOT_FOUND.Errorf("no standing token has that secret")
		}
		return kept.Token, nil
	case *adminv1.ListAdminTokensRequest:
		return &adminv1.ListAdminTokensResponse{Tokens: allTokens(t)}, nil
	case *adminv1.RevokeAdminTokenRequest:
		return revoke(t, c.Name)
	}
	return nil, machine.ErrUnknown
}

func hashRow(hash []byte) string { return hashRows + hex.EncodeToString(hash) }

func allTokens(t *machine.Turn) (all []*adminv1.AdminToken) {
	for _, kept := range machine.Scan[nodev1.KeepAdminToken](t, machine.Span{Prefix: nameRows}) {
		all = append(all, kept.Token)
	}
	return all
}

func keep(t *machine.Turn, c *nodev1.KeepAdminToken) (proto.Message, error) {
	token, earlier := c.Token, &nodev1.KeepAdminToken{}
	unknown := func(role adminv1.Role) bool { return role == 0 || adminv1.Role_name[int32(role)] == "" }
	switch {
	case !nameForm.MatchString(token.Name):
		return nil, pb.Code_CODE_INVALID.Errorf(`a token's name is 1 to 40 small letters, digits, ".", "_", "@" or "-", and begins with a letter or a digit`)
	case token.Name == address.RootToken:
		return nil, pb.Code_CODE_INVALID.Errorf("the name %s stands for a node's own token", token.Name)
	case len(token.Roles) == 0 || slices.ContainsFunc(token.Roles, unknown):
		return nil, pb.Code_CODE_INVALID.Errorf("a token needs one or more of the roles read, support, payments and operator")
	case !t.Get(nameRows+token.Name, earlier):
		if err := makeRoom(t); err != nil {
			return nil, err
		}
	case bytes.Equal(earlier.Hash, c.Hash):
		return earlier.Token, nil // a resend
	case earlier.Token.RevokedMs == 0:
		return nil, pb.Code_CODE_FORBIDDEN.Errorf("there is a token named %s; revoke it first, or choose another name", token.Name)
	}
	token.Roles, token.CreatedMs = slices.Compact(slices.Sorted(slices.Values(token.Roles))), t.Now.Wall.UnixMilli()
	t.Put(nameRows+token.Name, c)
	t.Put(hashRow(c.Hash), wrapperspb.String(token.Name))
	return token, nil
}

// makeRoom forgets the token that was revoked longest ago, if the list is full.
func makeRoom(t *machine.Turn) error {
	all := allTokens(t)
	if len(all) < tokenLimit {
		return nil
	}
	revoked := slices.DeleteFunc(all, func(token *adminv1.AdminToken) bool { return token.RevokedMs == 0 })
	if len(revoked) == 0 {
		return pb.Code_CODE_LIMIT_REACHED.Errorf("a cluster has at most %d admin tokens; revoke one first", tokenLimit)
	}
	t.Delete(nameRows + slices.MinFunc(revoked, func(a, b *adminv1.AdminToken) int { return cmp.Compare(a.RevokedMs, b.RevokedMs) }).Name)
	return nil
}

func revoke(t *machine.Turn, name string) (proto.Message, error) {
	kept := &nodev1.KeepAdminToken{}
	if !nameForm.MatchString(name) || !t.Get(nameRows+name, kept) {
		return nil, pb.Code_CODE_NOT_FOUND.Errorf("there is no token named %.40q", name)
	}
	if kept.Token.RevokedMs == 0 {
		kept.Token.RevokedMs = t.Now.Wall.UnixMilli()
		t.Put(nameRows+name, kept)
		t.Delete(hashRow(kept.Hash))
	}
	return &adminv1.RevokeAdminTokenResponse{Token: kept.Token}, nil
}
