package cluster

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"example.com/rookery/cluster/internal/peer"
	"example.com/rookery/persistence"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

const (
	// describeTime is how long a leader has to describe its group.
	describeTime = time.Second
	// readyTime is how long a verdict on readiness stands, however often it is asked.
	readyTime = 200 * time.Millisecond
)

type readiness struct {
	mu      sync.Mutex
	checked time.Time
	verdict error
	// arrived stays set once the node has had its share, so that another
	// node's joining does not take this one out of service.
	arrived bool
	// open is set then too, or from the start if the node has served before.
	open atomic.Bool
}

// Status asks each group's leader how it stands.
func (n *Node) Status(ctx context.Context) *adminv1.StatusResponse {
	cluster, _ := n.store.Cluster()
	status := &adminv1.StatusResponse{Cluster: cluster, ClusterVersion: n.Version(), Node: n.store.Node().String(), Shards: n.describeAll(ctx)}
	d := n.directory.Load()
	status.Moves = d.moves(status.Shards)
	for _, node := range d.GetNodes() {
		status.Nodes = append(status.Nodes, describeNode(node, n.gossip.cards()[persistence.NodeID(node.Id)], status))
	}
	n.readiness.mu.Lock()
	defer n.readiness.mu.Unlock()
	if err := n.judge(status.Shards); err != nil {
		status.Unready = err.Error()
	}
	return status
}

// Locate says where an actor runs.
func (n *Node) Locate(ctx context.Context, id ID) (*adminv1.LocateResponse, error) {
	g, _ := n.groupOf(id.Kind, id.Name)
	shard, err := n.describe(ctx, g)
	return &adminv1.LocateResponse{Shard: uint32(g), Node: shard.Leader}, err
}

// Ready returns nil if the node can serve, and otherwise why not.
func (n *Node) Ready() error {
	if why := n.absence(); why != "" {
		return errors.New(why)
	}
	r := &n.readiness
	r.mu.Lock()
	defer r.mu.Unlock()
	if time.Since(r.checked) > readyTime {
		r.verdict, r.checked = n.judge(n.describeAll(n.ctx)), time.Now()
	}
	return r.verdict
}

// Open reports whether the node may take clients. A new one must first be
// ready, so that a founder acknowledges nothing on fewer disks than expected.
// One that is drained or stopping must send away those that it has.
func (n *Node) Open() bool { return n.readiness.open.Load() && n.absence() == "" }

func (n *Node) awaitReadiness() {
	for sleep(n.ctx, readyTime) {
		if n.Ready() == nil {
			return
		}
	}
}

// expected is how many replicas a group must have before this node first serves.
// An operator who has removed nodes has settled for those that are left.
func (n *Node) expected(d *directory) int {
	if len(d.GetRemovals()) > 0 {
		return min(replicas, n.config.Expect, len(d.Nodes))
	}
	return min(replicas, n.config.Expect)
}

// judge needs n.readiness.mu.
func (n *Node) judge(shards []*adminv1.Shard) error {
	d, self := n.directory.Load(), n.store.Node()
	if d.node(self) == nil {
		if cluster, _ := n.store.Cluster(); cluster != "" {
			return errors.New("waiting to be admitted to the cluster")
		}
		return fmt.Errorf("looking for a cluster: %d empty nodes have met, and --expect is %d", len(n.gossip.cards()), n.config.Expect)
	}
	if why := n.absence(); why != "" {
		return errors.New(why)
	}
	for _, shard := range shards {
		if shard.Leader == "" {
			return fmt.Errorf("shard %d has no leader that answers", shard.Number)
		}
		voters, expected := d.voters(persistence.Group(shard.Number)), n.expected(d)
		switch {
		case n.readiness.arrived:
		case len(shard.Voters) < expected || len(voters) < expected:
			return fmt.Errorf("shard %d has %d of %d replicas", shard.Number, len(shard.Voters), expected)
		case slices.Contains(voters, self) && !slices.Contains(shard.InSync, self.String()):
			return fmt.Errorf("this node's replica of shard %d is catching up", shard.Number)
		case voters[0] == self && shard.Leader != self.String():
			return fmt.Errorf("this node is taking over shard %d", shard.Number)
		}
	}
	n.readiness.arrived = true
	n.readiness.open.Store(true)
	return nil
}

func (n *Node) describeAll(ctx context.Context) []*adminv1.Shard {
	shards := make([]*adminv1.Shard, len(n.directory.Load().GetPlacements()))
	var all sync.WaitGroup
	for g := range shards {
		all.Go(func() { shards[g], _ = n.describe(ctx, persistence.Group(g)) })
	}
	all.Wait()
	return shards
}

func (n *Node) describe(ctx context.Context, g persistence.Group) (*adminv1.Shard, error) {
	ctx, cancel := context.WithTimeout(ctx, describeTime)
	defer cancel()
	reply, err := n.askLeader(ctx, g, &peer.Request{Body: &peer.Request_Describe{Describe: &peer.Describe{}}})
	if reply.GetStatus() == nil {
		return &adminv1.Shard{Number: uint32(g)}, err
	}
	return reply.GetStatus(), nil
}

// describe is the leader's side.
func (s *shard) describe(request *peer.Request) {
	n, reply := s.node, &peer.Reply{Cut: s.reign.Cut()}
	defer n.reply(request, reply)
	if s.reign.Confirm() != nil {
		return
	}
	m, err := s.reign.Members()
	if err != nil {
		return
	}
	s.mu.Lock()
	actors := len(s.actors)
	s.mu.Unlock()
	want := n.directory.Load().voters(s.group)
	reply.Body = &peer.Reply_Status{Status: &adminv1.Shard{
		Number: uint32(s.group), Leader: n.store.Node().String(), Term: s.reign.Term(), Applied: m.Applied,
		Voters: names(m.Voters), Learners: names(m.Learners),
		InSync: names(slices.DeleteFunc(m.InSync, func(id persistence.NodeID) bool { return !slices.Contains(m.Voters, id) })),
		Actors: uint32(actors), Calls: s.calls.Load(),
		Settled: slices.Equal(slices.Sorted(slices.Values(want)), m.Voters) && want[0] == n.store.Node(),
	}}
}

func names(ids []persistence.NodeID) []string {
	all := make([]string, len(ids))
	for i, id := range ids {
		all[i] = id.String()
	}
	return all
}
