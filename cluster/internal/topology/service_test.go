package topology

import (
	"testing"

	"example.com/rookery/cluster/internal/peer"
	"example.com/rookery/persistence"
)

func TestQuorumIsShort(t *testing.T) {
	// A voter has room, is full, or is down.
	for disks, want := range map[string]bool{
		"r": false, "f": true, "rf": true, "rrr": false, "rrf": false, "rff": true, "rfd": true, "rdd": false,
	} {
		var voters []persistence.NodeID
		up := Live{}
		for i, disk := range disks {
			if voters = append(voters, persistence.NodeID(i)); disk != 'd' {
				up[voters[i]] = &peer.NodeMeta{ShortOfSpace: disk == 'f'}
			}
		}
		if got := quorumIsShort(voters, up); got != want {
			t.Errorf("%s: got %v", disks, got)
		}
	}
}
