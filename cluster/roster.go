package cluster

import (
	"context"
	"errors"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/cluster/internal/port"
	"example.com/rookery/cluster/internal/stored"
	"example.com/rookery/persistence"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

// rollCallTime is how long a node has to show that it is there.
const rollCallTime = 2 * time.Second

// roster is the work of the directory's leader: it admits nodes, replaces the
// dead, and sees removals through.
type roster struct {
	node  *Node
	reign *persistence.Leadership
	// missed says since when each node has been down. A new leader counts afresh.
	missed map[uint64]time.Time
}

func (r *roster) keep(ctx context.Context) {
	if r.node.directory.Load().seq > 0 {
		r.admitNewcomers(ctx)
		r.replaceDead()
		r.finishRemovals(ctx)
	}
}

// amend commits a change to the latest directory, unless it fails.
func (n *Node) amend(reign *persistence.Leadership, change func(*stored.Directory) error) error {
	for {
		if err := n.readDirectory(); err != nil {
			return err
		}
		d := n.directory.Load()
		next := proto.CloneOf(d.Directory)
		if err := change(next); err != nil {
			return err
		}
		data, err := proto.Marshal(next)
		if err != nil {
			return err
		}
		if err := reign.Commit(persistence.Directory, Change{Seq: d.seq, Snapshot: data}); err == nil {
			return n.readDirectory()
		} else if !errors.Is(err, persistence.ErrConflict) {
			return err
		}
	}
}

// admitNewcomers records each node that gossips something other than what the
// directory says.
func (r *roster) admitNewcomers(ctx context.Context) {
	n := r.node
	for id, card := range n.gossip.cards() {
		d, node := n.directory.Load(), &stored.Node{Id: card.Id, Address: card.Address, Url: card.Url, Zone: card.Zone}
		old := d.node(id)
		known := old != nil && old.Address == node.Address && old.Url == node.Url && old.Zone == node.Zone && !old.Replaced
		if known || card.Cluster == "" || d.removal(id) != nil || !n.answersAt(ctx, node) {
			continue
		}
		if n.amend(r.reign, func(d *stored.Directory) error { admit(d, node); return nil }) == nil {
			n.log.Info("admitted a node", "node", id, "address", card.Address)
		}
	}
}

// answersAt checks gossip against the fact. A wiped node's old self lingers in
// gossip for a while, and must not take the address back.
func (n *Node) answersAt(ctx context.Context, node *stored.Node) bool {
	ctx, cancel := context.WithTimeout(ctx, rollCallTime)
	defer cancel()
	conn, there, err := n.port.Dial(ctx, node.Address, port.Identify)
	if err != nil {
		return false
	}
	conn.Close()
	return there.Node == node.Id
}

// replaceDead gives away the replicas of a node that has stayed down, once
// there are enough others to hold them.
func (r *roster) replaceDead() {
	n, missed, able := r.node, map[uint64]time.Time{}, 0
	for _, node := range n.directory.Load().Nodes {
		switch up := n.gossip.cards()[persistence.NodeID(node.Id)] != nil; {
		case up && !excused(node):
			able++
		case !up && !node.Replaced:
			if missed[node.Id] = r.missed[node.Id]; missed[node.Id].IsZero() {
				missed[node.Id] = time.Now()
			}
		}
	}
	r.missed = missed
	for id, since := range missed {
		if after := n.config.ReplaceAfter; after == 0 || time.Since(since) < after || able < replicas {
			continue
		}
		err := n.amend(r.reign, func(d *stored.Directory) error {
			for _, node := range d.Nodes {
				node.Replaced = node.Replaced || node.Id == id
			}
			replan(d)
			return nil
		})
		if err == nil {
			n.log.Warn("a node has stayed down, so others take its replicas", "node", persistence.NodeID(id), "after", n.config.ReplaceAfter)
		}
	}
}

// finishRemovals retires a node once no group counts on it.
func (r *roster) finishRemovals(ctx context.Context) {
	n := r.node
	for _, node := range n.directory.Load().Nodes {
		id := persistence.NodeID(node.Id)
		counts := func(s *adminv1.Shard) bool { return s.Leader == "" || slices.Contains(holders(s), id.String()) }
		if !node.Removing || slices.ContainsFunc(n.describeAll(ctx), counts) {
			continue
		}
		if n.amend(r.reign, func(d *stored.Directory) error { retire(d, node, time.Now()); return nil }) == nil {
			n.log.Info("removed a node", "node", id, "address", node.Address)
		}
	}
}
