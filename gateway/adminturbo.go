package gateway

import (
	"context"

	"example.com/rookery/cluster"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
)

var turboSchedule = cluster.ID{Kind: nodev1.TurboScheduleKind, Name: nodev1.Sole}

func (a admin) GetTurboSchedule(ctx context.Context, r *adminv1.GetTurboScheduleRequest) (*adminv1.GetTurboScheduleResponse, error) {
	return order[*adminv1.GetTurboScheduleResponse](ctx, a, turboSchedule, r)
}

func (a admin) SetTurboSchedule(ctx context.Context, r *adminv1.SetTurboScheduleRequest) (*adminv1.SetTurboScheduleResponse, error) {
	return order[*adminv1.SetTurboScheduleResponse](ctx, a, turboSchedule, r)
}

func (a admin) OpenTurboEvent(ctx context.Context, r *adminv1.OpenTurboEventRequest) (*adminv1.OpenTurboEventResponse, error) {
	if err := a.needSpace(); err != nil {
		return nil, connectError(err)
	}
	return order[*adminv1.OpenTurboEventResponse](ctx, a, cluster.ID{Kind: roomKind, Name: randomName()}, r)
}

func (a admin) CancelTurboEvent(ctx context.Context, r *adminv1.CancelTurboEventRequest) (*adminv1.CancelTurboEventResponse, error) {
	return order[*adminv1.CancelTurboEventResponse](ctx, a, cluster.ID{Kind: roomKind, Name: r.Room}, r)
}
