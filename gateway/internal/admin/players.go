package admin

import (
	"context"
	"errors"
	"slices"
	"strings"

	"connectrpc.com/connect"
	"google.golang.org/protobuf/proto"

	"example.com/rookery/gateway/internal/rpc"
	"example.com/rookery/internal/address"
	"example.com/rookery/internal/nickname"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// players has the calls about accounts, and reports of them.
type players struct{ actors rpc.Client }

// resolvePlayer returns the id of the player whom an operator names, or with an error nothing.
func resolvePlayer(ctx context.Context, actors rpc.Client, player string) (string, error) {
	if address.IsName(player) {
		return player, nil
	}
	typed, named := strings.CutPrefix(player, "@")
	if !named {
		return "", connect.NewError(connect.CodeInvalidArgument, errors.New(`name a player by id, or by "@" and a nickname`))
	}
	name, err := nickname.Parse(typed)
	if err != nil {
		return "", connectError(err)
	}
	found, err := command[*pb.Profile](ctx, actors, address.Names(name.Key), &nodev1.FindName{Key: name.Key})
	return found.GetPlayer(), err
}

// commandPlayer is command for the player that a request names. It leaves their id in that field.
func commandPlayer[T proto.Message](ctx context.Context, actors rpc.Client, player *string, r proto.Message) (none T, err error) {
	if *player, err = resolvePlayer(ctx, actors, *player); err != nil {
		return none, err
	}
	return command[T](ctx, actors, address.Player(*player), r)
}

// profilesOf names players beside an answer. One who cannot be asked in time is left out, and shown by id.
func profilesOf(ctx context.Context, actors rpc.Client, players []string) map[string]*pb.Profile {
	ctx, cancel := context.WithTimeout(ctx, rpc.Timeout)
	defer cancel()
	players = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(players))), func(id string) bool { return !address.IsName(id) })
	found, _ := askEach(players, func(player string) (*pb.Profile, error) {
		return command[*pb.Profile](ctx, actors, address.Player(player), &nodev1.GetProfile{})
	})
	profiles := map[string]*pb.Profile{}
	for _, profile := range found {
		if profile != nil {
			profiles[profile.Player] = profile
		}
	}
	return profiles
}

func (p players) GetPlayer(ctx context.Context, r *adminv1.GetPlayerRequest) (*adminv1.GetPlayerResponse, error) {
	found, err := commandPlayer[*adminv1.GetPlayerResponse](ctx, p.actors, &r.Player, r)
	if me := found.GetMe(); me != nil && !identityOf(ctx).seesTables() {
		me.Running, me.Engagements = nil, nil
	}
	return found, err
}

func (p players) SetTier(ctx context.Context, r *adminv1.SetTierRequest) (*adminv1.SetTierResponse, error) {
	return commandPlayer[*adminv1.SetTierResponse](ctx, p.actors, &r.Player, r)
}

func (p players) CreditPurchase(ctx context.Context, r *adminv1.CreditPurchaseRequest) (*adminv1.CreditPurchaseResponse, error) {
	return commandPlayer[*adminv1.CreditPurchaseResponse](ctx, p.actors, &r.Player, r)
}

func (p players) CorrectTokens(ctx context.Context, r *adminv1.CorrectTokensRequest) (*adminv1.CorrectTokensResponse, error) {
	return commandPlayer[*adminv1.CorrectTokensResponse](ctx, p.actors, &r.Player, r)
}

func (p players) RenamePlayer(ctx context.Context, r *adminv1.RenamePlayerRequest) (*adminv1.RenamePlayerResponse, error) {
	pending, err := commandPlayer[*nodev1.Pending](ctx, p.actors, &r.Player, r)
	if pending != nil {
		_, err = command[proto.Message](ctx, p.actors, address.Player(r.Player), &nodev1.Await{Number: pending.Number})
	}
	if err != nil {
		return nil, err
	}
	profile, err := command[*pb.Profile](ctx, p.actors, address.Player(r.Player), &nodev1.GetProfile{})
	return &adminv1.RenamePlayerResponse{Profile: profile}, err
}

func (p players) DeleteAccount(ctx context.Context, r *adminv1.DeleteAccountRequest) (*adminv1.DeleteAccountResponse, error) {
	return commandPlayer[*adminv1.DeleteAccountResponse](ctx, p.actors, &r.Player, r)
}

func (p players) CloseAccount(ctx context.Context, r *adminv1.CloseAccountRequest) (*adminv1.CloseAccountResponse, error) {
	if done, err := sanction(ctx, p.actors, &r.Player, r); done != nil || err != nil {
		return &adminv1.CloseAccountResponse{}, err
	}
	// Only at cluster version 1 has the player's actor sent the queue no letter.
	return command[*adminv1.CloseAccountResponse](ctx, p.actors, address.Reports(), r)
}

func (p players) ListReports(ctx context.Context, r *adminv1.ListReportsRequest) (*adminv1.ListReportsResponse, error) {
	return command[*adminv1.ListReportsResponse](ctx, p.actors, address.Reports(), r)
}

func (p players) ResolveReport(ctx context.Context, r *adminv1.ResolveReportRequest) (*adminv1.ResolveReportResponse, error) {
	return command[*adminv1.ResolveReportResponse](ctx, p.actors, address.Reports(), r)
}
