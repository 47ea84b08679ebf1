// Package directory is what a cluster knows about itself: its nodes, where each
// Raft group should be, its signing keys and its version. That is one record
// in a group of its own, of which every node has a replica.
package directory

import (
	"fmt"
	"slices"

	"example.com/rookery/cluster/internal/stored"
	"example.com/rookery/persistence"
)

// Directory is the record as of one commit, and never changes. It is blank
// until the node has been admitted.
type Directory struct {
	*stored.Directory
	seq uint64
}

// Blank reports whether the node has yet to receive the directory.
func (d *Directory) Blank() bool { return d.seq == 0 }

// Node returns a member, or nil.
func (d *Directory) Node(id persistence.NodeID) *stored.Node {
	for _, node := range d.GetNodes() {
		if node.Id == uint64(id) {
			return node
		}
	}
	return nil
}

// Removal returns the record of a node's removal, or nil.
func (d *Directory) Removal(id persistence.NodeID) *stored.Removal {
	for _, removal := range d.GetRemovals() {
		if removal.Id == uint64(id) {
			return removal
		}
	}
	return nil
}

// Addresses are those of the members.
func (d *Directory) Addresses() (addresses []string) {
	for _, node := range d.GetNodes() {
		addresses = append(addresses, node.Address)
	}
	return addresses
}

// Groups counts the shards and the directory's own group.
func (d *Directory) Groups() persistence.Group { return persistence.Group(len(d.GetPlacements())) }

// Voters are the nodes that should vote in a group. The first should lead it.
func (d *Directory) Voters(g persistence.Group) (voters []persistence.NodeID) {
	if g < d.Groups() {
		for _, id := range d.Placements[g].Voters {
			voters = append(voters, persistence.NodeID(id))
		}
	}
	return voters
}

// NonVoters are the other members.
func (d *Directory) NonVoters(g persistence.Group) (others []persistence.NodeID) {
	voters := d.Voters(g)
	for _, node := range d.GetNodes() {
		if id := persistence.NodeID(node.Id); !slices.Contains(voters, id) {
			others = append(others, id)
		}
	}
	return others
}

// Learners are all the non-voters of the directory's own group, so that each
// node has a copy, and nobody for a shard.
func (d *Directory) Learners(g persistence.Group) []persistence.NodeID {
	if g != persistence.DirectoryGroup {
		return nil
	}
	return d.NonVoters(g)
}

// OutOfService reports whether an operator is draining or removing a node.
func OutOfService(node *stored.Node) bool { return node.GetDraining() || node.GetRemoving() }

// Version is the cluster version that a directory records.
func Version(d *stored.Directory) uint32 { return max(1, d.GetVersion()) }

// CheckVersion refuses a cluster that is too new for a release.
func CheckVersion(cluster, supported uint32) error {
	if cluster > supported {
		return fmt.Errorf("the cluster has reached version %d and this release supports up to %d; run a later release", cluster, supported)
	}
	return nil
}
