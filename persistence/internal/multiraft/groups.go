package multiraft

import (
	"fmt"
	"time"

	"example.com/rookery/internal/actor"
	"example.com/rookery/persistence/internal/actorkv"
	"example.com/rookery/persistence/internal/keys"
	"example.com/rookery/persistence/internal/kv"
	"example.com/rookery/persistence/internal/replica"
	"example.com/rookery/persistence/internal/stored"
	"example.com/rookery/persistence/internal/topology"
	"example.com/rookery/persistence/internal/wire"
)

// Join makes an empty node part of a cluster, whose leaders can then give it replicas.
func (n *Node) Join(cluster string, shards int) error {
	return n.enter(cluster, shards, func(*kv.Batch) {})
}

// Bootstrap makes an empty node the only replica of every group of a new
// cluster, with a first snapshot of the Directory.
func (n *Node) Bootstrap(cluster string, shards int, directory []byte) error {
	return n.enter(cluster, shards, func(b *kv.Batch) {
		// The log starts past index 1, so every other replica begins by snapshot.
		first := &stored.Applied{Index: 1, Term: 1, Voters: []uint64{uint64(n.dir.Node())}, ShardTimeNs: int64(time.Second)}
		for g := range topology.Group(shards + 1) {
			b.Put(keys.Applied(g), first)
		}
		b.Fail(actorkv.NewMachine(topology.DirectoryGroup).Apply(b, actorkv.Command(topology.Directory, actor.Change{Snapshot: directory})))
	})
}

func (n *Node) enter(cluster string, shards int, seed func(*kv.Batch)) error {
	if shards < 1 || shards > topology.MaxShards {
		return fmt.Errorf("a cluster has 1 to %d shards, not %d", topology.MaxShards, shards)
	}
	return n.mailbox.call(func(l *loop) error {
		if current := n.dir.Cluster(); current != "" {
			return fmt.Errorf("this node already belongs to cluster %s", current)
		}
		b := n.dir.DB.IndexedBatch()
		seed(b)
		if err := n.dir.SetIdentity(b, n.dir.Node(), cluster, shards); err != nil {
			return l.fail(err)
		}
		return l.fail(l.loadReplicas())
	})
}

// Drop erases a replica, if approve agrees and no leader has sent it a message meanwhile.
func (n *Node) Drop(g topology.Group, approve func() (index uint64, _ error)) error {
	var (
		r        *replica.Replica
		messages uint64
	)
	err := n.mailbox.call(func(l *loop) error {
		if l.paused || g == topology.DirectoryGroup || int(g) >= len(l.replicas) {
			return replica.ErrStillMember
		}
		r = l.replicas[g]
		messages = r.LeaderMessages()
		return nil
	})
	if err != nil {
		return err
	}
	index, err := approve()
	if err != nil {
		return err
	}
	return n.mailbox.call(func(l *loop) error {
		if l.replicas[g] != r || r.LeaderMessages() != messages || r.Leads() {
			return replica.ErrStillMember
		}
		if err := r.Erase(index); err != nil {
			return l.fail(err)
		}
		defer n.views.announce()
		empty, err := replica.Load(l.config, g, n.View(g))
		if err == nil {
			l.replicas[g] = empty
		}
		return l.fail(err)
	})
}

func (l *loop) loadReplicas() error {
	if l.config.Dir.Cluster() == "" {
		return nil
	}
	for g := range topology.Group(l.config.Dir.Shards() + 1) {
		r, err := replica.Load(l.config, g, &l.views.groups[g])
		if err != nil {
			return fmt.Errorf("loading group %d: %w", g, err)
		}
		l.replicas = append(l.replicas, r)
	}
	return nil
}

// addressee is nil for a message to the node that had this address before, and during a pause.
func (l *loop) addressee(m wire.Message) *replica.Replica {
	if l.paused || topology.NodeID(m.GetTo()) != l.config.Dir.Node() || int(m.Group) >= len(l.replicas) {
		return nil
	}
	return l.replicas[m.Group]
}
