package membership

import (
	"context"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/cluster/internal/directory"
	"example.com/rookery/cluster/internal/keys"
	"example.com/rookery/cluster/internal/peer"
	"example.com/rookery/cluster/internal/stored"
	"example.com/rookery/cluster/internal/topology"
)

// foundingWait is how long an empty node listens before it founds a cluster. A
// cluster that knew its address calls sooner: Raft is never silent for a second.
const foundingWait = 1500 * time.Millisecond

// findCluster has an empty node join the cluster that it can see, or found one
// if it is the node to do so.
func (m *Member) findCluster(ctx context.Context, waited time.Duration) error {
	defer m.announceCluster()
	live, seen := m.View.Live(), false
	for _, id := range live.IDs() {
		other := live[id]
		if other.Cluster == "" {
			continue
		}
		seen = true
		// A node that is too old would stop as soon as it had been given a share.
		if there := m.Port.Identify(ctx, other.Address); there.Cluster == other.Cluster && m.supports(there.Version) {
			m.Log.Info("joining a cluster", "cluster", other.Cluster)
			return m.Store.Join(other.Cluster, int(other.Shards))
		}
	}
	// A labelled directory has had a cluster, and is empty only to be rebuilt.
	if seen || m.Label.Cluster != "" || waited < foundingWait || m.Gossip.Invited() || !founds(m.View.Self(), live, m.Expect) {
		return nil
	}
	first := &stored.Directory{
		Epoch: directory.NewEpoch(m.Entropy), SigningKeys: [][]byte{keys.New(m.Entropy)},
		Placements: make([]*stored.Placement, m.Shards+1),
	}
	directory.Admit(first, entryOf(m.View.Self()))
	first.Version = agreedVersion(first.Nodes, live)
	data, err := proto.Marshal(first)
	if err != nil {
		return err
	}
	cluster := directory.NewClusterID(m.Entropy)
	m.Log.Info("founding a cluster", "cluster", cluster, "shards", m.Shards)
	return m.Store.Bootstrap(cluster, m.Shards, data)
}

func (m *Member) announceCluster() {
	cluster, shards := m.Store.Cluster()
	m.Gossip.Announce(func(self *peer.NodeMeta) { self.Cluster, self.Shards = cluster, uint32(shards) })
}

func entryOf(meta *peer.NodeMeta) *stored.Node {
	return &stored.Node{Id: meta.Id, Address: meta.Address, Url: meta.Url, Zone: meta.Zone}
}

// founds picks the founder among empty nodes: one that has nobody to join, or
// else, once the expected number have met, the one with the lowest id.
func founds(self *peer.NodeMeta, met topology.Live, expect int) bool {
	addresses := map[string]bool{}
	for _, other := range met {
		if other.Founder && !self.Founder || other.Founder == self.Founder && other.Id < self.Id {
			return false
		}
		addresses[other.Address] = true
	}
	return self.Founder || expect > 0 && len(addresses) >= expect
}
