package gateway

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"connectrpc.com/connect"
	"google.golang.org/protobuf/proto"

	"example.com/rookery/cluster"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

var (
	reportQueue  = cluster.ID{Kind: nodev1.ReportsKind, Name: nodev1.Sole}
	connectCodes = map[rookeryv1.Code]connect.Code{
		rookeryv1.Code_CODE_INVALID:        connect.CodeInvalidArgument,
		rookeryv1.Code_CODE_NOT_FOUND:      connect.CodeNotFound,
		rookeryv1.Code_CODE_FORBIDDEN:      connect.CodeFailedPrecondition,
		rookeryv1.Code_CODE_LIMIT_REACHED:  connect.CodeFailedPrecondition,
		rookeryv1.Code_CODE_NICKNAME_TAKEN: connect.CodeAlreadyExists,
		rookeryv1.Code_CODE_DISK_FULL:      connect.CodeResourceExhausted,
		rookeryv1.Code_CODE_BUSY:           connect.CodeUnavailable,
		rookeryv1.Code_CODE_UNAVAILABLE:    connect.CodeUnavailable,
	}
)

func connectError(err error) error {
	if why, refused := errors.AsType[*rookeryv1.Error](err); refused {
		return connect.NewError(cmp.Or(connectCodes[why.Code], connect.CodeInternal), errors.New(why.Message))
	}
	return err
}

// order gives an actor the operator's command, which has no caller.
func order[T proto.Message](ctx context.Context, a admin, to cluster.ID, command proto.Message) (T, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	answer, err := as[T](a.command(ctx, to, nil, command))
	return answer, connectError(err)
}

// orderPlayer is order for the player that a request names. It leaves their id in that field.
func orderPlayer[T proto.Message](ctx context.Context, a admin, player *string, command proto.Message) (none T, _ error) {
	if typed, named := strings.CutPrefix(*player, "@"); named {
		nickname, err := nodev1.ParseNickname(typed)
		if err != nil {
			return none, connectError(err)
		}
		index := cluster.ID{Kind: nodev1.NamesKind, Name: nodev1.NameShard(nickname.Key)}
		found, err := order[*rookeryv1.Profile](ctx, a, index, &nodev1.FindName{Key: nickname.Key})
		if err != nil {
			return none, err
		}
		*player = found.Player
	}
	if checkPlayer(*player) != nil {
		return none, connect.NewError(connect.CodeInvalidArgument, errors.New(`name a player by id, or by "@" and a nickname`))
	}
	return order[T](ctx, a, playerActor(*player), command)
}

func (a admin) GetPlayer(ctx context.Context, r *adminv1.GetPlayerRequest) (*adminv1.GetPlayerResponse, error) {
	return orderPlayer[*adminv1.GetPlayerResponse](ctx, a, &r.Player, r)
}

func (a admin) SetTier(ctx context.Context, r *adminv1.SetTierRequest) (*adminv1.SetTierResponse, error) {
	return orderPlayer[*adminv1.SetTierResponse](ctx, a, &r.Player, r)
}

func (a admin) CreditPurchase(ctx context.Context, r *adminv1.CreditPurchaseRequest) (*adminv1.CreditPurchaseResponse, error) {
	return orderPlayer[*adminv1.CreditPurchaseResponse](ctx, a, &r.Player, r)
}

func (a admin) CorrectTokens(ctx context.Context, r *adminv1.CorrectTokensRequest) (*adminv1.CorrectTokensResponse, error) {
	return orderPlayer[*adminv1.CorrectTokensResponse](ctx, a, &r.Player, r)
}

func (a admin) RenamePlayer(ctx context.Context, r *adminv1.RenamePlayerRequest) (*adminv1.RenamePlayerResponse, error) {
	pending, err := orderPlayer[*nodev1.Pending](ctx, a, &r.Player, r)
	if pending != nil {
		_, err = order[proto.Message](ctx, a, playerActor(r.Player), &nodev1.Await{Number: pending.Number})
	}
	if err != nil {
		return nil, err
	}
	profile, err := order[*rookeryv1.Profile](ctx, a, playerActor(r.Player), &nodev1.GetProfile{})
	return &adminv1.RenamePlayerResponse{Profile: profile}, err
}

func (a admin) DeleteAccount(ctx context.Context, r *adminv1.DeleteAccountRequest) (*adminv1.DeleteAccountResponse, error) {
	return orderPlayer[*adminv1.DeleteAccountResponse](ctx, a, &r.Player, r)
}

func (a admin) CloseAccount(ctx context.Context, r *adminv1.CloseAccountRequest) (*adminv1.CloseAccountResponse, error) {
	if _, err := orderPlayer[*adminv1.CloseAccountResponse](ctx, a, &r.Player, r); err != nil {
		return nil, err
	}
	return order[*adminv1.CloseAccountResponse](ctx, a, reportQueue, r)
}

func (a admin) ListReports(ctx context.Context, r *adminv1.ListReportsRequest) (*adminv1.ListReportsResponse, error) {
	return order[*adminv1.ListReportsResponse](ctx, a, reportQueue, r)
}

func (a admin) ResolveReport(ctx context.Context, r *adminv1.ResolveReportRequest) (*adminv1.ResolveReportResponse, error) {
	return order[*adminv1.ResolveReportResponse](ctx, a, reportQueue, r)
}
