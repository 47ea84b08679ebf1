package gateway

import (
	"context"

	"connectrpc.com/connect"

	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

func (a admin) Backup(ctx context.Context, _ *adminv1.BackupRequest, stream *connect.ServerStream[adminv1.BackupResponse]) error {
	if err := a.node.Admin().Backup(ctx, backupStream{stream}); err != nil {
		return connect.NewError(connect.CodeUnavailable, err)
	}
	return nil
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
