package cluster

import (
	"context"
	"io"
	"time"

	"example.com/rookery/cluster/internal/keys"
	"example.com/rookery/cluster/internal/membership"
	"example.com/rookery/cluster/internal/router"
	"example.com/rookery/internal/actor"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

// RefusalError is why the cluster will not drain or remove a node.
type RefusalError = membership.RefusalError

// ErrKeysUnchanged is the refusal of a change to the signing keys.
var ErrKeysUnchanged = keys.ErrUnchanged

// Admin makes an operator's calls. Any node can, for the whole cluster.
type Admin struct{ parts *router.Router }

// Admin returns this node's.
func (n *Node) Admin() Admin { return Admin{&n.parts} }

// Status asks each group's leader how it stands.
func (a Admin) Status(ctx context.Context) *adminv1.StatusResponse { return a.parts.Status.Status(ctx) }

// Locate says where an actor runs.
func (a Admin) Locate(ctx context.Context, id actor.ID) (*adminv1.LocateResponse, error) {
	return a.parts.Status.Locate(ctx, id)
}

// Measure reads the metrics of every node that answers.
func (a Admin) Measure(ctx context.Context) []*adminv1.NodeMetrics {
	return a.parts.Status.Measure(ctx)
}

// ListActors pages through one kind's actors.
func (a Admin) ListActors(ctx context.Context, r *adminv1.ListActorsRequest) (*adminv1.ListActorsResponse, error) {
	return a.parts.Inspector.ListActors(ctx, r)
}

// GetActor reads an actor from its leader's store.
func (a Admin) GetActor(ctx context.Context, id actor.ID) (*adminv1.GetActorResponse, error) {
	return a.parts.Inspector.GetActor(ctx, id)
}

// Drain starts to move a node's work to the others, or undoes that, and returns its id.
func (a Admin) Drain(ctx context.Context, r *adminv1.DrainRequest) (string, error) {
	return a.parts.Member.Drain(ctx, r)
}

// Remove starts to retire a node, and returns its id.
func (a Admin) Remove(ctx context.Context, r *adminv1.RemoveRequest) (string, error) {
	return a.parts.Member.Remove(ctx, r)
}

// Backup writes an archive of the whole cluster as it stands at one moment.
func (a Admin) Backup(ctx context.Context, to io.Writer) error { return a.parts.Backup.Backup(ctx, to) }

// ConfirmBackup records that an archive taken at some time has been stored.
func (a Admin) ConfirmBackup(ctx context.Context, taken time.Time) error {
	return a.parts.Backup.Confirm(ctx, taken)
}

// Audit counts every token in the cluster at one moment.
func (a Admin) Audit(ctx context.Context) (*adminv1.AuditResponse, error) {
	return a.parts.Backup.Audit(ctx)
}

// HashReplicas has every voter of every group hash its state at one entry of the log.
func (a Admin) HashReplicas(ctx context.Context) (*adminv1.HashReplicasResponse, error) {
	return a.parts.Backup.HashReplicas(ctx)
}
