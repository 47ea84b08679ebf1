package backup

import (
	"context"
	"errors"
	"time"

	"example.com/rookery/cluster/internal/peer"
	"example.com/rookery/cluster/internal/runtime"
	"example.com/rookery/cluster/internal/stored"
	"example.com/rookery/persistence"
)

// confirmVersion is the first at which every node can serve Confirm.
const confirmVersion = 2

// Confirm records in the directory that an archive taken at some time has been stored.
func (co *Coordinator) Confirm(ctx context.Context, taken time.Time) error {
	if co.View.Version() < confirmVersion {
		return errors.New("a cluster records its backups only from version 2")
	}
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	confirm := &peer.ConfirmBackup{TakenMs: taken.UnixMilli()}
	_, err := co.Endpoint.AskLeader(ctx, persistence.DirectoryGroup, &peer.Request{Body: &peer.Request_ConfirmBackup{ConfirmBackup: confirm}})
	return err
}

// ServeConfirm is the side of the directory's leader.
func (co *Coordinator) ServeConfirm(s *runtime.Shard, request *peer.Request) *peer.Reply {
	err := co.View.Cache.Update(co.Store, s.Leader.Leadership, func(d *stored.Directory) error {
		// A time in the future would silence the alert until then.
		d.LastBackupMs = min(max(d.LastBackupMs, request.GetConfirmBackup().TakenMs), co.Clock.Wall().UnixMilli())
		return nil
	})
	if err != nil {
		return nil
	}
	return &peer.Reply{Body: &peer.Reply_BackupConfirmed{BackupConfirmed: &peer.BackupConfirmed{}}}
}
