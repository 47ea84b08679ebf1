package membership

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"example.com/rookery/cluster/internal/peer"
	"example.com/rookery/cluster/internal/runtime"
	"example.com/rookery/cluster/internal/stored"
	"example.com/rookery/persistence"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

const changeTimeout = 8 * time.Second

// Drain starts to move a node's work to the others, or undoes that, and returns its id.
func (m *Member) Drain(ctx context.Context, r *adminv1.DrainRequest) (string, error) {
	return m.requestChange(ctx, &peer.Request{Body: &peer.Request_Drain{Drain: r}})
}

// Remove starts to retire a node, and returns its id.
func (m *Member) Remove(ctx context.Context, r *adminv1.RemoveRequest) (string, error) {
	return m.requestChange(ctx, &peer.Request{Body: &peer.Request_Remove{Remove: r}})
}

func (m *Member) requestChange(ctx context.Context, request *peer.Request) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, changeTimeout)
	defer cancel()
	reply, err := m.Endpoint.AskLeader(ctx, persistence.DirectoryGroup, request)
	change := reply.GetMemberChange()
	switch {
	case err != nil:
		return "", fmt.Errorf("the members cannot change without a quorum of the directory's replicas: %w", err)
	case change.GetRefusal() != "":
		return "", &RefusalError{Reason: change.Refusal, Unknown: change.Node == 0}
	}
	return persistence.NodeID(change.GetNode()).String(), nil
}

// ServeChange is the side of the directory's leader, for Drain and Remove.
func (m *Member) ServeChange(s *runtime.Shard, request *peer.Request) *peer.Reply {
	change, drain, now := &peer.MemberChange{}, request.GetDrain(), m.probe(s.Leader.Context)
	err := m.View.Cache.Update(m.Store, s.Leader.Leadership, func(d *stored.Directory) (err error) {
		if drain != nil {
			change.Node, err = now.drain(d, drain)
		} else {
			change.Node, err = now.remove(d, request.GetRemove())
		}
		return err
	})
	switch refusal, refused := errors.AsType[*RefusalError](err); {
	case refused:
		change.Refusal = refusal.Reason
	case err != nil:
		return nil
	default:
		m.Log.Info("an operator changed a node's state", "node", persistence.NodeID(change.Node), "remove", drain == nil, "drain", drain != nil && !drain.Undo)
	}
	return &peer.Reply{Body: &peer.Reply_MemberChange{MemberChange: change}}
}

// probe calls each node, since gossip takes seconds to notice a death.
func (m *Member) probe(ctx context.Context) health {
	h := health{up: map[uint64]bool{}}
	var (
		all sync.WaitGroup
		mu  sync.Mutex
	)
	all.Go(func() { h.shards = m.DescribeShards(ctx) })
	for _, node := range m.View.Directory().GetNodes() {
		all.Go(func() {
			up := m.answers(ctx, node) && !m.View.Live()[persistence.NodeID(node.Id)].GetStopping()
			mu.Lock()
			defer mu.Unlock()
			h.up[node.Id] = up
		})
	}
	all.Wait()
	return h
}
