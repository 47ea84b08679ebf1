package gateway

import (
	"context"

	"connectrpc.com/connect"

	"example.com/rookery/cluster"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

// tournamentsListed is the longest page that the agenda gives.
const tournamentsListed = 100

func (a admin) ListActors(ctx context.Context, r *adminv1.ListActorsRequest) (*adminv1.ListActorsResponse, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	page, err := a.node.Admin().ListActors(ctx, r)
	return page, connectError(err)
}

func (a admin) GetActor(ctx context.Context, r *adminv1.GetActorRequest) (*adminv1.GetActorResponse, error) {
	id, err := cluster.ParseID(r.Actor)
	if err != nil {
		return nil, connect.NewError(connect.CodeInvalidArgument, err)
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	portrait, err := a.node.Admin().GetActor(ctx, id)
	return portrait, connectError(err)
}

func (a admin) GetMetrics(ctx context.Context, _ *adminv1.GetMetricsRequest) (*adminv1.GetMetricsResponse, error) {
	return &adminv1.GetMetricsResponse{Nodes: a.node.Admin().Measure(ctx)}, nil
}

func (a admin) ListEvents(ctx context.Context, _ *adminv1.ListEventsRequest) (*adminv1.ListEventsResponse, error) {
	agenda := cluster.ID{Kind: nodev1.AgendaKind, Name: nodev1.Sole}
	tournaments, err := order[*rookeryv1.TournamentList](ctx, a, agenda, &rookeryv1.ListTournaments{Limit: tournamentsListed})
	if err != nil {
		return nil, err
	}
	turbo, err := order[*rookeryv1.TurboEvents](ctx, a, turboSchedule, &rookeryv1.ListTurboEvents{})
	return &adminv1.ListEventsResponse{Tournaments: tournaments.Tournaments, Turbo: turbo.GetEvents()}, err
}
