package cluster

import (
	"fmt"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/cluster/internal/stored"
	"example.com/rookery/persistence"
)

// directory is this node's copy of what the cluster knows about itself. It is
// blank until the node has been admitted.
type directory struct {
	*stored.Directory
	seq uint64
}

func (d *directory) node(id persistence.NodeID) *stored.Node {
	for _, node := range d.GetNodes() {
		if node.Id == uint64(id) {
			return node
		}
	}
	return nil
}

func (d *directory) removal(id persistence.NodeID) *stored.Removal {
	for _, removal := range d.GetRemovals() {
		if removal.Id == uint64(id) {
			return removal
		}
	}
	return nil
}

func (d *directory) voters(g persistence.Group) []persistence.NodeID {
	var voters []persistence.NodeID
	if int(g) < len(d.GetPlacements()) {
		for _, id := range d.Placements[g].Voters {
			voters = append(voters, persistence.NodeID(id))
		}
	}
	return voters
}

// others are the nodes that should not vote in a group.
func (d *directory) others(g persistence.Group) []persistence.NodeID {
	var others []persistence.NodeID
	for _, node := range d.GetNodes() {
		if id := persistence.NodeID(node.Id); !slices.Contains(d.voters(g), id) {
			others = append(others, id)
		}
	}
	return others
}

// learners is every other node for the directory's own group, so that each
// has a copy, and nobody for a shard.
func (d *directory) learners(g persistence.Group) []persistence.NodeID {
	if g != persistence.DirectoryGroup {
		return nil
	}
	return d.others(g)
}

// Epoch names the history to which streams' numbers belong.
func (n *Node) Epoch() string { return n.directory.Load().GetEpoch() }

// Known are the same on every node, the current one first. There are
// none until the node has been admitted to a cluster.
func (n *Node) Known() [][]byte { return n.directory.Load().GetSigningKeys() }

// URLs are the addresses of the gateways that clients should use.
func (n *Node) URLs() []string {
	var urls []string
	for _, node := range n.directory.Load().GetNodes() {
		id := persistence.NodeID(node.Id)
		stopping := n.gossip.cards()[id].GetStopping() || id == n.store.Node() && n.stopping.Load()
		if !excused(node) && !node.Replaced && !stopping && !slices.Contains(urls, node.Url) {
			urls = append(urls, node.Url)
		}
	}
	return urls
}

// pageLife is how long a page that a removed node served may still be open.
const pageLife = 24 * time.Hour

// Sites are the addresses of all the gateways that an open page may have come
// from, or may be sent to.
func (n *Node) Sites() []string {
	var urls []string
	d := n.directory.Load()
	for _, node := range d.GetNodes() {
		urls = append(urls, node.Url)
	}
	for _, removal := range d.GetRemovals() {
		if time.Since(time.UnixMilli(removal.TimeMs)) < pageLife {
			urls = append(urls, removal.Url)
		}
	}
	slices.Sort(urls)
	return slices.Compact(urls)
}

func (n *Node) readDirectory() error {
	history, err := n.store.Load(persistence.Directory)
	if err != nil || history.Seq == n.directory.Load().seq {
		return err
	}
	d := &directory{Directory: &stored.Directory{}, seq: history.Seq}
	if err := proto.Unmarshal(history.Snapshot, d.Directory); err != nil {
		return fmt.Errorf("reading the cluster's directory: %w", err)
	}
	// Another reader may have stored a later one meanwhile.
	for old := n.directory.Load(); old.seq < d.seq && !n.directory.CompareAndSwap(old, d); {
		old = n.directory.Load()
	}
	return nil
}
