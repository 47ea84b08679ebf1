package cluster

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"example.com/rookery/cluster/internal/peer"
	"example.com/rookery/persistence"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

const (
	// lagTime is how long a follower has to reach a cut, and lagPause how often it is asked.
	lagTime  = 2 * time.Second
	lagPause = 50 * time.Millisecond
)

// HashReplicas has every voter of every group hash its state at a new cut. A
// cut is one entry of a group's log, so play need not stop.
func (n *Node) HashReplicas(ctx context.Context) (*adminv1.HashReplicasResponse, error) {
	c, err := n.newCut(ctx)
	if err != nil {
		return nil, err
	}
	response := &adminv1.HashReplicasResponse{}
	for g := range persistence.Group(c.shards + 1) {
		reply, err := c.ask(ctx, g, &peer.Request{Body: &peer.Request_MakeCut{MakeCut: &peer.MakeCut{Cut: c.number}}})
		if err != nil {
			return nil, err
		}
		voters := reply.GetStatus().GetVoters()
		hashes := make([]*adminv1.ReplicaHash, len(voters))
		var all sync.WaitGroup
		for i, voter := range voters {
			all.Go(func() {
				hashes[i] = n.askForHash(ctx, voter, g, reply.Cut)
				hashes[i].Shard, hashes[i].Node = uint32(g), voter
			})
		}
		all.Wait()
		response.Replicas = append(response.Replicas, hashes...)
	}
	return response, nil
}

func (n *Node) askForHash(ctx context.Context, voter string, g persistence.Group, cut uint64) *adminv1.ReplicaHash {
	for id, card := range n.gossip.cards() {
		if id.String() != voter {
			continue
		}
		ctx, cancel := context.WithTimeout(ctx, surveyTime)
		defer cancel()
		reply := n.askNode(ctx, card.Address, &peer.Request{Group: uint32(g), Body: &peer.Request_Hash{Hash: &peer.Hash{Node: uint64(id), Cut: cut}}})
		if reply == nil {
			return &adminv1.ReplicaHash{Failure: "the node did not answer"}
		}
		return cmp.Or(reply.GetHash(), &adminv1.ReplicaHash{Failure: "the node's release cannot hash a replica"})
	}
	return &adminv1.ReplicaHash{Failure: "the node is down"}
}

// hash is a replica's side, whether it leads or not.
func (n *Node) hash(request *peer.Request, asked *peer.Hash) {
	found := &adminv1.ReplicaHash{}
	defer n.reply(request, &peer.Reply{Body: &peer.Reply_Hash{Hash: found}})
	if persistence.NodeID(asked.Node) != n.store.Node() {
		found.Failure = "another node has its address"
		return
	}
	for began := time.Now(); ; {
		index, hash, err := n.store.Digest(persistence.Group(request.Group), asked.Cut)
		if err == nil {
			found.Index, found.Hash = index, hash
			return
		}
		if !errors.Is(err, persistence.ErrNoCheckpoint) || time.Since(began) > lagTime || !sleep(n.ctx, lagPause) {
			found.Failure = err.Error()
			return
		}
	}
}
