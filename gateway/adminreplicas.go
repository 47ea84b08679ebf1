package gateway

import (
	"context"

	"connectrpc.com/connect"

	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

func (a admin) HashReplicas(ctx context.Context, _ *adminv1.HashReplicasRequest) (*adminv1.HashReplicasResponse, error) {
	hashes, err := a.node.Admin().HashReplicas(ctx)
	if err != nil {
		return nil, connect.NewError(connect.CodeUnavailable, err)
	}
	return hashes, nil
}
