package status

import (
	"context"
	"slices"
	"sync"
	"time"

	"example.com/rookery/cluster/internal/peer"
	"example.com/rookery/cluster/internal/runtime"
	"example.com/rookery/internal/actor"
	"example.com/rookery/persistence"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

// describeTimeout is how long a leader has to describe its group.
const describeTimeout = time.Second

// Shards asks each group's leader how it stands. One that does not answer has no Leader.
func (r *Reporter) Shards(ctx context.Context) []*adminv1.Shard {
	shards := make([]*adminv1.Shard, r.View.Directory().Groups())
	var all sync.WaitGroup
	for g := range shards {
		all.Go(func() { shards[g], _ = r.describe(ctx, persistence.Group(g)) })
	}
	all.Wait()
	return shards
}

// Locate says where an actor runs.
func (r *Reporter) Locate(ctx context.Context, id actor.ID) (*adminv1.LocateResponse, error) {
	g, err := r.Endpoint.GroupOf(id)
	if err != nil {
		return nil, err
	}
	shard, err := r.describe(ctx, g)
	return &adminv1.LocateResponse{Shard: uint32(g), Node: shard.Leader}, err
}

func (r *Reporter) describe(ctx context.Context, g persistence.Group) (*adminv1.Shard, error) {
	ctx, cancel := context.WithTimeout(ctx, describeTimeout)
	defer cancel()
	reply, err := r.Endpoint.AskLeader(ctx, g, &peer.Request{Body: &peer.Request_Describe{Describe: &peer.Describe{}}})
	if reply.GetStatus() == nil {
		return &adminv1.Shard{Number: uint32(g)}, err
	}
	return reply.GetStatus(), nil
}

// ServeDescribe is the leader's side of Shards.
func (r *Reporter) ServeDescribe(s *runtime.Shard, _ *peer.Request) *peer.Reply {
	l, self := s.Leader, r.View.ID()
	cut := l.Cut()
	if l.Confirm() != nil {
		return nil
	}
	m, err := l.Members()
	if err != nil {
		return nil
	}
	actors, calls := s.Counts()
	want := r.View.Directory().Voters(l.Group)
	return &peer.Reply{Cut: cut, Body: &peer.Reply_Status{Status: &adminv1.Shard{
		Number: uint32(l.Group), Leader: self.String(), Term: l.Term(), Applied: m.Applied,
		Voters: names(m.Voters), Learners: names(m.Learners),
		InSync: names(slices.DeleteFunc(m.InSync, func(id persistence.NodeID) bool { return !slices.Contains(m.Voters, id) })),
		Actors: uint32(actors), Calls: calls,
		Settled: slices.Equal(slices.Sorted(slices.Values(want)), m.Voters) && want[0] == self,
	}}}
}

func names(ids []persistence.NodeID) []string {
	all := make([]string, len(ids))
	for i, id := range ids {
		all[i] = id.String()
	}
	return all
}
