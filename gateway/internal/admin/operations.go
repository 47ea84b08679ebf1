package admin

import (
	"context"
	"errors"
	"io"
	"time"

	"connectrpc.com/connect"

	"example.com/rookery/cluster"
	"example.com/rookery/gateway/internal/rpc"
	"example.com/rookery/internal/actor"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

// Cluster has the operator's calls about nodes, shards and stored actors.
type Cluster interface {
	Status(ctx context.Context) *adminv1.StatusResponse
	Measure(ctx context.Context) []*adminv1.NodeMetrics
	Audit(ctx context.Context) (*adminv1.AuditResponse, error)
	HashReplicas(ctx context.Context) (*adminv1.HashReplicasResponse, error)
	Backup(ctx context.Context, to io.Writer) error
	ConfirmBackup(ctx context.Context, taken time.Time) error
	Drain(ctx context.Context, r *adminv1.DrainRequest) (node string, err error)
	Remove(ctx context.Context, r *adminv1.RemoveRequest) (node string, err error)
	Locate(ctx context.Context, id actor.ID) (*adminv1.LocateResponse, error)
	ListActors(ctx context.Context, r *adminv1.ListActorsRequest) (*adminv1.ListActorsResponse, error)
	GetActor(ctx context.Context, id actor.ID) (*adminv1.GetActorResponse, error)
}

type operations struct{ cluster Cluster }

func unavailable(err error) error {
	if err == nil {
		return nil
	}
	return connect.NewError(connect.CodeUnavailable, err)
}

func (o operations) Status(ctx context.Context, _ *adminv1.StatusRequest) (*adminv1.StatusResponse, error) {
	return o.cluster.Status(ctx), nil
}

func (o operations) GetMetrics(ctx context.Context, _ *adminv1.GetMetricsRequest) (*adminv1.GetMetricsResponse, error) {
	return &adminv1.GetMetricsResponse{Nodes: o.cluster.Measure(ctx)}, nil
}

func (o operations) Audit(ctx context.Context, _ *adminv1.AuditRequest) (*adminv1.AuditResponse, error) {
	report, err := o.cluster.Audit(ctx)
	return report, unavailable(err)
}

func (o operations) HashReplicas(ctx context.Context, _ *adminv1.HashReplicasRequest) (*adminv1.HashReplicasResponse, error) {
	hashes, err := o.cluster.HashReplicas(ctx)
	return hashes, unavailable(err)
}

func (o operations) Backup(ctx context.Context, _ *adminv1.BackupRequest, stream *connect.ServerStream[adminv1.BackupResponse]) error {
	return unavailable(o.cluster.Backup(ctx, backupStream{stream}))
}

func (o operations) ConfirmBackup(ctx context.Context, r *adminv1.ConfirmBackupRequest) (*adminv1.ConfirmBackupResponse, error) {
	return &adminv1.ConfirmBackupResponse{}, unavailable(o.cluster.ConfirmBackup(ctx, time.UnixMilli(r.TakenMs)))
}

// backupStream makes a message of each write, which is at most a page.
type backupStream struct {
	*connect.ServerStream[adminv1.BackupResponse]
}

func (s backupStream) Write(data []byte) (int, error) {
	if err := s.Send(&adminv1.BackupResponse{Data: data}); err != nil {
		return 0, err
	}
	return len(data), nil
}

func (o operations) Drain(ctx context.Context, r *adminv1.DrainRequest) (*adminv1.DrainResponse, error) {
	node, err := o.cluster.Drain(ctx, r)
	return &adminv1.DrainResponse{Node: node}, membershipError(err)
}

func (o operations) Remove(ctx context.Context, r *adminv1.RemoveRequest) (*adminv1.RemoveResponse, error) {
	node, err := o.cluster.Remove(ctx, r)
	return &adminv1.RemoveResponse{Node: node}, membershipError(err)
}

func membershipError(err error) error {
	refusal, refused := errors.AsType[*cluster.RefusalError](err)
	switch {
	case !refused:
		return unavailable(err)
	case refusal.Unknown:
		return connect.NewError(connect.CodeNotFound, err)
	}
	return connect.NewError(connect.CodeFailedPrecondition, err)
}

func (o operations) Locate(ctx context.Context, r *adminv1.LocateRequest) (*adminv1.LocateResponse, error) {
	id, err := actor.ParseID(r.Actor)
	if err != nil {
		return nil, connect.NewError(connect.CodeInvalidArgument, err)
	}
	found, err := o.cluster.Locate(ctx, id)
	return found, unavailable(err)
}

func (o operations) ListActors(ctx context.Context, r *adminv1.ListActorsRequest) (*adminv1.ListActorsResponse, error) {
	ctx, cancel := context.WithTimeout(ctx, rpc.Timeout)
	defer cancel()
	page, err := o.cluster.ListActors(ctx, r)
	return page, connectError(err)
}

func (o operations) GetActor(ctx context.Context, r *adminv1.GetActorRequest) (*adminv1.GetActorResponse, error) {
	id, err := actor.ParseID(r.Actor)
	if err != nil {
		return nil, connect.NewError(connect.CodeInvalidArgument, err)
	}
	ctx, cancel := context.WithTimeout(ctx, rpc.Timeout)
	defer cancel()
	description, err := o.cluster.GetActor(ctx, id)
	return description, connectError(err)
}
