package check

import (
	"bytes"
	"errors"
	"fmt"

	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

// Copies is how many replicas a shard should have, in a cluster of so many nodes.
func Copies(nodes int) int { return min(nodes, 3) }

// Hashes checks that the replicas of each shard are equal. An error means that
// some were not there to compare.
func Hashes(replicas []*adminv1.ReplicaHash, nodes int) (found []Violation, err error) {
	byShard := map[uint32][]*adminv1.ReplicaHash{}
	for _, r := range replicas {
		if r.Failure != "" {
			err = fmt.Errorf("shard %d on node %s: %s", r.Shard, r.Node, r.Failure)
			continue
		}
		byShard[r.Shard] = append(byShard[r.Shard], r)
		if first := byShard[r.Shard][0]; r.Index != first.Index || !bytes.Equal(r.Hash, first.Hash) {
			found = append(found, Replicas.Violation("shard %d is %.8x at index %d on node %s, and %.8x at index %d on node %s",
				r.Shard, first.Hash, first.Index, first.Node, r.Hash, r.Index, r.Node))
		}
	}
	for shard, hashes := range byShard {
		if err == nil && len(hashes) < Copies(nodes) {
			err = fmt.Errorf("shard %d has %d replicas", shard, len(hashes))
		}
	}
	if len(replicas) == 0 {
		err = errors.New("there are no replicas")
	}
	return found, err
}
