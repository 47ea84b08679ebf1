package main

import (
	"fmt"
	"strings"
	"testing"

	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

func TestVerifyNamesTheReplicaThatDiffers(t *testing.T) {
	// Each letter is a node's hash, and ? is a node that is down.
	for hashes, want := range map[string]struct{ line, failure string }{
		"aaa": {"3 of 3 replicas agree", "<nil>"},
		"aba": {"2 of 3 replicas agree; node 1 differs", "1 of 3 replicas differ"},
		"aa?": {"2 of 3 replicas agree; node 2 was not read: down", "1 of 3 replicas could not be read"},
		"ab?": {"0 of 3 replicas agree; node 0 differs; node 1 differs; node 2 was not read: down", "2 of 3 replicas differ"},
	} {
		var replicas []*adminv1.ReplicaHash
		for i, hash := range []byte(hashes) {
			replicas = append(replicas, &adminv1.ReplicaHash{Shard: 1, Node: fmt.Sprint(i), Hash: []byte{hash}, Failure: map[byte]string{'?': "down"}[hash]})
		}
		var out strings.Builder
		if err := compareReplicas(&out, replicas); out.String() != "shard 1: "+want.line+"\n" || !strings.HasPrefix(fmt.Sprint(err), want.failure) {
			t.Errorf("%s gave %q and %v", hashes, &out, err)
		}
	}
}
