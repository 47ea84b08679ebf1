package membership

import (
	"fmt"
	"strings"
	"testing"

	"example.com/rookery/cluster/internal/directory"
	"example.com/rookery/cluster/internal/stored"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

func TestStepsThatWouldLoseAQuorumAreRefused(t *testing.T) {
	for name, c := range map[string]struct {
		// Each letter is a node's address. A capital is one that is down.
		nodes, steps, refusal string
		leaderless            bool
	}{
		"draining one of three":           {nodes: "abc", steps: "drain a"},
		"draining twice":                  {nodes: "abc", steps: "drain a,drain a"},
		"draining two of three":           {nodes: "abc", steps: "drain a,drain b", refusal: "a is drained"},
		"draining in turn":                {nodes: "abc", steps: "drain a,undo a,drain b"},
		"draining beside a death":         {nodes: "abC", steps: "drain a", refusal: "C is down"},
		"draining the dead":               {nodes: "abC", steps: "drain C"},
		"draining the only node":          {nodes: "a", steps: "drain a", refusal: "no other node"},
		"draining with no quorum":         {nodes: "abcde", steps: "drain a", leaderless: true, refusal: "no leader"},
		"shrinking to three":              {nodes: "abcde", steps: "remove a,remove b"},
		"shrinking further":               {nodes: "abcd", steps: "remove a,remove b", refusal: "--force"},
		"shrinking to one by force":       {nodes: "abc", steps: "force a,force b"},
		"removing the last":               {nodes: "ab", steps: "force a,force b", refusal: "last node"},
		"forcing out the dead":            {nodes: "abC", steps: "force C"},
		"forcing out the quorum's member": {nodes: "abC", steps: "force a", refusal: "1 of 2 replicas"},
		"undoing a removal":               {nodes: "abcd", steps: "remove a,undo a", refusal: "cannot be undone"},
		"a whole id":                      {nodes: "abc", steps: "drain 0000000000000002"},
		"the start of several ids":        {nodes: "abc", steps: "drain 0000", refusal: "3 nodes"},
		"no name":                         {nodes: "abc", steps: "drain ", refusal: "no node"},
	} {
		d, h := &stored.Directory{Placements: make([]*stored.Placement, 5)}, health{up: map[uint64]bool{}}
		for i, address := range c.nodes {
			directory.Admit(d, &stored.Node{Id: uint64(i + 1), Address: string(address)})
			h.up[uint64(i+1)] = address >= 'a'
		}
		if c.leaderless {
			h.shards = []*adminv1.Shard{{Number: 1}}
		}
		var err error
		for step := range strings.SplitSeq(c.steps, ",") {
			if err != nil {
				t.Fatalf("%s: before the last step: %v", name, err)
			}
			if verb, node, _ := strings.Cut(step, " "); verb == "drain" || verb == "undo" {
				_, err = h.drain(d, &adminv1.DrainRequest{Node: node, Undo: verb == "undo"})
			} else {
				_, err = h.remove(d, &adminv1.RemoveRequest{Node: node, Force: verb == "force"})
			}
		}
		if (err == nil) != (c.refusal == "") || !strings.Contains(fmt.Sprint(err), c.refusal) {
			t.Errorf("%s gave %v, want %q", name, err, c.refusal)
		}
	}
}
