package backup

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
func (co *Coordinator) HashReplicas(ctx context.Context) (*adminv1.HashReplicasResponse, error) {
	c, err := co.newCut(ctx)
	if err != nil {
		return nil, err
	}
	response := &adminv1.HashReplicasResponse{}
	for g := range persistence.Group(c.shards + 1) {
		reply, err := c.take(ctx, g)
		if err != nil {
			return nil, err
		}
		voters := reply.GetStatus().GetVoters()
		hashes := make([]*adminv1.ReplicaHash, len(voters))
		var all sync.WaitGroup
		for i, voter := range voters {
			all.Go(func() {
				hashes[i] = co.askForHash(ctx, voter, g, reply.Cut)
				hashes[i].Shard, hashes[i].Node = uint32(g), voter
			})
		}
		all.Wait()
		response.Replicas = append(response.Replicas, hashes...)
	}
	return response, nil
}

func (co *Coordinator) askForHash(ctx context.Context, voter string, g persistence.Group, cut uint64) *adminv1.ReplicaHash {
	for id, meta := range co.View.Live() {
		if id.String() != voter {
			continue
		}
		ctx, cancel := context.WithTimeout(ctx, requestTimeout)
		defer cancel()
		reply := co.Endpoint.AskNode(ctx, meta.Address, &peer.Request{Group: uint32(g), Body: &peer.Request_Hash{Hash: &peer.Hash{Node: uint64(id), Cut: cut}}})
		if reply == nil {
			return &adminv1.ReplicaHash{Failure: "the node did not answer"}
		}
		return cmp.Or(reply.GetHash(), &adminv1.ReplicaHash{Failure: "the node's release cannot hash a replica"})
	}
	return &adminv1.ReplicaHash{Failure: "the node is down"}
}

// ServeHash is a replica's side of HashReplicas, whether it leads or not.
func (co *Coordinator) ServeHash(request *peer.Request) *peer.Reply {
	found, asked := &adminv1.ReplicaHash{}, request.GetHash()
	var err error
	if persistence.NodeID(asked.Node) != co.View.ID() || request.Group > persistence.MaxShards {
		err = errors.New("another node has its address")
	} else {
		found.Index, found.Hash, err = co.digest(persistence.Group(request.Group), asked.Cut)
	}
	if err != nil {
		found.Failure = err.Error()
	}
	return &peer.Reply{Body: &peer.Reply_Hash{Hash: found}}
}

func (co *Coordinator) digest(g persistence.Group, cut uint64) (index uint64, hash []byte, err error) {
	for began := time.Now(); ; time.Sleep(lagPause) {
		if index, hash, err = co.Store.Digest(g, cut); !errors.Is(err, persistence.ErrNoCheckpoint) || time.Since(began) > lagTime {
			return index, hash, err
		}
	}
}
