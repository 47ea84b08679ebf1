// Package placement moves each Raft group, a step at a time, to where the
// directory says that it should be.
//
// A leader changes its group's members. Leadership is claimed and not given, so
// it never goes to a node that is starting, stopping or sick.
package placement

import (
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"example.com/rookery/cluster/internal/directory"
	"example.com/rookery/cluster/internal/peer"
	"example.com/rookery/cluster/internal/rpc"
	"example.com/rookery/cluster/internal/runtime"
	"example.com/rookery/cluster/internal/topology"
	"example.com/rookery/internal/clock"
	"example.com/rookery/persistence"
)

const (
	reconcileEvery = 200 * time.Millisecond
	// minTenure is how long a leader leads before it yields to a claim, so that an
	// unsteady node cannot keep a group in elections.
	minTenure      = time.Second
	requestTimeout = 2 * time.Second
)

// Reconciler is one node's part in placement.
type Reconciler struct {
	View     *topology.View
	Store    *persistence.Store
	Endpoint *rpc.Endpoint
	// MayLead is false while this node is sick, or may be.
	MayLead func() bool
	Clock   *clock.Clock
	Rand    *rand.Rand
	Log     *slog.Logger

	asking   [persistence.MaxShards + 1]atomic.Bool
	requests sync.WaitGroup
}

// Run reconciles until ctx ends.
func (r *Reconciler) Run(ctx context.Context) {
	defer r.requests.Wait()
	for r.Clock.Wait(ctx, reconcileEvery) {
		d := r.View.Directory()
		if d.Node(r.View.ID()) == nil {
			continue
		}
		for g := range d.Groups() {
			if err := r.reconcile(ctx, d, g); err != nil && !errors.Is(err, persistence.ErrNotLeader) && r.Store.Err() == nil {
				r.Log.Error("could not move a shard's replicas", "shard", g, "err", err)
			}
		}
	}
}

func (r *Reconciler) reconcile(ctx context.Context, d *directory.Directory, g persistence.Group) (err error) {
	self, voters := r.View.ID(), d.Voters(g)
	switch leadership := r.Store.Leadership(g); {
	case leadership != nil:
		err = leadership.Reconfigure(voters, d.Learners(g)...)
		if err == nil && topology.Sick(r.View.Self()) {
			_, err = leadership.TransferLeader(slices.DeleteFunc(r.targets(g), func(id persistence.NodeID) bool { return !r.View.InService(id) })...)
			break
		}
		// The intended leader cannot come to claim the group, so another takes it meanwhile.
		if unwanted := !slices.Contains(voters, self) || directory.OutOfService(d.Node(self)); err == nil && unwanted && !r.View.InService(voters[0]) {
			_, err = leadership.TransferLeader(slices.DeleteFunc(voters, func(id persistence.NodeID) bool { return !r.View.InService(id) })...)
		}
	case !r.Store.HasReplica(g) || r.View.Self().Stopping:
	case voters[0] == self && r.MayLead():
		r.ask(ctx, g, r.claim)
	case g != persistence.DirectoryGroup && !slices.Contains(voters, self):
		r.ask(ctx, g, r.drop)
	}
	return err
}

// ask makes one request at a time of a group's leader, in the background. One
// that fails is made again in a later round.
func (r *Reconciler) ask(ctx context.Context, g persistence.Group, request func(context.Context, persistence.Group)) {
	if r.asking[g].CompareAndSwap(false, true) {
		r.requests.Go(func() {
			defer r.asking[g].Store(false)
			ctx, cancel := context.WithTimeout(ctx, requestTimeout)
			defer cancel()
			request(ctx, g)
		})
	}
}

func (r *Reconciler) claim(ctx context.Context, g persistence.Group) {
	_, _ = r.Endpoint.AskLeader(ctx, g, &peer.Request{Body: &peer.Request_Claim{Claim: &peer.Claim{Node: uint64(r.View.ID())}}})
}

// ServeClaim is the leader's side of a claim, which is repeated until it succeeds.
func (r *Reconciler) ServeClaim(s *runtime.Shard, request *peer.Request) *peer.Reply {
	target := persistence.NodeID(request.GetClaim().Node)
	if slices.Index(r.View.Directory().Voters(s.Leader.Group), target) == 0 && s.Tenure() >= minTenure {
		_, _ = s.Leader.TransferLeader(target)
	}
	return &peer.Reply{Body: &peer.Reply_MemberChange{MemberChange: &peer.MemberChange{}}}
}

func (r *Reconciler) drop(ctx context.Context, g persistence.Group) {
	err := r.Store.Drop(g, func() (uint64, error) {
		reply, err := r.Endpoint.AskLeader(ctx, g, &peer.Request{Body: &peer.Request_DropReplica{DropReplica: &peer.DropReplica{Node: uint64(r.View.ID())}}})
		index := reply.GetMemberChange().GetIndex()
		if err == nil && index == 0 {
			err = persistence.ErrStillMember
		}
		return index, err
	})
	if err == nil {
		r.Log.Info("dropped a replica that has moved", "shard", g)
	}
}

// ServeDrop is the leader's side of dropping a replica. Index 0 refuses it.
func (*Reconciler) ServeDrop(s *runtime.Shard, request *peer.Request) *peer.Reply {
	index, _ := s.Leader.ApproveDrop(persistence.NodeID(request.GetDropReplica().Node))
	return &peer.Reply{Body: &peer.Reply_MemberChange{MemberChange: &peer.MemberChange{Index: index}}}
}
