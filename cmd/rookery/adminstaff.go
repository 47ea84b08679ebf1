package main

import (
	"context"
	"fmt"
	"strings"

	"google.golang.org/protobuf/proto"

	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

func addStaffCommands(node *operator, add adder) {
	add("whoami", "Print the name and the roles of the token in use", func(ctx context.Context, _ []string) (proto.Message, error) {
		return node.staff().GetIdentity(ctx, &adminv1.GetIdentityRequest{})
	})
	add("create-token NAME ROLES", "Make a named admin token, with roles from read,support,payments,operator", func(ctx context.Context, args []string) (proto.Message, error) {
		request := &adminv1.CreateAdminTokenRequest{Name: args[0]}
		for name := range strings.SplitSeq(args[1], ",") {
			role := adminv1.Role_value["ROLE_"+strings.ToUpper(strings.TrimSpace(name))]
			if role == 0 {
				return nil, fmt.Errorf("%w: the roles are read, support, payments and operator, not %q", errArgument, name)
			}
			request.Roles = append(request.Roles, adminv1.Role(role))
		}
		return node.staff().CreateAdminToken(ctx, request)
	})
	add("tokens", "List the named admin tokens", func(ctx context.Context, _ []string) (proto.Message, error) {
		return node.staff().ListAdminTokens(ctx, &adminv1.ListAdminTokensRequest{})
	})
	add("revoke-token NAME", "End a named admin token, at once", func(ctx context.Context, args []string) (proto.Message, error) {
		return node.staff().RevokeAdminToken(ctx, &adminv1.RevokeAdminTokenRequest{Name: args[0]})
	})
	var page adminv1.ListAdminLogRequest
	f := add("log", "Print the log of admin actions, the newest first", func(ctx context.Context, _ []string) (proto.Message, error) {
		return node.staff().ListAdminLog(ctx, &page)
	}).Flags()
	f.StringVar(&page.Who, "who", "", "only the actions of the token with this `name`")
	f.StringVar(&page.Subject, "subject", "", "only those done to a player, or to such as node/ID or token/NAME")
	f.Uint64Var(&page.Before, "before", 0, "the `next` of the page before")
	f.Uint32Var(&page.Limit, "limit", 50, "most actions to print, up to 500")
}
