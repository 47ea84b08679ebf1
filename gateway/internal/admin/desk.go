package admin

import (
	"context"
	"errors"
	"io"

	"connectrpc.com/connect"
	"google.golang.org/protobuf/proto"

	"example.com/rookery/gateway/internal/auth"
	"example.com/rookery/gateway/internal/rpc"
	"example.com/rookery/internal/address"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

// desk has the support desk's calls about players, and those of a payment system.
type desk struct {
	actors  rpc.Client
	entropy io.Reader
}

func (d desk) SearchPlayers(ctx context.Context, r *adminv1.SearchPlayersRequest) (*adminv1.SearchPlayersResponse, error) {
	return findPlayers(ctx, d.actors, r.Query, r.Limit)
}

func idsOf[T interface{ GetPlayer() string }](holders []T) (ids []string) {
	for _, holder := range holders {
		ids = append(ids, holder.GetPlayer())
	}
	return ids
}

func (d desk) GetPlayerRecord(ctx context.Context, r *adminv1.GetPlayerRecordRequest) (*adminv1.GetPlayerRecordResponse, error) {
	record, err := commandPlayer[*adminv1.GetPlayerRecordResponse](ctx, d.actors, &r.Player, r)
	if err != nil {
		return nil, err
	}
	if record.Ratings, err = command[*pb.Ratings](ctx, d.actors, address.Rating(r.Player), &pb.GetRatings{}); err != nil {
		return nil, err
	}
	reports, err := command[*adminv1.ListReportsResponse](ctx, d.actors, address.Reports(), r)
	if err != nil {
		return nil, err
	}
	var reporters []string
	for _, report := range reports.Reports {
		reporters = append(reporters, report.Reporter)
	}
	record.Reports, record.Profiles = reports.Reports, profilesOf(ctx, d.actors, reporters)
	return record, nil
}

func (d desk) ListTokenChanges(ctx context.Context, r *adminv1.ListTokenChangesRequest) (*adminv1.ListTokenChangesResponse, error) {
	return commandPlayer[*adminv1.ListTokenChangesResponse](ctx, d.actors, &r.Player, r)
}

// sanction gives a player's actor the request, and waits for the letter by which it resolves reports,
// so that the caller's next look at the queue is up to date.
func sanction(ctx context.Context, actors rpc.Client, player *string, r proto.Message) (*nodev1.Sanctioned, error) {
	done, err := commandPlayer[*nodev1.Sanctioned](ctx, actors, player, r)
	if done != nil {
		// The sanction stands and the letter will arrive, whatever becomes of this wait.
		_, _ = command[proto.Message](ctx, actors, address.Player(*player), &nodev1.AwaitDelivery{LetterType: done.LetterType})
	}
	return done, err
}

func (d desk) WarnPlayer(ctx context.Context, r *adminv1.WarnPlayerRequest) (*adminv1.WarnPlayerResponse, error) {
	if err := d.checkReport(ctx, r.Report, r.Player); err != nil {
		return nil, err
	}
	done, err := sanction(ctx, d.actors, &r.Player, r)
	return &adminv1.WarnPlayerResponse{Sanction: done.GetSanction()}, err
}

func (d desk) SuspendPlayer(ctx context.Context, r *adminv1.SuspendPlayerRequest) (*adminv1.SuspendPlayerResponse, error) {
	if err := d.checkReport(ctx, r.Report, r.Player); err != nil {
		return nil, err
	}
	done, err := sanction(ctx, d.actors, &r.Player, r)
	return &adminv1.SuspendPlayerResponse{Sanction: done.GetSanction()}, err
}

// checkReport catches a slip in the number or the player before anyone is punished for it.
// The enforcer has turned a nickname into an id by now.
func (d desk) checkReport(ctx context.Context, number uint64, player string) error {
	if number == 0 {
		return nil
	}
	queued, err := command[*adminv1.QueuedReport](ctx, d.actors, address.Reports(), &adminv1.GetReportRequest{Number: number})
	if err == nil && queued.Report.Player != player {
		return connect.NewError(connect.CodeInvalidArgument, errors.New("that report is of another player"))
	}
	return err
}

func (d desk) ClosePlayer(ctx context.Context, r *adminv1.ClosePlayerRequest) (*adminv1.ClosePlayerResponse, error) {
	done, err := sanction(ctx, d.actors, &r.Player, r)
	return &adminv1.ClosePlayerResponse{Sanction: done.GetSanction()}, err
}

func (d desk) ReopenPlayer(ctx context.Context, r *adminv1.ReopenPlayerRequest) (*adminv1.ReopenPlayerResponse, error) {
	done, err := sanction(ctx, d.actors, &r.Player, r)
	return &adminv1.ReopenPlayerResponse{Sanction: done.GetSanction()}, err
}

func (d desk) IssueRecoveryCode(ctx context.Context, r *adminv1.IssueRecoveryCodeRequest) (*adminv1.IssueRecoveryCodeResponse, error) {
	player, err := resolvePlayer(ctx, d.actors, r.Player)
	if err != nil {
		return nil, err
	}
	code, err := auth.DrawRecoveryCode(d.entropy, player)
	if err != nil {
		return nil, err
	}
	_, err = command[proto.Message](ctx, d.actors, address.Player(player), &nodev1.ResetCode{CodeHash: code.Hash(), Reason: r.Reason, SignOut: r.SignOut})
	return &adminv1.IssueRecoveryCodeResponse{Code: code.Shown()}, err
}

func (d desk) GrantMembership(ctx context.Context, r *adminv1.GrantMembershipRequest) (*adminv1.GrantMembershipResponse, error) {
	return commandPlayer[*adminv1.GrantMembershipResponse](ctx, d.actors, &r.Player, r)
}

func (d desk) CheckPurchase(ctx context.Context, r *adminv1.CheckPurchaseRequest) (*adminv1.CheckPurchaseResponse, error) {
	return commandPlayer[*adminv1.CheckPurchaseResponse](ctx, d.actors, &r.Player, r)
}

func (d desk) ListPurchases(ctx context.Context, r *adminv1.ListPurchasesRequest) (*adminv1.ListPurchasesResponse, error) {
	return commandPlayer[*adminv1.ListPurchasesResponse](ctx, d.actors, &r.Player, r)
}
