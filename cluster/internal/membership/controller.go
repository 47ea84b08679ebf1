package membership

import (
	"context"
	"slices"
	"time"

	"example.com/rookery/cluster/internal/directory"
	"example.com/rookery/cluster/internal/plan"
	"example.com/rookery/cluster/internal/status"
	"example.com/rookery/cluster/internal/stored"
	"example.com/rookery/persistence"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

// controller is the work of the directory's leader, for one term. A step that
// fails is tried again in the next round.
type controller struct {
	*Config
	leadership *persistence.Leadership
	// downSince says when each node was first missed. A new leader counts afresh.
	downSince map[uint64]time.Time
}

// Control admits, replaces and removes nodes, and raises the cluster's version,
// whenever this node leads the directory. It returns when ctx ends.
func (m *Member) Control(ctx context.Context) {
	for c := (controller{}); m.Clock.Wait(ctx, reconcileEvery); {
		leadership := m.Store.Leadership(persistence.DirectoryGroup)
		if leadership == nil || m.View.Cache.Refresh(m.Store) != nil || m.View.Directory().Blank() {
			continue
		}
		if leadership != c.leadership {
			c = controller{Config: &m.Config, leadership: leadership}
		}
		c.raiseVersion()
		c.admitNewcomers(ctx)
		c.replaceDead()
		c.finishRemovals(ctx)
	}
}

func (c *controller) update(edit func(*stored.Directory)) bool {
	return c.View.Cache.Update(c.Store, c.leadership, func(d *stored.Directory) error { edit(d); return nil }) == nil
}

// admitNewcomers records each node that gossips something other than what the directory says.
func (c *controller) admitNewcomers(ctx context.Context) {
	live := c.View.Live()
	for _, id := range live.IDs() {
		d, node := c.View.Directory(), entryOf(live[id])
		old := d.Node(id)
		known := old != nil && old.Address == node.Address && old.Url == node.Url && old.Zone == node.Zone && !old.Replaced
		if known || live[id].Cluster == "" || d.Removal(id) != nil || !c.answers(ctx, node) {
			continue
		}
		if c.update(func(d *stored.Directory) { directory.Admit(d, node) }) {
			c.Log.Info("admitted a node", "node", id, "address", node.Address)
		}
	}
}

// answers checks gossip by calling the node. A wiped node's old id lingers in
// gossip for a while, and must not take the address back.
func (c *Config) answers(ctx context.Context, node *stored.Node) bool {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	return c.Port.Identify(ctx, node.Address).Node == node.Id
}

// replaceDead gives away the replicas of a node that has stayed down, once
// there are enough others to hold them.
func (c *controller) replaceDead() {
	nodes, downSince, able := c.View.Directory().Nodes, map[uint64]time.Time{}, 0
	for _, node := range nodes {
		switch up := c.View.Live()[persistence.NodeID(node.Id)] != nil; {
		case up && !directory.OutOfService(node):
			able++
		case !up && !node.Replaced:
			if downSince[node.Id] = c.downSince[node.Id]; downSince[node.Id].IsZero() {
				downSince[node.Id] = time.Now()
			}
		}
	}
	c.downSince = downSince
	for _, node := range nodes {
		since, down := downSince[node.Id]
		if !down || c.ReplaceAfter == 0 || time.Since(since) < c.ReplaceAfter || able < plan.Replicas {
			continue
		}
		if c.update(func(d *stored.Directory) { directory.Replace(d, node.Id) }) {
			c.Log.Warn("a node has stayed down, so others take its replicas", "node", persistence.NodeID(node.Id), "after", c.ReplaceAfter)
		}
	}
}

// finishRemovals retires a node once no group counts on it.
func (c *controller) finishRemovals(ctx context.Context) {
	for _, node := range c.View.Directory().Nodes {
		id := persistence.NodeID(node.Id)
		needs := func(s *adminv1.Shard) bool { return s.Leader == "" || slices.Contains(status.Holders(s), id.String()) }
		if !node.Removing || slices.ContainsFunc(c.DescribeShards(ctx), needs) {
			continue
		}
		if c.update(func(d *stored.Directory) { directory.Retire(d, node, c.Clock.Wall()) }) {
			c.Log.Info("removed a node", "node", id, "address", node.Address)
		}
	}
}
