package cluster

import (
	"slices"

	"example.com/rookery/cluster/internal/peer"
	"example.com/rookery/cluster/internal/stored"
	"example.com/rookery/persistence"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

// holders are the nodes that a group counts on. Every node learns the directory.
func holders(shard *adminv1.Shard) []string {
	if persistence.Group(shard.Number) == persistence.DirectoryGroup {
		return shard.Voters
	}
	return slices.Concat(shard.Voters, shard.Learners)
}

// moves compares where the groups are with where they should be.
func (d *directory) moves(shards []*adminv1.Shard) (moves []*adminv1.Move) {
	without := func(all, these []string) []string {
		return slices.DeleteFunc(slices.Clone(all), func(id string) bool { return slices.Contains(these, id) })
	}
	for _, shard := range shards {
		want := names(d.voters(persistence.Group(shard.Number)))
		if shard.Leader == "" || len(want) == 0 {
			continue
		}
		move := &adminv1.Move{Shard: shard.Number, To: without(want, shard.Voters), From: without(holders(shard), want)}
		if want[0] != shard.Leader {
			move.Leader = want[0]
		}
		if len(move.To)+len(move.From) > 0 || move.Leader != "" {
			moves = append(moves, move)
		}
	}
	return moves
}

// describeNode takes the node's card, which is nil if it is down.
func describeNode(node *stored.Node, card *peer.Card, status *adminv1.StatusResponse) *adminv1.Node {
	id := persistence.NodeID(node.Id).String()
	found := &adminv1.Node{Id: id, Address: node.Address, Url: node.Url, Zone: node.Zone, Alive: card != nil, Build: card.GetBuild()}
	busy := slices.ContainsFunc(status.Moves, func(m *adminv1.Move) bool { return slices.Contains(m.From, id) })
	for _, shard := range status.Shards {
		if slices.Contains(shard.Voters, id) {
			found.Replicas++
		}
		if shard.Leader == id {
			found.Leaders++
		}
		busy = busy || shard.Leader == id || shard.Leader == ""
	}
	switch {
	case node.Removing:
		found.State = adminv1.NodeState_NODE_STATE_REMOVING
	case node.Draining && busy:
		found.State = adminv1.NodeState_NODE_STATE_DRAINING
	case node.Draining:
		found.State = adminv1.NodeState_NODE_STATE_DRAINED
	case node.Replaced:
		found.State = adminv1.NodeState_NODE_STATE_REPLACED
	case card.GetStopping():
		found.State = adminv1.NodeState_NODE_STATE_STOPPING
	default:
		found.State = adminv1.NodeState_NODE_STATE_ACTIVE
	}
	return found
}
