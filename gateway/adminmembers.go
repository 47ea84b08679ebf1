package gateway

import (
	"context"
	"errors"

	"connectrpc.com/connect"

	"example.com/rookery/cluster"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

func (a admin) Drain(ctx context.Context, r *adminv1.DrainRequest) (*adminv1.DrainResponse, error) {
	node, err := a.node.Admin().Drain(ctx, r)
	if err != nil {
		return nil, membershipError(err)
	}
	return &adminv1.DrainResponse{Node: node}, nil
}

func (a admin) Remove(ctx context.Context, r *adminv1.RemoveRequest) (*adminv1.RemoveResponse, error) {
	node, err := a.node.Admin().Remove(ctx, r)
	if err != nil {
		return nil, membershipError(err)
	}
	return &adminv1.RemoveResponse{Node: node}, nil
}

func membershipError(err error) error {
	refusal, refused := errors.AsType[*cluster.RefusalError](err)
	switch {
	case !refused:
		return connect.NewError(connect.CodeUnavailable, err)
	case refusal.Unknown:
		return connect.NewError(connect.CodeNotFound, err)
	}
	return connect.NewError(connect.CodeFailedPrecondition, err)
}
