package gateway

import (
	"context"
	"errors"

	"connectrpc.com/connect"

	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

func (a admin) Drain(context.Context, *adminv1.DrainRequest) (*adminv1.DrainResponse, error) {
	return nil, connect.NewError(connect.CodeUnimplemented, errors.ErrUnsupported)
}

func (a admin) Remove(context.Context, *adminv1.RemoveRequest) (*adminv1.RemoveResponse, error) {
	return nil, connect.NewError(connect.CodeUnimplemented, errors.ErrUnsupported)
}
