package cluster

import (
	"crypto/rand"
	"strings"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/cluster/internal/peer"
	"example.com/rookery/cluster/internal/stored"
	"example.com/rookery/persistence"
)

// foundingWait is how long an empty node listens before it founds a cluster.
// One that knew its address calls in less: Raft is never silent for a second.
const foundingWait = 1500 * time.Millisecond

// findCluster has an empty node join the cluster that it can see, or found one
// if it is the node to do so.
func (n *Node) findCluster(waited time.Duration) error {
	cards, seen := n.gossip.cards(), false
	for _, card := range cards {
		if card.Cluster == "" {
			continue
		}
		seen = true
		// A node that is too old would stop as soon as it had been given a share.
		there := identify(n.ctx, n.port, card.Address)
		if there.Cluster != card.Cluster {
			continue
		} else if err := checkVersion(there.Version, n.config.version); err != nil {
			n.store.Halt(err)
			return nil
		}
		defer n.gossip.announce()
		n.log.Info("joining a cluster", "cluster", card.Cluster)
		return n.store.Join(card.Cluster, int(card.Shards))
	}
	self := cards[n.store.Node()]
	if seen || waited < foundingWait || n.gossip.inviter.Load() != nil || !founds(self, cards, n.config.Expect) {
		return nil
	}
	key := make([]byte, 32)
	rand.Read(key)
	first := &stored.Directory{
		Epoch: newID(8), SigningKeys: [][]byte{key},
		Placements: make([]*stored.Placement, n.config.Shards+1),
	}
	admit(first, &stored.Node{Id: self.Id, Address: self.Address, Url: self.Url, Zone: self.Zone})
	data, err := proto.Marshal(first)
	if err != nil {
		return err
	}
	cluster := newID(16)
	defer n.gossip.announce()
	n.log.Info("founding a cluster", "cluster", cluster, "shards", n.config.Shards)
	return n.store.Bootstrap(cluster, n.config.Shards, data)
}

// founds picks the founder among empty nodes: one that has nobody to join, or
// else, once the expected number have met, the one with the lowest id.
func founds(self *peer.Card, met map[persistence.NodeID]*peer.Card, expect int) bool {
	addresses := map[string]bool{}
	for _, other := range met {
		if other.Founder && !self.Founder || other.Founder == self.Founder && other.Id < self.Id {
			return false
		}
		addresses[other.Address] = true
	}
	return self.Founder || expect > 0 && len(addresses) >= expect
}

func newID(length int) string { return strings.ToLower(rand.Text()[:length]) }
