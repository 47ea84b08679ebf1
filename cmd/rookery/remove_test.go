package main

import (
	"testing"

	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

// An operator who is told otherwise may switch off a node that a quorum needs.
func TestARemovalIsNotOverWhileAShardHasNoLeader(t *testing.T) {
	node := &adminv1.Node{Id: "a", State: adminv1.NodeState_NODE_STATE_REMOVING}
	for leader, over := range map[string]bool{"b": true, "": false} {
		status := &adminv1.StatusResponse{Node: "a", Shards: []*adminv1.Shard{{Leader: "b"}, {Leader: leader}}}
		if said := removalOutcome(node, status); (said != "") != over {
			t.Errorf("with the leader %q it says %q", leader, said)
		}
	}
}
